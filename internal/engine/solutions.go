package engine

import (
	"errors"
	"math/big"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/paths"
	"example.com/fastsolve/internal/puzzle"
	"example.com/fastsolve/internal/search"
	"example.com/fastsolve/internal/slide"
)

// holdForCount takes back a glance's verdict if the solutions are to be counted, which is work for
// a later stage.
func (r *Run) holdForCount(a *puzzle.Answer) {
	if r.Solutions != 0 && a.Status == puzzle.Solved {
		a.Status, a.Length, a.Moves = puzzle.Pending, 0, nil
	}
}

// countSolutions adds the count and the list to the answer of a job whose length is known. It
// returns Solved, or what kept it from that.
func (r *Run) countSolutions(j *job, plan search.Plan, limits allowance) puzzle.Status {
	ctx, cancel := r.withDeadline(j, limits)
	defer cancel()
	// Which positions lie on a shortest path is an ordinary question, for a run of its own.
	plain := Config{Workers: plan.Workers, Heuristic: r.Heuristic, Partitions: r.Partitions, Metric: r.Metric, Note: r.Note}
	oracle := &Run{Engine: &Engine{Config: plain, shared: r.shared, patterns: r.patterns}, ctx: ctx, Request: Request{Terse: true}}
	graph, err := paths.Shortest(j.Case, j.Bound, r.moveOrder(j.Case), func(cases []puzzle.Case) ([]puzzle.Answer, error) {
		answers, err := oracle.Answer(cases)
		for i := range answers {
			j.Nodes += answers[i].Nodes
		}
		return answers, err
	})
	switch {
	case r.ctx.Err() != nil:
		return puzzle.Pending
	case errors.Is(err, paths.ErrTooWide):
		r.Notef("case %d: %v", j.number, err)
		return puzzle.GaveUp
	case err != nil:
		return puzzle.GaveUp
	}
	if r.Moves && r.Solutions == puzzle.AllSolutions && graph.Count.Cmp(big.NewInt(puzzle.MaxListed)) > 0 {
		r.Notef("case %d has %v shortest solutions, and at most %d are listed: ask for a number of them, or for the count alone",
			j.number, graph.Count, puzzle.MaxListed)
		return puzzle.GaveUp
	}
	details := j.answer.Details()
	if details.Count = graph.Count; r.Moves {
		details.Solutions = graph.First(r.Solutions)
	}
	return puzzle.Solved
}

// moveOrder lists every move that a case might allow, in the order that decides which solution is first.
func (e *Engine) moveOrder(c *puzzle.Case) (order []bitboard.Move) {
	switch {
	case c.Kind == puzzle.Tobo:
		return e.kernels.TurnOrder
	case e.Metric == puzzle.Single:
		return slide.Order
	}
	return bitboard.RunOrder(slide.Order, int(max(c.Board.Width, c.Board.Height)))
}
