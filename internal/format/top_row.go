package format

import "example.com/fastsolve/internal/bitboard"

// A line such as "1 2 3 0" is a 2x2 board, or the top row of a wider one. This file tells which.

// isWholeBoard tells a BOARD from a top row.
func (p *Parser) isWholeBoard(expected bitboard.Shape) bool {
	t := &p.tokens
	count := len(t.words)
	switch {
	case t.isNoRow():
		return true
	case t.unclosed() || count <= int(expected.Width) || !t.looksWhole():
		return false
	case expected.Width != 0:
		return true
	case count <= maxSmallBoard && !p.format.headings && !t.wrapped:
		return false // among rows, it is more likely a 4x4 board that is cut short
	}
	here, first := p.bookmark(), p.tokens.topRow()
	defer p.returnTo(here)
	switch {
	case !p.nextLine():
		return true
	case first.continuesIn(t):
		return false
	case count > maxSmallBoard:
		return len(t.words) != count || t.looksWhole()
	}
	return first.has(0) || t.looksWhole() || p.isHeading()
}

// isNoRow reports whether the line can only be meant as a whole BOARD.
func (t *tokens) isNoRow() bool {
	return t.colon || len(t.words) == 1 && len(t.words[0]) >= bitboard.GridCells || !t.unclosed() && (t.rows() > 1 || len(t.words) > bitboard.MaxSide)
}

// maxSmallBoard is the most words of a 2x2 board on one line, with an index.
const maxSmallBoard = 5

// looksWhole reports whether the line is a BOARD, perhaps a faulty one, if it is not the top row
// of a wide board.
func (t *tokens) looksWhole() bool {
	words, highest, strays := t.words, bitboard.GridCells, 1
	switch count := len(words); {
	case t.isNoRow():
		return true
	case t.unclosed():
		return false
	case count == 3 && t.hasEmpty():
		highest, strays = 3, 0
	case count == 4 && !t.hasEmpty() || count == maxSmallBoard:
		words, highest, strays = words[count-4:], 4, 0
	case count == 4:
		words, highest, strays = words[1:], 4, 0
	case count < bitboard.GridCells-1:
		return false
	}
	for _, word := range words {
		if n, ok := tile(word); !ok && !isWildCard(word) || n > highest {
			strays--
		}
	}
	return strays >= 0
}

// topRow is what may be the first row of a board.
type topRow struct {
	tileSet
	width    int
	hasEmpty bool // so it may be one wider
}

func (t *tokens) topRow() topRow {
	set := tilesOf(t.words)
	return topRow{set, t.firstRowLength(), t.hasEmpty() && !set.has(0)}
}

// continuesIn reports whether a line is another row of the same board.
func (r topRow) continuesIn(t *tokens) bool {
	r.add(t.words)
	length := t.firstRowLength()
	return !r.faulty && (length%r.width == 0 || length == r.width+1 && r.hasEmpty || length == r.width-1 && t.hasEmpty())
}
