package fastsolve

import (
	"context"

	"example.com/fastsolve/internal/engine"
	"example.com/fastsolve/internal/puzzle"
)

// Solve answers one board. If the context ends first, it returns the context's error, and beside it
// a Result with the status GaveUp and the LowerBound that was proven by then.
func (s *Solver) Solve(ctx context.Context, board Board) (Result, error) {
	c, err := s.caseOf(board)
	if err != nil {
		return Result{}, err
	}
	a, methods, err := engine.Of(s).Solve(ctx, c, s.settings.request())
	if err != nil {
		a = puzzle.Answer{Status: puzzle.GaveUp, LowerBound: a.LowerBound, Nodes: a.Nodes}
	}
	return newResult(&a, s.settings.style, methods), err
}

// caseOf relates a board to the solver's goal and limit.
func (s *Solver) caseOf(board Board) (puzzle.Case, error) {
	if board == (Board{}) {
		return puzzle.Case{}, errZeroBoard()
	}
	c, err := s.settings.goal.Case(&board.position, s.settings.limit)
	if err != nil {
		return c, &InputError{Cause: err.Error()}
	}
	return c, nil
}
