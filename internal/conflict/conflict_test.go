package conflict_test

import (
	"testing"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/boardtest"
	"example.com/fastsolve/internal/conflict"
	"example.com/fastsolve/internal/search"
	"example.com/fastsolve/internal/slide"
)

func TestNeverOverestimates(t *testing.T) {
	boardtest.EachCensus(t, func(t *testing.T, census *boardtest.Census) {
		for _, conflicts := range []bool{false, true} {
			census.CheckHeuristic(t, func(board bitboard.Board) search.Tree { return conflict.Tree(board, &slide.Pruning, conflicts) })
		}
	})
}

func TestAReversedLineCostsAllButOneTileADetour(t *testing.T) {
	for side := 3; side <= bitboard.MaxSide; side++ {
		target := bitboard.BlankLast(bitboard.Square(side))
		start := target
		for column := range side {
			start.Numbers[column] = uint8(side - column)
		}
		row := bitboard.NewBoard(&start, &target)
		for _, board := range []bitboard.Board{row, bitboard.Transpose.Board(&row)} {
			if got, want := conflict.Tree(board, &slide.Pruning, true).Estimate(), int(board.Manhattan)+2*(side-1); got != want {
				t.Errorf("side %d: the estimate is %d, want %d", side, got, want)
			}
		}
	}
}

// The kernel updates the conflicts slide by slide, and Estimate counts them afresh.
func TestKernelVisitsTheTreeOfTheEstimate(t *testing.T) {
	rng := boardtest.Rand(11)
	for range boardtest.Effort(20, 200, 2000) {
		shape := bitboard.Shape{Width: uint8(3 + rng.IntN(8)), Height: uint8(2 + rng.IntN(9))}
		boardtest.CheckNodes(t, conflict.Tree(boardtest.Scrambled(rng, shape, 30), &slide.Pruning, true))
	}
}
