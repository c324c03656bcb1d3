package engine

import "example.com/fastsolve/internal/puzzle"

// explainIteration notes nodes that were generated at a bound.
func (r *Run) explainIteration(j *job, bound int, nodes uint64) {
	if !r.Explain {
		return
	}
	e := &j.answer.Details().Explanation
	if last := len(e.Iterations) - 1; last < 0 || e.Iterations[last].Bound != bound {
		e.Iterations = append(e.Iterations, puzzle.Iteration{Bound: bound})
	}
	e.Iterations[len(e.Iterations)-1].Nodes += nodes
	e.Inverse = j.inverse
}
