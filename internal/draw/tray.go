package draw

import (
	"fmt"
	"io"

	"example.com/fastsolve/internal/bitboard"
)

// tray draws the parts of a board at one scale, with its top left corner at the origin.
type tray struct {
	*Film
	side  int // of a tile
	pitch int // from the centre of one cell to the next
	rim   int // around the cells
}

func newTray(f *Film, side int) tray {
	gap := max(2, side/10)
	if f.dials {
		gap = side / 2 // above √2 - 1, so that discs pass each other without touching
	}
	return tray{Film: f, side: side, pitch: side + gap, rim: max(1, side/12)}
}

func (t *tray) size() point {
	return point{int(t.start.Width)*t.pitch + 2*t.rim, int(t.start.Height)*t.pitch + 2*t.rim}
}

func (t *tray) centre(cell bitboard.Cell) point {
	row, column := t.start.Place(cell)
	return point{t.rim + column*t.pitch + t.pitch/2, t.rim + row*t.pitch + t.pitch/2}
}

// dialCentre returns the middle of the block whose top left cell is given.
func (t *tray) dialCentre(topLeft bitboard.Cell) point {
	return t.centre(topLeft).plus(point{t.pitch / 2, t.pitch / 2})
}

func (t *tray) writeFloor(w io.Writer, fill string) {
	fmt.Fprintf(w, `<rect width="%d" height="%d" rx="%d" fill="%s"/>`, t.size().x, t.size().y, t.side/5, fill)
}

// writeShape draws a tile's outline around a point, with the given attributes.
func (t *tray) writeShape(w io.Writer, at point, attributes string) {
	corner := t.side / 7
	if t.dials {
		corner = t.side / 2
	}
	fmt.Fprintf(w, `<rect x="%d" y="%d" width="%[3]d" height="%[3]d" rx="%d" %s/>`, at.x-t.side/2, at.y-t.side/2, t.side, corner, attributes)
}

// writeTile draws a tile around the origin.
func (t *tray) writeTile(w io.Writer, tile uint8) {
	font := t.side * 5 / 9
	t.writeShape(w, point{}, `fill="`+t.colourOf(tile).hex()+`"`)
	fmt.Fprintf(w, `<text y="%d" font-size="%d" font-weight="bold">%d</text>`, font*3/8, font, tile)
}
