package fastsolve

import (
	"math/big"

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
	Optimal    bool   // no solution is shorter; without Any or Within, Moves is then the first such in move order
	LowerBound int    // proven, unless Unsolvable
	Nodes      uint64 // positions generated
	// Methods names the kernels and tables used, for people to read.
	Methods []string

	// With [Options].Solutions, Count is the number of shortest solutions, and Solutions the first of
	// them in move order, unless LengthOnly.
	Count     *big.Int
	Solutions []string
	// Explanation is set with [Options].Explain, if the board needed a search.
	Explanation *Explanation
}

// Explanation says how a search went.
type Explanation struct {
	// Estimates has each heuristic's lower bound at the start, by a name for people to read.
	Estimates map[string]int
	// Direction is that of the last iteration: "forward", or "backward" from the target.
	Direction  string
	Iterations []Iteration
}

// Iteration is the nodes that a search generated at one bound.
type Iteration struct {
	Bound int
	Nodes uint64
}

func newResult(a *puzzle.Answer, style format.Style, methods []string) Result {
	result := Result{
		Status: Status(a.Status.String()), Length: int(a.Length), Optimal: a.Optimal(), LowerBound: int(a.LowerBound),
		Moves: string(format.AppendMoves(nil, a.Moves, a.Kind, style.TileLetters)), Nodes: a.Nodes, Methods: methods,
	}
	if a.More == nil {
		return result
	}
	if result.Count = a.More.Count; a.More.Solutions != nil {
		for moves := range a.More.Solutions {
			result.Solutions = append(result.Solutions, string(format.AppendMoves(nil, moves, a.Kind, style.TileLetters)))
		}
	}
	if e := &a.More.Explanation; e.Iterations != nil {
		result.Explanation = &Explanation{Estimates: map[string]int{}, Direction: e.Direction()}
		for _, estimate := range e.Estimates {
			result.Explanation.Estimates[estimate.Heuristic] = estimate.Moves
		}
		for _, iteration := range e.Iterations {
			result.Explanation.Iterations = append(result.Explanation.Iterations, Iteration(iteration))
		}
	}
	return result
}
