package search

import (
	"context"
	"math"
	"sync/atomic"

	"example.com/fastsolve/internal/bitboard"
)

// Scout is a Walker whose kernel can look ahead.
type Scout interface {
	// LookAhead has Search look ahead from now on.
	LookAhead(*Lookahead)
}

// Lookahead lets an iteration also try the most promising nodes of the next: those that exceed the
// bound by one Step, and do so only within a horizon of the goal. They are few, since most paths
// spend their spare moves early. A shortest solution spends them evenly, and so is mostly among
// them. Then the next iteration, which is several times all the others, is not needed.
//
// The workers of one iteration share it. The nil Lookahead has no horizon.
type Lookahead struct {
	horizon   int
	allowance uint64 // each time that so many nodes are spent, the horizon narrows by a move
	nodes     atomic.Uint64
	solution  atomic.Pointer[[]bitboard.Move]
}

// Horizon returns the most moves that may be left where a path first exceeds the bound. It is 0 once
// there is no more point in looking ahead.
func (l *Lookahead) Horizon() int {
	if l == nil || l.solution.Load() != nil {
		return 0
	}
	return max(0, l.horizon-int(l.nodes.Load()/l.allowance))
}

// Spend counts nodes that were generated only to look ahead. An estimate will do.
func (l *Lookahead) Spend(nodes uint64) {
	if nodes > 0 {
		l.nodes.Add(nodes)
	}
}

// Offer takes a whole solution that is one Step longer than the bound, or nil.
func (l *Lookahead) Offer(solution []bitboard.Move) {
	if solution != nil {
		l.solution.Store(&solution)
	}
}

func (l *Lookahead) found() []bitboard.Move {
	if l == nil || l.solution.Load() == nil {
		return nil
	}
	return *l.solution.Load()
}

// horizon is what a search keeps of its lookahead from one iteration to the next.
type horizon struct {
	moves int    // 0 until it is first used
	spent uint64 // at the present bound
}

// The constants of the horizon were measured on 4x4 and 5x5.
const (
	firstHorizon  = 0.62 // as a part of the root's estimate
	drift         = 1.5  // how the part that one horizon takes grows with each Step of the bound
	movesPerEfold = 2.0  // how much wider a horizon costs e times the nodes
)

// lookaheadPart is how many nodes to spend on looking ahead, for each node of an iteration. The
// larger a tree, the less it takes to find a solution. The constants were measured on 5x5.
func lookaheadPart(forecast uint64) float64 {
	return 0.25 * math.Pow(max(float64(forecast)/1e6, 1), -0.1)
}

// lookAhead returns the lookahead of the search's next iteration.
func (s *Search) lookAhead(ctx context.Context, tree Tree, workers int) *Lookahead {
	if s.horizon.moves == 0 {
		s.placeHorizon(ctx, tree, workers)
	}
	return &Lookahead{horizon: s.horizon.moves, allowance: uint64(lookaheadPart(s.Forecast) * float64(max(s.Forecast, SplitNodes)))}
}

// placeHorizon finds the horizon of a new tree by trials at a lower bound, where they cost little.
func (s *Search) placeHorizon(ctx context.Context, tree Tree, workers int) {
	const trials, stepsBack, shrinkage = 5, 3, 256
	s.horizon.moves = max(1, int(firstHorizon*float64(tree.Estimate())))
	trial := Progress{Bound: s.Bound - stepsBack*tree.Step, Forecast: s.Forecast / shrinkage}
	// A resumed iteration may be days long, and its checkpoint must soon move again.
	for ; trial.Forecast > 1<<22; trial.Forecast /= 6 {
		trial.Bound -= tree.Step
	}
	for i := 0; i < trials && trial.Bound >= tree.Estimate(); i++ {
		it := &iteration{ctx: ctx, tree: tree, plan: Plan{Workers: workers}, from: trial, budget: overrun * max(trial.Forecast, 1<<12)}
		it.ahead = &Lookahead{horizon: s.horizon.moves, allowance: it.budget}
		it.run()
		nodes, before := it.nodes.Load(), s.horizon.moves
		s.Nodes, s.Finished, s.horizon.spent = s.Nodes+nodes, s.Finished+nodes, min(nodes, it.ahead.nodes.Load())
		if s.horizon.adjust(nodes-s.horizon.spent, s.Forecast, stepsBack); s.horizon.moves == before {
			return
		}
	}
}

// adjust moves the horizon after an iteration, so that one some steps later spends its due part.
func (h *horizon) adjust(nodes, forecast uint64, steps int) {
	if h.moves > 0 {
		part := (float64(h.spent) + 1) / (float64(nodes) + 1) * math.Pow(drift, float64(steps))
		change := min(max(movesPerEfold*math.Log(lookaheadPart(forecast)/part), -5), 5)
		h.moves, h.spent = max(1, h.moves+int(math.Round(change))), 0
	}
}
