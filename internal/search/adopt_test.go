package search_test

import (
	"slices"
	"testing"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/boardtest"
	"example.com/fastsolve/internal/conflict"
	"example.com/fastsolve/internal/search"
	"example.com/fastsolve/internal/slide"
)

// A subtree that is finished at one bound may hold a solution at the next.
func TestFinishedSubtreesOutlastANewTreeOnlyAtTheSameBound(t *testing.T) {
	tree := conflict.Tree(boardtest.Scrambled(boardtest.Rand(1), bitboard.Square(4), 20), &slide.Pruning, true)
	done := []bitboard.Move{bitboard.Up}
	for bound, want := range map[int][]bitboard.Move{tree.Estimate() - tree.Step: nil, tree.Estimate(): done} {
		s := search.Search{Progress: search.Progress{Bound: bound, Done: done}}
		if s.Adopt(tree, 1); s.Bound != tree.Estimate() || !slices.Equal(s.Done, want) {
			t.Errorf("from bound %d: bound %d and %v done, want %d and %v", bound, s.Bound, s.Done, tree.Estimate(), want)
		}
	}
}
