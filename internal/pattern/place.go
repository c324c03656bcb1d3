package pattern

import "example.com/fastsolve/internal/bitboard"

// place is where the tiles of one pattern lie.
type place struct {
	set   cellSet
	order uint16 // the rank of their homes, read cell by cell
	bit   uint16 // what the table holds for it
}

// placeOf finds a table's tiles on a board that is already turned into its view.
func (s *shelf) placeOf(t *table, board *bitboard.Board) (p place) {
	var order [maxTiles]uint8
	tiles := 0
	for cell, home := range board.Home[:board.Cells()] {
		if t.homes>>home&1 != 0 {
			p.set |= 1 << cell
			order[tiles] = uint8((t.homes & (1<<home - 1)).size())
			tiles++
		}
	}
	p.order = uint16(bitboard.Rank(order[:tiles]))
	p.bit = s.bit(t, s.entry(t.geometry, p.set, board.Blank).row(), p.order)
	return p
}

func (s *shelf) bit(t *table, row uint32, order uint16) uint16 {
	return uint16(s.Words[t.offset+row*t.geometry.rowWords+uint32(order/32)]>>(order%32)) & 1
}

// slid returns the place after the blank's move from one cell to the next, which holds a tile of
// the pattern, and 1 if that raised the distance.
func (s *shelf) slid(t *table, p place, move bitboard.Move, from, to bitboard.Cell) (next place, rose uint16) {
	next = place{set: p.set ^ (1<<(from&31) | 1<<(to&31))}
	e := s.entry(t.geometry, next.set, to)
	next.order = reordered(&s.windows, s.Halves, p.order, e.cycle(cycleShift(move)))
	next.bit = s.bit(t, e.row(), next.order)
	return next, next.bit ^ p.bit ^ uint16(uint64(int(to)-int(from))>>63)
}

// distance returns how many slides of its own tiles a pattern needs. A table says only which
// slides lead downhill, so it follows them to the goal.
func (s *shelf) distance(t *table, p place, blank bitboard.Cell) (slides int) {
	for ; p.set != t.homes || p.order != 0 || s.region(p.set, blank).first() != t.blank; slides++ {
		p, blank = s.downhill(t, p, blank)
	}
	return slides
}

func (s *shelf) downhill(t *table, p place, blank bitboard.Cell) (place, bitboard.Cell) {
	region := s.region(p.set, blank)
	for move := range bitboard.Move(bitboard.Slides) {
		for tiles := s.shifted(region, move) & p.set; tiles != 0; tiles &= tiles - 1 {
			to := tiles.first()
			if next, rose := s.slid(t, p, move, to-bitboard.Cell(s.step(move)), to); rose == 0 {
				return next, to
			}
		}
	}
	panic("pattern: a table has no way to the goal from a solvable board")
}
