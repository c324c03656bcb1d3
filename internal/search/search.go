package search

import (
	"context"

	"example.com/fastsolve/internal/bitboard"
)

// Outcome is how an iteration ended.
type Outcome uint8

// The outcomes.
const (
	Exhausted Outcome = iota // no solution within the bound, which has been raised
	Found                    // the bound is the length of a solution
	Overran                  // far larger than forecast: call Iterate again to go on
	Cancelled
)

// Progress is all that a search must keep to go on later, with any workers and any heuristic.
type Progress struct {
	Bound    int             // no solution is shorter
	Done     []bitboard.Move // at Bound, every subtree before this path is finished
	Forecast uint64          // the expected nodes of the iteration at Bound
	Nodes    uint64          // of all iterations so far
	Finished uint64          // of those before Bound

	// Longer is a solution that the latest call of Iterate met by looking ahead, or nil.
	Longer []bitboard.Move
}

// Search is the deepening of one case.
type Search struct {
	Progress
	Moves   []bitboard.Move // after Found, if the plan asked for them
	Last    uint64          // the nodes of the last finished iteration
	Earlier uint64          // and of the one before

	horizon horizon
}

// Plan says how to run an iteration.
type Plan struct {
	Workers   int
	Moves     bool  // find the first solution in move order
	Any       bool  // with Moves, any shortest solution will do
	LookAhead bool  // try for a Longer solution, if the tree's walkers are Scouts
	Share     Share // the part of the tree to search
	// Report, if set, is called a few times a second on the goroutine that called Iterate.
	Report func(Progress)
}

// Want returns what the plan asks of a solution.
func (p Plan) Want() Want {
	switch {
	case !p.Moves:
		return Length
	case p.Any:
		return AnyMoves
	}
	return FirstMoves
}

const (
	// SplitNodes is the size from which an iteration is worth cutting into tasks.
	SplitNodes = 1 << 17

	// overrun is the factor by which an iteration may exceed its forecast before it is cut anew.
	overrun = 8
	// maxForecast keeps arithmetic on forecasts from overflowing; it is centuries of work.
	maxForecast = 1 << 58
)

// Iterate searches the tree at s.Bound, which must exceed the tree's estimate by some Steps or none.
func (s *Search) Iterate(ctx context.Context, tree Tree, plan Plan) (outcome Outcome) {
	s.Longer = nil
	var ahead *Lookahead
	if plan.LookAhead {
		ahead = s.lookAhead(ctx, tree, plan.Workers)
	}
	it := &iteration{ctx: ctx, tree: tree, plan: plan, from: s.Progress, ahead: ahead}
	it.budget = overrun * max(s.Forecast, SplitNodes/2)
	outcome = it.run()
	s.Progress = it.progress()
	if plan.LookAhead {
		s.horizon.spent += it.ahead.nodes.Load()
	}

	switch {
	case outcome == Exhausted:
		s.deepen(tree.Step)
	case outcome == Found && plan.Moves:
		if s.Moves = finish(ctx, tree, it.winner, s.Bound, plan.Want()); len(s.Moves) != s.Bound {
			return Cancelled
		}
	case outcome == Overran && ctx.Err() != nil:
		return Cancelled
	case outcome == Overran:
		s.Forecast = min(it.budget, maxForecast)
	}
	return outcome
}

// deepen raises the bound after an iteration.
func (s *Search) deepen(step int) {
	nodes := s.Nodes - s.Finished
	nodes -= min(s.horizon.spent, nodes)
	s.Refuted(s.Bound+step, nodes, s.Last)
	s.horizon.adjust(nodes, s.Forecast, 1)
}

// Refuted records that no solution is shorter than a bound, and the sizes of the last two trees
// below it, whose nodes must already be counted. It expects the next to grow as the last one did.
func (s *Search) Refuted(bound int, last, earlier uint64) {
	growth := min(max(float64(last)/float64(earlier+1), 2), 8)
	s.Bound, s.Done, s.Earlier, s.Last, s.Finished = bound, nil, earlier, last, s.Nodes
	s.Forecast = uint64(min(growth*float64(last), maxForecast))
}

// Adopt prepares to go on in a tree that is thought to have this fraction of the last one's nodes.
func (s *Search) Adopt(tree Tree, fraction float64) {
	s.Forecast = uint64(float64(s.Forecast) * fraction)
	s.Last = uint64(float64(s.Last) * fraction)
	s.Earlier, s.horizon = 0, horizon{}
	if bound := tree.Estimate(); bound > s.Bound {
		s.Bound, s.Done, s.Finished = bound, nil, s.Nodes
	}
}

// Prefer repeats the Earlier iteration, which costs little beside the next, in another tree with
// the same solution length. It adopts that tree if it proves smaller by the given factor. Call it
// between iterations.
func (s *Search) Prefer(ctx context.Context, other Tree, workers int, factor float64) bool {
	it := &iteration{ctx: ctx, tree: other, plan: Plan{Workers: workers}, budget: uint64(float64(s.Earlier) / factor)}
	it.from = Progress{Bound: s.Bound - 2*other.Step, Forecast: s.Earlier}
	outcome := it.run()
	nodes := it.nodes.Load()
	s.Nodes += nodes
	s.Finished += nodes
	if outcome != Exhausted || nodes >= it.budget {
		return false
	}
	s.Adopt(other, max(float64(nodes)/float64(s.Earlier), 1.0/8))
	return true
}
