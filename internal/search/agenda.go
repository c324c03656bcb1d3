package search

import (
	"slices"
	"sync/atomic"

	"example.com/fastsolve/internal/bitboard"
)

// span is a stretch of the tree in move order. It never changes, so its address identifies it.
type span struct {
	// from is its first path, whose moves need not be legal. The span goes on to the end of the
	// subtree at from[:floor].
	from  []bitboard.Move
	floor int
	state spanState
}

type spanState uint8

const (
	open   spanState = iota // waits to be cut into tasks
	taken                   // is a task, which a worker is searching
	solved                  // is a task that holds a solution
)

// agenda lists all that is unfinished of an iteration, in move order: a task for each worker, and a
// few open spans. A change swaps in a new list, so no worker waits for another, and one load gives
// a state that can be saved.
type agenda struct{ list atomic.Pointer[[]*span] }

func (a *agenda) reset(spans ...*span) { a.list.Store(&spans) }

// spans returns the list as it is now.
func (a *agenda) spans() []*span {
	if list := a.list.Load(); list != nil {
		return *list
	}
	return nil
}

// firstOpen returns the span to take the next task from, or nil.
func (a *agenda) firstOpen() *span {
	for _, s := range a.spans() {
		if s.state == open {
			return s
		}
	}
	return nil
}

// replace puts other spans in the place of one. It fails if another worker has removed that one.
func (a *agenda) replace(old *span, parts ...*span) bool {
	return a.edit(old, func(before, after []*span) []*span { return slices.Concat(before, parts, after) })
}

// solve replaces a task by a path to its first solution, or towards it, and drops all that follows.
// Unless the first solution of the tree is wanted, it drops all before it too.
func (a *agenda) solve(task *span, path []bitboard.Move, first bool) {
	found := []*span{{from: path, floor: task.floor, state: solved}}
	a.edit(task, func(before, _ []*span) []*span {
		if first {
			return slices.Concat(before, found)
		}
		return found
	})
}

func (a *agenda) edit(old *span, around func(before, after []*span) []*span) bool {
	for {
		list := a.list.Load()
		i := slices.Index(*list, old)
		if i < 0 {
			return false
		}
		if edited := around((*list)[:i], (*list)[i+1:]); a.list.CompareAndSwap(list, &edited) {
			return true
		}
	}
}
