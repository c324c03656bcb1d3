package engine

import (
	"example.com/fastsolve/internal/pattern"
	"example.com/fastsolve/internal/search"
)

// These were measured.
var (
	// fringeRoom is how many nodes a best-first search may keep. That is a few megabytes, and
	// enough for a tree that takes one worker some tens of milliseconds.
	fringeRoom = 1 << 17
	// firstRace is the size of a tree from which it pays to try the other end too.
	firstRace = uint64(2000)
	// turnBelow is how small the other end's tree must be, beside this one, to make up for a late start.
	turnBelow = 0.7
)

// suitsBestFirst reports whether a job should begin its work with new tables by a best-first search.
// That has no order of subtrees, so it can be neither shared nor resumed.
func (r *Run) suitsBestFirst(j *job) bool {
	return j.fresh && j.root != nil && j.Forecast < uint64(fringeRoom) && !r.NoPruning && r.Share.Count == 0 && len(j.Done) == 0
}

// end is a best-first search from one end of a job.
type end struct {
	rooted
	*pattern.BestFirst
}

// searchBestFirst goes on until it has the answer, and reports that, or until its fringe is too large.
// The job's bound and forecast then are as if IDA* had come as far.
func (r *Run) searchBestFirst(j *job, want search.Want, limits allowance) (solved bool) {
	ctx, cancel := r.withDeadline(j, limits)
	defer cancel()
	var meter search.Meter
	meter.Watch(func() bool { return ctx.Err() != nil })
	next := func(e end) search.Outcome {
		bound, before := max(j.Bound, e.Bound), meter.Nodes
		outcome := e.Next(&meter)
		j.Nodes += meter.Nodes - before
		r.charge(j, bound, meter.Nodes-before)
		return outcome
	}
	if want == search.FirstMoves && j.inverse {
		return false
	}

	lead, other := end{j.rooted, j.root.BestFirst(want, fringeRoom)}, end{}
	defer func() { lead.close(); other.close() }()
	for j.Bound <= int(j.Limit) && (j.best == nil || j.Bound < len(j.best)) {
		if outcome := next(lead); outcome != search.Exhausted {
			j.Moves, j.Finished = j.fromStart(lead.Moves), j.Nodes
			return outcome == search.Found
		}
		last, earlier := lead.Bound-2, lead.Bound-4
		if lead.Bound >= j.Bound {
			j.Refuted(lead.Bound, lead.Nodes(last), lead.Nodes(earlier))
		}
		if want == search.FirstMoves || lead.Nodes(last) < firstRace || j.Bound > int(j.Limit) {
			continue
		}
		if other.BestFirst == nil {
			if rooted, ok := r.otherEnd(j); ok {
				other = end{rooted, rooted.root.BestFirst(want, fringeRoom)}
			} else {
				continue
			}
		}
		// The other end stays a layer behind, where it costs little, and drops out if it is larger.
		j.probed = lead.Nodes(earlier)
		for other.Bound <= earlier && other.Complete() && other.Nodes(other.Bound-2) <= 2*lead.Nodes(other.Bound-2)+firstRace/8 {
			if next(other) != search.Exhausted {
				return false
			}
		}
		if other.Bound > earlier && float64(other.Nodes(earlier)) < turnBelow*float64(lead.Nodes(earlier)) {
			lead, other = other, lead
			j.rooted, j.inverse, j.Bound = lead.rooted, !j.inverse, max(j.Bound, lead.Bound)
		}
	}
	return false
}

func (e end) close() {
	if e.BestFirst != nil {
		e.Close()
	}
}
