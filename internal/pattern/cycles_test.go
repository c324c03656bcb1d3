package pattern

import (
	"slices"
	"testing"

	"example.com/fastsolve/internal/bitboard"
)

// The widest shape with the largest pattern has every cycle.
func TestCyclesMoveOneTileInEveryOrder(t *testing.T) {
	x := newIndex(bitboard.Shape{Width: maxTiles, Height: 2})
	x.fillCycles(maxTiles)

	order := make([]uint8, maxTiles)
	for rank := range factorial(maxTiles) {
		for from := range maxTiles {
			for to := range maxTiles {
				bitboard.Unrank(rank, order)
				at := maxTiles - 1 - from
				tile := order[at]
				want := bitboard.Rank(slices.Insert(slices.Delete(order, at, at+1), maxTiles-1-to, tile))
				var c cycle
				if from < to {
					c = x.cycleUp(from, to-from)
				} else if to < from {
					c = x.cycleUp(to, from-to) | 1
				}
				if got := x.reordered(uint16(rank), c); int(got) != want {
					t.Fatalf("order %d, from %d to %d: got %d, want %d", rank, from, to, got, want)
				}
			}
		}
	}
}
