package colouring

import (
	"sync"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/search"
	"example.com/fastsolve/internal/slide"
)

// slideWalker searches a board of any size in the single-tile metric.
type slideWalker struct {
	walker
	search.Trace
	rules *slide.Rules
}

var slideWalkers = sync.Pool{New: func() any { return new(slideWalker) }}

func openSlideWalker(root *position, rules *slide.Rules) search.Walker {
	w := slideWalkers.Get().(*slideWalker)
	w.reset(root)
	w.rules = rules
	return w
}

func (w *slideWalker) Close() { slideWalkers.Put(w) }

func (w *slideWalker) state() slide.State {
	if len(w.path) == 0 {
		return slide.Start
	}
	return w.path[len(w.path)-1].state
}

func (w *slideWalker) Push(move bitboard.Move) bool {
	next := w.rules.Next(w.state(), move)
	return move < bitboard.Slides && next != slide.Forbidden && w.play(move, next)
}

func (w *slideWalker) Estimate() int { return max(w.plainBound(), w.tableBound()) }

// plainBound is the estimate without tables.
func (w *slideWalker) plainBound() int {
	bound := max(w.crossings.total, w.misplaced)
	if w.parity {
		bound += (bound - w.crossings.total) & 1
	}
	return bound
}

func (w *slideWalker) Search(left int) bool {
	w.ClearTrace()
	return w.below(left, w.state())
}

func (w *slideWalker) below(left int, state slide.State) (found bool) {
	if w.Due() && w.Halt() {
		return true
	}
	readings := w.readings()
	for _, direction := range slide.Order {
		next := w.rules.Next(state, direction)
		if next == slide.Forbidden || w.blank.reach(direction) == 0 {
			continue
		}
		w.Nodes++
		w.slide(direction)
		if bound := w.plainBound(); bound < left {
			w.follow(direction)
			found = bound == 0 || w.tableBound() < left && w.below(left-1, next)
			w.retreat(direction, 1, &readings)
		}
		if w.slide(direction.Opposite()); found {
			return w.Via(direction)
		}
	}
	return false
}
