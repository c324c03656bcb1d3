package engine

import (
	"slices"
	"time"

	"example.com/fastsolve/internal/colouring"
	"example.com/fastsolve/internal/puzzle"
)

// leastSearchTime is what a case costs one core, at least, once its glance has left it pending.
// It was measured on 3x3 boards.
const leastSearchTime = 50 * time.Microsecond

// glanceAtColoured is the glance at a case whose Manhattan distance says nothing.
func (g *Glancer) glanceAtColoured(c *puzzle.Case, a *puzzle.Answer) {
	switch {
	case c.Colours.MetBy(&c.Board):
		a.Status = puzzle.Solved
	case !c.Board.Solvable():
		a.Status = puzzle.Unsolvable
	default:
		if goal := g.colours.Goal(c, g.Metric); g.demand(goal) {
			g.readExactly(goal.Exact(), c, a)
		}
	}
}

// glanceAtSmall is the glance at an ordinary case that may have an exact table.
func (g *Glancer) glanceAtSmall(c *puzzle.Case, a *puzzle.Answer) {
	goal := g.colours.Goal(c, puzzle.Single)
	exact := goal.Exact()
	if !exact.Ready() {
		if g.glanceAtOrdinary(c, a); a.Status != puzzle.Pending || !g.demand(goal) {
			return
		}
	}
	if c.Board.Solvable() {
		g.readExactly(exact, c, a)
	} else {
		a.Status, a.LowerBound = puzzle.Unsolvable, int32(c.Board.Manhattan)
	}
}

// demand reports whether a case that would need a search can be read off its goal's exact table.
// It buys that table once the searches that are waiting or done would pay for it.
func (g *Glancer) demand(goal *colouring.Goal) bool {
	exact := goal.Exact()
	allowed := exact != nil && g.Heuristic.usesTables() && !g.Explain && !g.NoPruning
	if allowed && exact.Ready() {
		return true
	}
	worth := time.Duration(g.colours.of(goal).pending.Add(1)) * leastSearchTime
	return allowed && !(g.Quick && exact.Stored()) && g.tables.Buy(g.ctx, &exact.Set, worth)
}

// readExactly answers a solvable case by a walk down its exact table.
func (g *Glancer) readExactly(exact *colouring.Heuristic, c *puzzle.Case, a *puzzle.Answer) {
	if g.lastExact != exact {
		g.lastExact = exact
		g.Use(exact.Name)
	}
	g.walk = exact.Solve(g.walk[:0], c)
	if a.LowerBound = int32(len(g.walk)); a.LowerBound > a.Limit {
		a.Status = puzzle.NotWithinLimit
	} else if a.Status, a.Length = puzzle.Solved, a.LowerBound; g.Moves {
		a.Moves = slices.Clone(g.walk)
		mustSolve(c, a.Moves)
	}
}
