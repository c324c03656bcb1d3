package colouring

import (
	"sync"

	"example.com/fastsolve/internal/bitboard"
)

// view looks at the boards of one goal through a table: turned to its orientation, in its colours.
type view struct {
	*table
	palette     palette // from the goal's colours to the table's
	cellOf      [bitboard.MaxCells]bitboard.Cell
	directionOf [bitboard.Slides]bitboard.Move
	packed      func() *packedView // for a board that fits one word
}

func (l *Library) newView(fine *colouring, o *orientation, merge *palette) *view {
	coarse, became := o.image(0, merge)
	v := &view{table: l.table(coarse), palette: o.palette.then(&became)}
	for cell := range bitboard.Cell(fine.Cells()) {
		v.cellOf[cell] = o.symmetry.Cell(fine.Shape, cell)
	}
	for direction := range bitboard.Move(bitboard.Slides) {
		v.directionOf[direction] = o.symmetry.Move(direction)
	}
	v.packed = sync.OnceValue(func() *packedView { return newPackedView(v, newMemo(fine, v.table, l.Store)) })
	return v
}

// cursor follows a board of any size through a view.
type cursor struct {
	*view
	ranks    *ranking
	sequence arrangement
	from     [bitboard.MaxCells]multiset // the tiles from each index of the sequence on
	rank     int
	blankAt  bitboard.Cell // in the table's orientation
	reading
}

// reading is a distance, and the entry that tells of it.
type reading struct {
	distance int
	residue  residue
}

// cursorAt returns a cursor at a board that can reach the goal. It does not know its distance yet.
func (v *view) cursorAt(board *arrangement) cursor {
	var cells arrangement
	for cell, hue := range board[:v.Cells()] {
		cells[v.cellOf[cell]] = v.palette[hue]
	}
	c := cursor{view: v, ranks: v.ranking()}
	c.sequence, c.blankAt = sequenceOf(cells[:v.Cells()])
	sequence := c.sequence[:v.Cells()-1]
	c.from[0], c.rank = c.ranks.all, c.ranks.rank(c.ranks.all, sequence)
	for i, hue := range sequence {
		c.from[i+1] = c.from[i] - c.ranks.weight[hue]
	}
	c.residue = c.at(c.rank, c.blankAt)
	return c
}

// slide moves the blank one cell in a direction of the board itself. It leaves the reading as it was.
func (c *cursor) slide(direction bitboard.Move) {
	switch c.directionOf[direction] {
	case bitboard.Left:
		c.blankAt--
	case bitboard.Right:
		c.blankAt++
	case bitboard.Down:
		c.rotate(downward)
		c.blankAt += c.Width
	case bitboard.Up:
		c.blankAt -= c.Width
		c.rotate(upward)
	}
}

// rotate turns the window that begins at the blank. Only the window's terms of the rank change.
func (c *cursor) rotate(h heading) {
	window, from := c.sequence[c.blankAt:][:c.Width], c.from[c.blankAt:][:c.Width]
	orders, rank, m := c.ranks.orders, c.rank, from[0]
	first, arriving := window[0], window[len(window)-1]
	for i, leaving := range window {
		if h == upward {
			if arriving = first; i+1 < len(window) {
				arriving = window[i+1]
			}
		}
		rank += orders[m].first[arriving&maxColours] - orders[from[i]].first[leaving&maxColours]
		window[i], from[i] = arriving, m
		m -= c.ranks.weight[arriving&maxColours]
		arriving = leaving
	}
	c.rank = rank
}

// read brings the reading up to date after one move.
func (c *cursor) read() {
	residue := c.at(c.rank, c.blankAt)
	c.reading = reading{c.distance + int(distanceChange[c.residue&3][residue&3]), residue}
}
