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

// Any other end would win against a size that was only scaled down from a weak heuristic's.
func TestNewTablesForgetTheSizeOfTheLastIteration(t *testing.T) {
	e, err := New(Config{Heuristic: Conflicts, Workers: 1}, &Kernels{}, "", 0)
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	r, plan := &Run{Engine: e, ctx: t.Context()}, search.Plan{Workers: 1}
	board := boardtest.Scrambled(boardtest.Rand(1), bitboard.Shape{Width: 4, Height: 3}, 20)
	j := &job{Case: &puzzle.Case{Board: board, Limit: puzzle.NoLimit}, answer: new(puzzle.Answer)}
	r.chooseTree(j, plan, allowance{})
	j.Last, e.Heuristic = 1<<20, Patterns
	if r.chooseTree(j, plan, allowance{}); j.tier != 1 || j.Last != 0 {
		t.Errorf("in tier %d, the last iteration is taken to have %d nodes", j.tier, j.Last)
	}
}
