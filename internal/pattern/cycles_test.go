package pattern

import (
	"slices"
	"testing"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/store"
)

// The widest shape with the largest pattern has every cycle.
func TestCyclesMoveOneTileInEveryOrder(t *testing.T) {
	shape := bitboard.Shape{Width: maxTiles, Height: 2}
	s := newShelf(shape, partitions(shape)[1])
	var err error
	if s.Arena, err = store.NewArena(4 * s.overhead / 4); err != nil {
		t.Fatal(err)
	}
	defer s.Release()
	s.fillCycles()

	order := make([]uint8, maxTiles)
	for rank := range factorial(maxTiles) {
		for from := range maxTiles {
			for to := range maxTiles {
				bitboard.Unrank(rank, order)
				at := maxTiles - 1 - from
				tile := order[at]
				want := bitboard.Rank(slices.Insert(slices.Delete(order, at, at+1), maxTiles-1-to, tile))
				if got := reordered(&s.windows, s.Halves, uint16(rank), cycleBetween(from, to)); int(got) != want {
					t.Fatalf("order %d, from %d to %d: got %d, want %d", rank, from, to, got, want)
				}
			}
		}
	}
}
