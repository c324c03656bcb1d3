package format

import (
	"slices"

	"example.com/fastsolve/internal/bitboard"
)

// opening is the first line of the first case, by which formats know themselves.
type opening struct {
	words [][]byte
	row   bool // it is the top row of a board, and not a whole one
	// board says that it is a BOARD, as its rows or its index show, whatever the words are.
	board bool
}

func (p *Parser) recognise() (*Format, *Error) {
	t := &p.tokens
	o := &opening{row: p.opensRows()}
	o.words = t.words
	o.board = !o.row && (t.rows() > 1 || p.format.columns > 0 || t.link) && !opensSet(o.words)
	for _, f := range formats {
		if f.recognise != nil && f.recognise(o) {
			return f, nil
		}
	}
	return nil, p.errorf("%s does not begin a case of any format: %s is neither a tile nor START", Quote(p.line), Quote(p.words[0]))
}

// opensRows tells the top row of a board from a line of the other formats.
func (p *Parser) opensRows() bool {
	t := &p.tokens
	count := len(t.words)
	_, isSize := t.rowsAndColumns()
	switch {
	case t.wrapped:
		return true
	case t.isNoRow() || opensSet(t.words) || slices.ContainsFunc(t.words, func(word []byte) bool { return len(word) > 2 && !isCell(word) }):
		return false
	case count == 1:
		return t.hasEmpty()
	case t.unclosed() || isSize:
		return true
	case p.shapeOfRows.Width != 0:
		return count <= int(p.shapeOfRows.Width) && !(count == 3 && p.shapeOfRows.Cells() == 4)
	}
	top, whole := t.topRow(), t.looksWhole()
	if whole && top.faulty {
		return false
	}
	// After any index, it is a valid board as it stands.
	valid := whole && (count >= bitboard.GridCells && tilesOf(t.words[count-bitboard.GridCells:]).highest <= bitboard.GridCells ||
		count >= 4 && tilesOf(t.words[count-4:]).whole() && count <= maxSmallBoard)

	here, starved, listed := p.bookmark(), p.starved, t.depth > 0
	defer p.returnTo(here)
	switch {
	case !p.nextLine():
		// "0 1 2 3" is a 2x2 board or a row, and only the next line tells. But whoever types a 3x3
		// board wants its answer now, and hardly any board is nine wide.
		if valid && count > maxSmallBoard && !listed {
			p.starved = starved
		}
		return !whole && (!top.faulty || count == 3)
	case top.continuesIn(t):
		return true
	case valid || t.looksWhole() || whole && count > maxSmallBoard && len(t.words) != count:
		return false
	}
	return !top.faulty || count == 3 || t.firstRowLength() == count && isCell(t.words[0])
}
