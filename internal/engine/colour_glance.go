package engine

import (
	"slices"
	"time"

	"example.com/fastsolve/internal/bitboard"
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
			g.readExactly(goal, c, a)
		}
	}
}

// glanceAtSmall is the glance at an ordinary case that may have an exact table.
func (g *Glancer) glanceAtSmall(c *puzzle.Case, a *puzzle.Answer) {
	goal := g.colours.Goal(c, puzzle.Single)
	if goal != g.exact.goal && !goal.Exact().Ready() {
		if g.glanceAtOrdinary(c, a); a.Status != puzzle.Pending || !g.demand(goal) {
			return
		}
	}
	if c.Board.Solvable() {
		g.readExactly(goal, c, a)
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

// exactReader is what a Glancer keeps from one reading of an exact table to the next.
type exactReader struct {
	goal      *colouring.Goal // the last one, whose table is ready
	heuristic *colouring.Heuristic
	spare     []bitboard.Move // room for the moves of later answers, which saves an allocation each
	room      int             // the size of the last allocation, which grows with the input
}

// readExactly answers a solvable case by a walk down its goal's exact table.
func (g *Glancer) readExactly(goal *colouring.Goal, c *puzzle.Case, a *puzzle.Answer) {
	const usualMoves, mostSpare = 128, 16 << 10
	e := &g.exact
	if e.goal != goal {
		e.goal, e.heuristic = goal, goal.Exact()
		g.Use(e.heuristic.Name)
	}
	if cap(e.spare) < usualMoves {
		e.room = min(2*e.room+usualMoves, mostSpare)
		e.spare = make([]bitboard.Move, 0, e.room)
	}
	moves := e.heuristic.Solve(e.spare, c)
	if a.LowerBound = int32(len(moves)); a.LowerBound > a.Limit {
		a.Status = puzzle.NotWithinLimit
	} else if a.Status, a.Length = puzzle.Solved, a.LowerBound; g.Moves {
		a.Moves, e.spare = slices.Clip(moves), moves[len(moves):]
		mustSolve(c, a.Moves)
	}
}
