package pattern

import (
	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/pattern/lanes"
)

// cycle names the reordering in which a tile slides up or down past others of its pattern:
//
//	| window 5 | the tile goes forward 1 |
//
// The window is the stretch of the order that rotates. It counts from the end, so that it means
// the same for every size of pattern. Window 0 is empty, and keeps the order.
type cycle uint8

// cycleBetween names the cycle in which a tile goes from having one number of tiles after it to
// having another.
func cycleBetween(from, to int) cycle {
	if from == to {
		return 0
	}
	low, high := min(from, to), max(from, to)
	c := cycle(1+high*(high-1)/2+low) << 1
	if to > from {
		c |= 1
	}
	return c
}

// eachWindow lists the windows that a slide can rotate.
func (s *shelf) eachWindow(visit func(low, high int)) {
	for high := range s.largest {
		for low := max(0, high+1-int(s.Width)); low < high; low++ {
			visit(low, high)
		}
	}
}

// planCycles lays out what each cycle adds to a rank. That depends only on the rank's digits in
// the window, so these tables are small enough for the nearest cache.
func (s *shelf) planCycles() {
	s.windows.Changes[0] = 2 * s.reserve(1)
	s.eachWindow(func(low, high int) {
		w, period := cycleBetween(low, high)>>1, uint64(factorial(high+1))
		s.windows.Reciprocal[w] = uint32((1<<32 + period - 1) / period)
		s.windows.Values[w] = uint32(period) / uint32(factorial(low))
		s.windows.Changes[w] = 2 * s.reserve(uint64(s.windows.Values[w]))
	})
}

func (s *shelf) fillCycles() {
	s.eachWindow(func(low, high int) {
		var order [maxTiles]uint8
		tail, changes := order[:high+1], s.Halves[s.windows.Changes[cycleBetween(low, high)>>1]:]
		for step, rank := factorial(low), 0; rank < factorial(high+1); rank += step {
			bitboard.Unrank(rank, tail)
			first := tail[0]
			tail[copy(tail, tail[1:high-low+1])] = first
			moved := bitboard.Rank(tail)
			changes[2*(rank/step)], changes[2*(moved/step)+1] = uint16(moved-rank), uint16(rank-moved)
		}
	})
}

// reordered returns the rank of an order after a cycle.
func reordered(windows *lanes.Windows, halves []uint16, order uint16, c cycle) uint16 {
	w := c >> 1 % lanes.MaxWindows
	// The product is the rank's fraction of the period. Rounded up, it is exact for eight tiles.
	digits := (uint32(order)*windows.Reciprocal[w]>>16 + 1) * windows.Values[w] >> 16
	return order + halves[windows.Changes[w]+2*digits+uint32(c&1)]
}

// spellCycles lists the image of every order under each cycle, which suits the builder better.
func (s *shelf) spellCycles(tiles int) (images [1 << lanes.CycleBits][]uint16) {
	s.eachWindow(func(low, high int) {
		for _, c := range []cycle{cycleBetween(low, high), cycleBetween(high, low)} {
			for order := 0; order < factorial(tiles) && high < tiles; order++ {
				images[c] = append(images[c], reordered(&s.windows, s.Halves, uint16(order), c))
			}
		}
	})
	return images
}
