package search

import (
	"math"
	"sync/atomic"
)

// weight stands for the logarithm of a subtree's size, as far as its root can tell. It falls with
// every move. Subtrees of one weight still differ a thousandfold, most of all on large boards.
type weight int64

const (
	// neededMove is the weight of each move of the estimate. It is large, to leave room for fractions.
	neededMove weight = 1 << 20
	// doubling is about how much more a subtree of twice the size weighs, as measured on 4x4 and 5x5.
	doubling = 7 * neededMove
)

// weigh counts the moves to spare, with which a subtree grows fast, and the moves still needed, with
// which it grows slowly.
func weigh(estimate, left int) weight { return neededMove * weight(8*(left-estimate)+estimate) }

func doublings(n float64) weight { return weight(n * float64(doubling)) }

// grain is the most that a task may weigh. Fine tasks cost much walking, and coarse ones may have
// to be abandoned, so the workers raise it as they walk, and lower it when they abandon a task.
type grain struct{ atomic.Int64 }

func (g *grain) heaviest() weight { return weight(g.Load()) }

// coarsen doubles the tasks for every so many nodes walked, which take about as long as an
// abandoned task wastes.
func (g *grain) coarsen(walked uint64) {
	const walkPerDoubling = 1 << 16
	g.Add(int64(doubling * weight(walked) / walkPerDoubling))
}

// refine keeps later tasks below a weight. Two workers may race here, and either result will do.
func (g *grain) refine(heaviest weight) { g.Store(int64(min(g.heaviest(), heaviest))) }

// wantedTasks is enough tasks that the last one is a small part of a worker's time, and that a
// checkpoint moves many times a second; but not so many that workers vie for the agenda.
func wantedTasks(forecast uint64, workers int) uint64 {
	const largest, perWorker = 1 << 18, 256
	smallest := uint64(max(workers, 8)) << 9
	return max(forecast/largest, min(forecast/smallest, perWorker*uint64(workers)))
}

// firstGrain lowers the weight of a task until there are enough of them.
func (it *iteration) firstGrain() weight {
	// The whole tree is quicker to count than a share, whose tasks all lie below the deal.
	all := wantedTasks(it.from.Forecast, it.plan.Workers) * uint64(max(it.plan.Share.Count, 1))
	// To count millions would take seconds of every resumed run, so the rest is extrapolated.
	wanted := min(all, 1<<12)
	f := it.newFrontier(Share{})
	defer f.walker.Close()
	heaviest := weigh(f.walker.Estimate(), f.bound)
	for tasks := uint64(1); 0 < tasks && tasks < wanted && heaviest > 0; tasks = f.countTasks(it.tree, heaviest, wanted) {
		// Far from the aim, take longer strides.
		heaviest -= doublings((3 + 2*math.Log2(float64(wanted)/float64(tasks))) / 7)
	}
	return heaviest - doublings(math.Log2(float64(all+1)/float64(wanted+1)))
}

// countTasks counts up to enough. A long walk counts as enough too: finer tasks would not pay for it.
func (f *frontier) countTasks(tree Tree, heaviest weight, enough uint64) (tasks uint64) {
	const mostWalkPerTask = 16
	var walked uint64
	for s := tree.below(nil, 0); s != nil && tasks < enough; {
		task, rest, nodes := f.cut(s, heaviest)
		if walked += nodes; walked > mostWalkPerTask*enough {
			return enough
		}
		if s = rest; task != nil {
			tasks++
		}
	}
	return tasks
}
