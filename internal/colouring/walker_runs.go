package colouring

import (
	"sync"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/search"
	"example.com/fastsolve/internal/slide"
)

// runWalker searches a board of any size in the multi-tile metric.
type runWalker struct {
	walker
	search.Trace
}

var runWalkers = sync.Pool{New: func() any { return new(runWalker) }}

func openRunWalker(root *position) search.Walker {
	w := runWalkers.Get().(*runWalker)
	w.reset(root)
	return w
}

func (w *runWalker) Close() { runWalkers.Put(w) }

func (w *runWalker) Push(move bitboard.Move) bool { return w.playRun(move) }

func (w *runWalker) Estimate() int { return max(w.plainBound(w.lastAxis()), w.tableBound()) }

// plainBound is the estimate without tables. The axes take turns, so the moves along one of them
// need about as many along the other.
func (w *runWalker) plainBound(last axis) int {
	down, across := w.crossings.runs(vertical, w.blank.sides[vertical]), w.crossings.runs(horizontal, w.blank.sides[horizontal])
	after := [...]int{vertical: max(2*across-1, 2*down), horizontal: max(2*down-1, 2*across), noAxis: 0}
	after[noAxis] = min(after[vertical], after[horizontal])
	return max(after[last], min(w.misplaced, 1))
}

func (w *runWalker) Search(left int) bool {
	w.ClearTrace()
	return w.below(left, w.lastAxis())
}

// below makes each run in a direction from the one before, by one more slide.
func (w *runWalker) below(left int, last axis) (found bool) {
	if w.Due() && w.Halt() {
		return true
	}
	readings := w.readings()
	for _, direction := range slide.Order {
		along := axisOf[direction&3]
		if along == last {
			continue
		}
		tiles := 0
		for longest := w.blank.reach(direction); tiles < longest && !found; tiles++ {
			w.Nodes++
			w.slide(direction)
			if w.follow(direction); w.tableBound() < left {
				bound := w.plainBound(along)
				found = bound == 0 || bound < left && w.below(left-1, along)
			}
		}
		if w.undo(direction, tiles, &readings); found {
			return w.Via(bitboard.Run(direction, tiles))
		}
	}
	return false
}
