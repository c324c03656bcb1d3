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
}

// Search is the deepening of one case.
type Search struct {
	Progress
	Moves   []bitboard.Move // after Found, if the plan asked for them
	Last    uint64          // the nodes of the last finished iteration
	Earlier uint64          // and of the one before
}

// Plan says how to run an iteration.
type Plan struct {
	Workers int
	Moves   bool  // find the first solution in move order, and not just any
	Share   Share // the part of the tree to search
	// Report, if set, is called a few times a second on the goroutine that called Iterate.
	Report func(Progress)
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
	it := &iteration{ctx: ctx, tree: tree, plan: plan, from: s.Progress}
	it.budget = overrun * max(s.Forecast, SplitNodes/2)
	outcome = it.run()
	s.Progress = it.progress()

	switch {
	case outcome == Exhausted:
		s.deepen(tree.Step)
	case outcome == Found && plan.Moves:
		if s.Moves = FirstSolution(ctx, tree, it.winner, s.Bound); len(s.Moves) != s.Bound {
			return Cancelled
		}
	case outcome == Overran && ctx.Err() != nil:
		return Cancelled
	case outcome == Overran:
		s.Forecast = min(it.budget, maxForecast)
	}
	return outcome
}

// deepen raises the bound, and expects the next iteration to grow as the last one did.
func (s *Search) deepen(step int) {
	nodes := s.Nodes - s.Finished
	growth := min(max(float64(nodes)/float64(s.Last+1), 2), 8)
	s.Bound += step
	s.Done, s.Earlier, s.Last, s.Finished = nil, s.Last, nodes, s.Nodes
	s.Forecast = uint64(min(growth*float64(nodes), maxForecast))
}

// Adopt prepares to go on in a tree that is thought to have this fraction of the last one's nodes.
func (s *Search) Adopt(tree Tree, fraction float64) {
	s.Forecast = uint64(float64(s.Forecast) * fraction)
	s.Last = uint64(float64(s.Last) * fraction)
	s.Earlier = 0
	if bound := tree.Estimate(); bound > s.Bound {
		s.Bound, s.Done, s.Finished = bound, nil, s.Nodes
	}
}

// Prefer repeats the Earlier iteration, which costs little beside the next, in another tree with
// the same solution length. It adopts that tree if it proves smaller. Call it between iterations.
func (s *Search) Prefer(ctx context.Context, other Tree, workers int) bool {
	it := &iteration{ctx: ctx, tree: other, plan: Plan{Workers: workers}, budget: s.Earlier}
	it.from = Progress{Bound: s.Bound - 2*other.Step, Forecast: s.Earlier}
	outcome := it.run()
	nodes := it.nodes.Load()
	s.Nodes += nodes
	s.Finished += nodes
	if outcome != Exhausted || nodes >= s.Earlier {
		return false
	}
	s.Adopt(other, max(float64(nodes)/float64(s.Earlier), 1.0/8))
	return true
}

// FirstSolution extends a path, below which a solution of the given length lies, to the first
// one. Kernels keep no paths, so it asks them about each child in turn. Its nodes are not counted.
// The result is short if the context ends.
func FirstSolution(ctx context.Context, tree Tree, path []bitboard.Move, length int) []bitboard.Move {
	walker := tree.Open()
	defer walker.Close()
	meter := walker.Gauge()
	meter.watch(func() bool { return ctx.Err() != nil })
	for _, move := range path {
		walker.Push(move)
	}
	for len(path) < length {
		path = append(path, firstStep(walker, tree.Order, length-len(path)))
		if meter.Halted {
			return nil
		}
	}
	return path
}

func firstStep(walker Walker, order []bitboard.Move, left int) bitboard.Move {
	for _, move := range order {
		if walker.Push(move) {
			if reaches(walker, left-1) {
				return move
			}
			walker.Pop()
		}
	}
	panic("search: a kernel found a solution that none of the children has")
}
