package fastsolve

import (
	"context"

	"example.com/fastsolve/internal/engine"
	"example.com/fastsolve/internal/puzzle"
)

// Solve answers one board. If the context ends first, it returns the context's error, and beside it
// a Result with the status GaveUp and the LowerBound that was proven by then.
func (s *Solver) Solve(ctx context.Context, board Board) (Result, error) {
	if board == (Board{}) {
		return Result{}, errZeroBoard()
	}
	c, err := s.settings.goal.Case(&board.position, s.settings.limit)
	if err != nil {
		return Result{}, &InputError{Cause: err.Error()}
	}
	a, methods, err := engine.Of(s).Solve(ctx, c, s.settings.request())
	if err != nil {
		a = puzzle.Answer{Status: puzzle.GaveUp, LowerBound: a.LowerBound, Nodes: a.Nodes}
	}
	return newResult(&a, s.settings.style, methods), err
}
