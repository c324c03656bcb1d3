// Package search is IDA*: deepening, splitting one bound over many workers, and cancellation.
// It knows a puzzle only as a Tree.
package search

import (
	"cmp"
	"slices"

	"example.com/fastsolve/internal/bitboard"
)

// Tree is one case under one heuristic.
type Tree struct {
	Order []bitboard.Move // the order in which moves are tried
	Step  int             // 2 if all solutions have the parity of the estimate, and otherwise 1
	Open  func() Walker   // returns a walker at the root; any goroutine may call it
}

// Walker is one worker's place in a tree. The scheduler walks the top of the tree with Push and
// Pop, and leaves each subtree below to the kernel behind Search.
type Walker interface {
	// Push goes to a child, or reports false if the move is illegal or a duplicate.
	Push(move bitboard.Move) bool
	// Pop undoes the last Push.
	Pop()
	// Estimate is a lower bound on the moves still needed. It is zero only at the goal, and has
	// their parity if the tree's Step is 2.
	Estimate() int
	// Search reports whether at most left moves lead to the goal, where left exceeds Estimate by
	// some Steps or none, and 0 < Estimate. It also returns true when its meter halts it.
	Search(left int) bool
	// Gauge returns the meter on which Search counts its nodes.
	Gauge() *Meter
	// Close ends the use of the walker.
	Close()
}

// Estimate returns the estimate at the root.
func (t Tree) Estimate() int {
	walker := t.Open()
	defer walker.Close()
	return walker.Estimate()
}

// Compare orders two paths as a depth-first search meets them.
func (t Tree) Compare(a, b []bitboard.Move) int {
	return slices.CompareFunc(a, b, func(x, y bitboard.Move) int {
		return cmp.Compare(slices.Index(t.Order, x), slices.Index(t.Order, y))
	})
}

// reaches is Search for any node.
func reaches(walker Walker, left int) bool {
	estimate := walker.Estimate()
	return estimate == 0 || estimate <= left && walker.Search(left)
}
