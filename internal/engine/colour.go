package engine

import (
	"math"
	"sync/atomic"
	"time"

	"example.com/fastsolve/internal/colouring"
	"example.com/fastsolve/internal/puzzle"
	"example.com/fastsolve/internal/store"
)

// Colourings serve two sorts of case. A coloured case, in the multi-tile metric or with Colours, has
// no other heuristic. A small ordinary case has all the others, and takes only the exact table.

// colourGoal has accounts of its own, since its tables are of no use to other goals of its shape.
type colourGoal struct {
	*colouring.Goal
	accounts [colouring.MaxTiers + 1]account
	pending  atomic.Uint64 // the cases that glances have left to a search
	planned  atomic.Bool
}

// withAccounts returns a goal together with the work done towards it.
func withAccounts(goal *colouring.Goal) *colourGoal {
	if goal.Ledger.Load() == nil {
		goal.Ledger.CompareAndSwap(nil, &colourGoal{Goal: goal})
	}
	return goal.Ledger.Load().(*colourGoal)
}

// unplanned reports whether the work foreseen is too little to have the goal's tiers planned.
func (g *colourGoal) unplanned(foreseen time.Duration) bool {
	if foreseen >= planningTime {
		g.planned.Store(true)
	}
	return !g.planned.Load()
}

// colourNodeTime is about what a node of a colouring's tree takes one core, as measured.
const colourNodeTime = 100 * time.Nanosecond

// coloured reports whether only colourings can answer a sliding case.
func (e *Engine) coloured(c *puzzle.Case) bool { return c.Colours != nil || e.Metric == puzzle.Multi }

// leavesMethodOpen reports whether the user wants only the answer, and no certain search for it.
func (e *Engine) leavesMethodOpen() bool {
	return e.Heuristic == Auto && !e.Explain && !e.NoPruning && len(e.Partitions) == 0
}

// Quick's moves must not depend on which tables the cases before have paid for. So it reads one only
// for ordinary boards of at most quickExactCells, where its search was measured to find the same moves.
const quickExactCells = 9

// smallEnough reports whether an ordinary case may be answered from an exact table.
func (e *Engine) smallEnough(c *puzzle.Case) bool {
	cells := c.Board.Cells()
	return c.Limit > judgeLimit && cells <= colouring.SmallCells && e.leavesMethodOpen() && (!e.Quick || cells <= quickExactCells)
}

// chooseColouredTree is chooseTree for colourings. It reports false if the job is not theirs.
func (r *Run) chooseColouredTree(j *job) bool {
	if !r.coloured(j.Case) {
		return r.smallEnough(j.Case) && !j.inverse && r.tryExactTree(j)
	}
	if j.colours == nil {
		j.colours = withAccounts(r.colours.Goal(j.Case, r.Metric))
		// Later jobs of the same shape may have other goals.
		j.waiting = min(j.waiting, max(j.colours.pending.Load(), 1)-1)
	}
	if tier := r.betterColouring(j); tier > j.tier || j.tree.Open == nil {
		var h *colouring.Heuristic
		if tier > 0 {
			h = j.colours.Tiers()[tier-1]
		}
		gain := 1.0
		if j.tree.Open != nil {
			gain = math.Pow(tierGain, float64(tier-j.tier))
		}
		j.tier = tier
		r.adoptColouring(j, j.colours.Goal, h, gain)
		r.accounts.of(j).jobs.Add(1)
	}
	return true
}

// tryExactTree takes an ordinary job over if its exact table is at hand, or if the work that is left
// with pattern tables pays for it. Work without those would overstate what it saves.
func (r *Run) tryExactTree(j *job) bool {
	goal := r.colours.Goal(j.Case, puzzle.Single)
	if exact := goal.Exact(); !j.exact && (exact.Ready() || j.tier > 0 && r.acquire(j, &exact.Set, r.foreseen(j))) {
		r.adoptColouring(j, goal, exact, 1)
	}
	return j.exact
}

// betterColouring returns the highest tier that is at hand or worth its price, or the job's own.
func (r *Run) betterColouring(j *job) int {
	if !r.Heuristic.usesTables() || r.Quick {
		return j.tier
	}
	if exact := j.colours.Exact(); exact != nil && exact.Ready() {
		return len(j.colours.Tiers())
	}
	if r.Heuristic == Auto && j.colours.unplanned(r.foreseen(j)) {
		return j.tier
	}
	var tiers []*store.Set
	for _, h := range j.colours.Tiers() {
		tiers = append(tiers, &h.Set)
	}
	return r.betterTier(j, tiers)
}

// adoptColouring goes on with a heuristic, or with none if it is nil, that is thought to divide the
// nodes by the gain.
func (r *Run) adoptColouring(j *job, goal *colouring.Goal, h *colouring.Heuristic, gain float64) {
	if j.tree, j.name = goal.Tree(j.Case, h, r.rules()), "crossings"; h != nil {
		j.name, j.exact = h.Name, h.Exact
	}
	if j.exact {
		gain = math.Inf(1)
	}
	j.Adopt(j.tree, 1/gain)
	r.Use(j.name)
}
