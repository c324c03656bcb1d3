package search

import (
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
	horizon  int
	budget   uint64
	nodes    atomic.Uint64
	solution atomic.Pointer[[]bitboard.Move]
}

// Horizon returns the most moves that may be left where a path first exceeds the bound. It is 0 once
// there is no more point in looking ahead.
func (l *Lookahead) Horizon() int {
	if l == nil || l.solution.Load() != nil || l.nodes.Load() > l.budget {
		return 0
	}
	return l.horizon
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
	firstHorizon  = 0.58 // as a part of the root's estimate
	movesPerEfold = 3.6  // how much wider a horizon costs e times the nodes
)

// lookaheadPart is how many nodes to spend on looking ahead, for each node of an iteration. The
// larger a tree, the further a solution lies from its bulk, and the less it takes to find it.
func lookaheadPart(forecast uint64) float64 {
	return Alpha * math.Pow(max(float64(forecast)/1e6, 1), -0.2)
}

var Alpha = 0.25

func (h *horizon) begin(tree Tree, forecast uint64) *Lookahead {
	if h.moves == 0 {
		h.moves = max(1, int(firstHorizon*float64(tree.Estimate())))
	}
	return &Lookahead{horizon: h.moves, budget: forecast - min(h.spent, forecast)}
}

// adjust moves the horizon after an iteration, so that the next spends its due part.
func (h *horizon) adjust(nodes, forecast uint64) {
	if h.moves > 0 {
		part := (float64(h.spent) + 1) / (float64(nodes) + 1)
		change := min(max(movesPerEfold*math.Log(lookaheadPart(forecast)/part), -8), 8)
		h.moves, h.spent = max(1, h.moves+int(math.Round(change))), 0
	}
}
