package fastsolve

import (
	"context"

	"example.com/fastsolve/internal/engine"
	"example.com/fastsolve/internal/format"
	"example.com/fastsolve/internal/puzzle"
)

// Status says what became of a board.
type Status string

// The statuses, as JSON output spells them.
const (
	Solved         Status = "solved"
	Unsolvable     Status = "unsolvable"
	NotWithinLimit Status = "not_within_limit" // it needs more than MaxMoves
	GaveUp         Status = "gave_up"          // through Timeout or the context, or Quick or Within with MaxMoves
)

// Result is the answer for one board.
type Result struct {
	Status     Status
	Length     int    // of the solution, if Solved
	Moves      string // such as "URRDL", or "DA'" for Tobo
	Optimal    bool   // no solution is shorter; Moves is then the first such in move order
	LowerBound int    // proven, unless Unsolvable
	Nodes      uint64 // positions generated
	// Methods names the kernels and tables used, for people to read.
	Methods []string
}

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
	return Result{
		Status: Status(a.Status.String()), Length: int(a.Length), Optimal: a.Optimal(), LowerBound: int(a.LowerBound),
		Moves: string(format.AppendMoves(nil, a.Moves, a.Kind, s.settings.style.TileLetters)), Nodes: a.Nodes,
		Methods: methods,
	}, err
}
