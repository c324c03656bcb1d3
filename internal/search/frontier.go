package search

import (
	"slices"

	"example.com/fastsolve/internal/bitboard"
)

// longestWalk is how many nodes a frontier generates before it returns, even without a task, so
// that its worker can stop and the checkpoint moves on.
const longestWalk = 1024

// frontier walks the top of the tree, and cuts tasks from it: the first nodes on each path that
// are light enough.
type frontier struct {
	walker Walker
	order  []bitboard.Move
	share  Share
	bound  int

	path []bitboard.Move // where the walker is
	next []bitboard.Move // the first path that the walk has not tried
}

// cut walks a span up to its first task, if it soon finds one, and leaves the walker there. rest is
// what follows in the span, or nil. nodes counts those generated on the way; the moves that lead to
// the span were counted when it was made, so splitting does not change a search's total.
func (f *frontier) cut(s *span, heaviest weight) (task, rest *span, nodes uint64) {
	f.next = append(f.next[:0], s.from...)
	for task == nil && nodes < longestWalk && len(f.next) > s.floor {
		if f.goToNext() {
			nodes++
			switch estimate, deal := f.walker.Estimate(), f.share.depth(); {
			case estimate > f.left(), len(f.path) <= deal && !f.share.owns(f.path):
			case estimate == 0, len(f.path) >= deal && weigh(estimate, f.left()) <= heaviest:
				// A solution that ends above the deal belongs to several shares.
				task = &span{from: slices.Clone(f.path), floor: len(f.path), state: taken}
			default:
				f.next = append(f.next, f.order[0])
				continue
			}
		}
		f.skip()
	}
	if len(f.next) > s.floor {
		rest = &span{from: slices.Clone(f.next), floor: s.floor}
	}
	return task, rest, nodes
}

// left is the number of moves that the bound allows from the walker.
func (f *frontier) left() int { return f.bound - len(f.path) }

// goToNext takes the walker to f.next. If one of the moves is refused, f.next ends with that one.
func (f *frontier) goToNext() bool {
	common := 0
	for common < min(len(f.path), len(f.next)) && f.path[common] == f.next[common] {
		common++
	}
	for ; len(f.path) > common; f.path = f.path[:len(f.path)-1] {
		f.walker.Pop()
	}
	for _, move := range f.next[common:] {
		if !f.walker.Push(move) {
			f.next = f.next[:len(f.path)+1]
			return false
		}
		f.path = append(f.path, move)
	}
	return true
}

// skip advances f.next past its subtree. After the last subtree of the tree it is empty.
func (f *frontier) skip() {
	for last := len(f.next) - 1; last >= 0; last-- {
		if i := slices.Index(f.order, f.next[last]) + 1; i < len(f.order) {
			f.next[last] = f.order[i]
			return
		}
		f.next = f.next[:last]
	}
}

// below returns the open span that begins with the children of a path.
func (t Tree) below(path []bitboard.Move, floor int) *span {
	return &span{from: append(slices.Clip(path), t.Order[0]), floor: floor}
}
