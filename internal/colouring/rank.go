package colouring

import "example.com/fastsolve/internal/bitboard"

// maxColours is the most colours of tiles in a table. With more, it would have over 17! entries.
const maxColours = 15

// multiset names how many tiles there are of each colour, as a number with a digit for each
// colour. Taking a tile away is a subtraction.
type multiset = int32

// ranking numbers the sequences of a table's tiles in sorted order. A sequence is the colours read
// row by row, without the blank. So a slide along a row does not change it, and a slide along a
// column rotates a window of it that is as long as the board is wide:
//
//	a b c                     a b c
//	d _ e   the blank goes    d g e
//	f g h   down              f _ h
//
//	abcd(efg)h                abcd(gef)h
//
// The sequences that share a prefix have consecutive ranks, and form a block.
type ranking struct {
	colours colour
	counts  [maxColours + 1]multiset
	weight  [maxColours + 1]multiset // of one tile of each colour
	all     multiset
	orders  []orders // by multiset
}

// orders describes the sequences of one multiset.
type orders struct {
	tiles int
	// first holds the rank of the first sequence that begins with each colour. After the highest
	// colour comes the number of sequences.
	first [maxColours + 2]int
}

func newRanking(c *colouring) *ranking {
	r := &ranking{colours: c.colours()}
	for hue := colour(1); hue <= r.colours; hue++ {
		r.counts[hue], r.weight[hue] = multiset(c.counts[hue]), r.all+1
		r.all += r.counts[hue] * r.weight[hue]
	}
	r.orders = make([]orders, r.all+1)
	// The empty multiset has one sequence, which begins with no colour.
	for hue := range r.colours + 2 {
		r.orders[0].first[hue] = 1
	}
	for m := multiset(1); m <= r.all; m++ {
		o := &r.orders[m]
		for hue := colour(1); hue <= r.colours; hue++ {
			o.first[hue+1] = o.first[hue]
			if m/r.weight[hue]%(r.counts[hue]+1) > 0 {
				o.tiles = r.orders[m-r.weight[hue]].tiles + 1
				o.first[hue+1] += r.sequences(m - r.weight[hue])
			}
		}
	}
	return r
}

// sequences counts the orders of a multiset.
func (r *ranking) sequences(m multiset) int { return r.orders[m].first[r.colours+1] }

// has reports whether a multiset holds a tile of a colour.
func (r *ranking) has(m multiset, hue colour) bool {
	return r.orders[m].first[hue] < r.orders[m].first[hue+1]
}

// rank returns where the block of a prefix begins among the sequences of a multiset.
func (r *ranking) rank(m multiset, prefix []colour) (rank int) {
	for _, hue := range prefix {
		rank += r.orders[m].first[hue&maxColours]
		m -= r.weight[hue&maxColours]
	}
	return rank
}

// sequenceOf drops the blank from the cells of a board, and says where it was.
func sequenceOf(cells []colour) (sequence arrangement, blankAt bitboard.Cell) {
	tiles := 0
	for cell, hue := range cells {
		if hue == blank {
			blankAt = bitboard.Cell(cell)
		} else {
			sequence[tiles] = hue
			tiles++
		}
	}
	return sequence, blankAt
}
