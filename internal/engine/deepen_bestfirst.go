package engine

import (
	"example.com/fastsolve/internal/pattern"
	"example.com/fastsolve/internal/search"
)

// These were measured.
const (
	// fringeRoom is how many nodes the fringe of a best-first search may have, at about 40 bytes each.
	fringeRoom = 1 << 20
	// largestUnsaved is the largest layer of a run with a checkpoint, which cannot record part of one.
	largestUnsaved = 1 << 20
	// largestLayer is about the size of the layer after a full fringe.
	largestLayer = 12 * fringeRoom
)

// layers is a job's best-first search, which takes the place of its first iterations in a tree.
type layers struct {
	*pattern.BestFirst      // nil until the first layer, and after the last
	spent              bool // IDA* has taken over in this tree
}

func (l *layers) end() {
	if l.BestFirst != nil {
		l.Close()
		*l = layers{spent: true}
	}
}

// suitsBestFirst reports whether a job's next bound should be searched best first. Such a search has
// no order of subtrees, so it can be neither shared nor resumed.
func (r *Run) suitsBestFirst(j *job) bool {
	if r.Checkpoint != nil && j.Forecast >= largestUnsaved {
		return false
	}
	return j.layers.BestFirst != nil || j.root != nil && !j.layers.spent && j.Forecast < largestLayer && !r.NoPruning && r.Share.Count == 0 && len(j.Done) == 0
}

// searchLayer is iterate for a best-first search. In a new tree it first catches up with the bound.
func (r *Run) searchLayer(j *job, plan search.Plan, limits allowance) (solved bool) {
	ctx, cancel := r.withDeadline(j, limits)
	defer cancel()
	if j.layers.BestFirst == nil {
		j.layers.BestFirst = j.root.BestFirst(j.forTree(plan).Want(), fringeRoom)
	}
	s, outcome, before := j.layers.BestFirst, search.Exhausted, j.layers.Spent
	for outcome == search.Exhausted && s.Bound <= j.Bound {
		outcome = s.Next(ctx, plan.Workers)
	}
	j.Nodes += s.Spent - before
	r.charge(j, j.Bound, s.Spent-before)
	if outcome == search.Exhausted {
		j.Refuted(s.Bound, s.Nodes(s.Bound-2), s.Nodes(s.Bound-4))
		return false
	}
	j.Finished = j.Nodes
	j.layers.end()
	return outcome == search.Found && j.accept(s.Moves, plan)
}
