package engine

import (
	"context"
	"time"

	"example.com/fastsolve/internal/puzzle"
	"example.com/fastsolve/internal/search"
)

// allowance is how far one call of deepen may go.
type allowance struct {
	ceiling uint64        // it leaves the job pending before an iteration with this many nodes
	time    time.Duration // it gives up once the job has taken this long; 0 for never
	nodes   uint64        // it gives up before the job would pass this many; 0 for never
}

// deepen is the loop of IDA*. After any status but Solved, it may be called again to go on.
func (r *Run) deepen(j *job, plan search.Plan, limits allowance) puzzle.Status {
	for j.Bound <= int(j.Limit) {
		if r.ctx.Err() != nil {
			return puzzle.Pending
		}
		r.chooseTree(j, plan.Workers, limits)
		switch {
		case j.Bound > int(j.Limit):
			return puzzle.NotWithinLimit
		case j.best != nil && j.Bound >= len(j.best):
			return puzzle.GaveUp
		case limits.time > 0 && j.elapsed() >= limits.time, limits.nodes > 0 && j.Nodes+j.Forecast > limits.nodes:
			return puzzle.GaveUp
		case j.Forecast >= limits.ceiling:
			return puzzle.Pending
		}
		bound, before := j.Bound, j.Nodes
		ctx, cancel := r.withDeadline(j, limits)
		outcome := j.Iterate(ctx, j.tree, plan)
		cancel()
		r.accounts.of(j).nodes.Add(j.Nodes - before)
		r.explainIteration(j, bound, j.Nodes-before)
		if outcome == search.Found {
			return puzzle.Solved
		}
		if plan.Report != nil {
			plan.Report(j.Progress)
		}
	}
	return puzzle.NotWithinLimit
}

// withDeadline returns a context that ends with the job's time.
func (r *Run) withDeadline(j *job, limits allowance) (context.Context, context.CancelFunc) {
	if limits.time == 0 {
		return r.ctx, func() {}
	}
	return context.WithTimeout(r.ctx, limits.time-j.elapsed())
}
