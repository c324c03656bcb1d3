package slide_test

import (
	"testing"

	"example.com/fastsolve/internal/boardtest"
	"example.com/fastsolve/internal/slide"
)

func TestPruningKeepsEveryFirstShortestSolution(t *testing.T) {
	boardtest.EachCensus(t, func(t *testing.T, census *boardtest.Census) {
		for _, board := range census.Boards {
			state, moves := slide.Start, census.First(board, slide.Order)
			for i, move := range moves {
				if state = slide.Pruning.Next(state, move); state == slide.Forbidden {
					t.Fatalf("%v: move %d of %v is forbidden", board.Home[:board.Cells()], i+1, moves)
				}
			}
		}
	})
}
