package engine

import (
	"testing"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/boardtest"
	"example.com/fastsolve/internal/puzzle"
	"example.com/fastsolve/internal/search"
)

// Its finished subtrees would be taken for those of the other direction.
func TestASearchDoesNotTurnInTheMiddleOfAnIteration(t *testing.T) {
	e, err := New(Config{Heuristic: Conflicts, Workers: 1}, &Kernels{}, "", 0)
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	r, plan := &Run{Engine: e, ctx: t.Context()}, search.Plan{Workers: 1}
	for _, done := range [][]bitboard.Move{nil, {bitboard.Up}} {
		j := &job{Case: &puzzle.Case{Board: boardtest.Scrambled(boardtest.Rand(1), bitboard.Square(4), 20), Limit: puzzle.NoLimit}}
		r.chooseTree(j, plan, allowance{})
		j.Done, j.Earlier = done, 1<<16 // far more than the other end takes
		if r.chooseTree(j, plan, allowance{}); j.inverse != (done == nil) {
			t.Errorf("with %v done, turned is %t", done, j.inverse)
		}
	}
}
