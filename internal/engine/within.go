package engine

import (
	"example.com/fastsolve/internal/puzzle"
	"example.com/fastsolve/internal/quick"
	"example.com/fastsolve/internal/search"
)

// quickNodes is what Quick spends on a shortest solution before it settles for any.
const quickNodes = 1 << 16

// approximates reports whether a job may be answered with a solution that is not a shortest one.
func (r *Run) approximates(j *job) bool { return r.Quick && j.Kind != puzzle.Tobo }

// searchWithin is deepen for such a job. If it gives up, the job's best solution is the answer.
func (r *Run) searchWithin(j *job, plan search.Plan, limits allowance) puzzle.Status {
	limits.nodes = quickNodes
	status := r.deepen(j, plan, limits)
	if status == puzzle.GaveUp {
		j.best = quick.Solve(j.Board)
	}
	return status
}
