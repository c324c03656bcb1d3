package pattern

import "example.com/fastsolve/internal/bitboard"

// placement is where the tiles of one pattern lie.
type placement struct {
	set      cellSet
	order    uint16 // the rank of their homes, read cell by cell
	bit      uint8  // what the table holds for it
	distance uint8  // how many slides of its own tiles the pattern needs
}

// placementOn finds the table's tiles on a board that is already turned into its view.
func (t *table) placementOn(board *bitboard.Board) (p placement) {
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
	p.bit = t.bit(t.spotOf(p.set, board.Blank), p.order)
	p.distance = t.walkDownhill(p, board)
	return p
}

// slid returns the placement after one of its tiles has slid to the blank.
func (t *table) slid(p placement, from, to bitboard.Cell) placement {
	set := p.set ^ (1<<(from&31) | 1<<(to&31))
	order := t.reordered(p.order, t.cycleOf(set, from, to))
	bit := t.bit(t.spotOf(set, from), order)
	return placement{set, order, bit, p.distance + 2*(bit^p.bit^rising(from, to)) - 1}
}

// descent is a walk of one pattern towards its goal.
type descent struct {
	placement
	blank    bitboard.Cell
	home     [32]bitboard.Cell        // of the tile in each cell
	homeward [bitboard.Slides]cellSet // by the blank's move, the tiles that it would bring nearer home
}

// walkDownhill returns the distance of a placement. A table says only which slides lead downhill,
// so it follows them to the goal.
func (t *table) walkDownhill(p placement, board *bitboard.Board) (slides uint8) {
	d := descent{placement: p, blank: board.Blank}
	for tiles := p.set; tiles != 0; tiles &= tiles - 1 {
		d.put(t, tiles.first(), board.Home[tiles.first()])
	}
	for ; ; slides++ {
		region := t.region(d.set, d.blank)
		if d.set == t.homes && d.order == 0 && region.first() == t.blank {
			return slides
		}
		// Nearly every slide that leads downhill also leads homeward.
		if !d.step(t, region, 0) && !d.step(t, region, t.all) {
			panic("pattern: a table has no way to the goal from a solvable board")
		}
	}
}

func (d *descent) put(t *table, cell, home bitboard.Cell) {
	row, column := t.Place(cell)
	homeRow, homeColumn := t.Place(home)
	d.home[cell&31] = home
	for move, ahead := range [...]int{bitboard.Down: homeRow - row, bitboard.Up: row - homeRow,
		bitboard.Right: homeColumn - column, bitboard.Left: column - homeColumn} {
		d.homeward[move] = d.homeward[move]&^(1<<(cell&31)) | cellSet(uint64(ahead)>>63)<<(cell&31)
	}
}

// step makes a slide that leads downhill, if there is one. It tries the homeward slides, or if
// inverted has every cell, the others.
func (d *descent) step(t *table, region, inverted cellSet) bool {
	for move := range bitboard.Move(bitboard.Slides) {
		for tiles := t.shifted(region, move) & d.set & (d.homeward[move] ^ inverted); tiles != 0; tiles &= tiles - 1 {
			from := tiles.first()
			to := from - bitboard.Cell(t.step(move))
			if next := t.slid(d.placement, from, to); next.distance == d.distance-1 {
				d.placement, d.blank = next, from
				d.put(t, to, d.home[from&31])
				return true
			}
		}
	}
	return false
}
