package format

import (
	"bytes"
	"fmt"
	"slices"

	"example.com/fastsolve/internal/bitboard"
)

// This file finds out where a board of several lines ends. It looks ahead only as far as it must,
// since a pipe may bring no more until the board is answered. Whatever it decides on seeing the
// next case, it also decides at the end of the text, where a chunk may be cut.

// readPosition reads a board into p.board, from the current line on: a size and its rows, a BOARD
// on one line, or rows alone. Those have the expected shape, unless that is zero. mayBeSized
// says whether a line such as "3 2" may be the size of a board that is two wide.
func (p *Parser) readPosition(allowed leeway, expected bitboard.Shape, mayBeSized bool) *Error {
	switch t := &p.tokens; {
	case t.tooDeep:
		return p.errorf("%v", errTooDeep)
	case p.isSize(allowed):
		return p.readSized(allowed)
	case (mayBeSized || expected.Width > 2) && p.isRowsAndColumns(allowed, expected):
		return p.readRowsAndColumns(allowed)
	case p.isWholeBoard(expected):
		if err := p.readNotation(allowed, true); err != nil {
			return p.errorf("%v", err)
		}
		return nil
	case len(t.words) == 1 && !t.hasEmpty():
		return p.errorf("expected a size, such as 3 or 4x3, or a row of tiles, but found %s", Quote(p.line))
	}
	return p.readRows(allowed, expected)
}

// isSize reports whether the line is a size such as 3 or 4x3.
func (p *Parser) isSize(allowed leeway) bool {
	t := &p.tokens
	if len(t.words) != 1 || len(t.words[0]) >= bitboard.GridCells {
		return false
	}
	if side, _, ok := parseSize(t.words[0]); !ok || !t.hasEmpty() || side == 1 {
		return ok && !t.hasEmpty()
	}
	// "2," is a size that a spreadsheet has padded, or a row of two with the blank in it.
	here := p.bookmark()
	defer p.returnTo(here)
	if !p.nextLine() || len(t.words) != 2 {
		return true
	}
	p.returnTo(here)
	return p.readSized(allowed) == nil
}

func (p *Parser) readSized(allowed leeway) *Error {
	size := p.words[0]
	width, height, _ := parseSize(size)
	shape, err := bitboard.NewShape(width, height)
	if err != nil {
		return p.errorf("%v", err)
	}
	p.words = nil
	fault := p.readToLineEnd(shape, allowed)
	if fault != nil && width != height && len(p.tokens.words) == height {
		fault.explain(fmt.Sprintf("%s gives the width first: try %dx%d", Quote(size), height, width))
	}
	return fault
}

// rowsAndColumns reads a line of two numbers as a size.
func (t *tokens) rowsAndColumns() (shape bitboard.Shape, ok bool) {
	if len(t.words) != 2 || t.rows() != 1 {
		return shape, false
	}
	height, _ := number(t.words[0])
	width, _ := number(t.words[1])
	return bitboard.Shape{Width: uint8(width), Height: uint8(height)}, anySides.Has(width) && anySides.Has(height)
}

// isRowsAndColumns tells a size such as "2 3" from the top row of a board that is two wide.
func (p *Parser) isRowsAndColumns(allowed leeway, expected bitboard.Shape) bool {
	t := &p.tokens
	shape, ok := t.rowsAndColumns()
	if !ok {
		return false
	}
	here := p.bookmark()
	defer p.returnTo(here)
	if !p.nextLine() {
		return false
	}
	twoWide := t.firstRowLength() == 2
	if twoWide && shape.Width != 2 && !t.hasEmpty() {
		return false
	}
	p.returnTo(here)
	sized := p.readRowsAndColumns(allowed&^repeats) == nil
	if sized && shape.Width != 2 {
		return true
	}
	if p.returnTo(here); sized {
		// The same lines may be a board and the top of another. That reading stands.
		return p.readRows(0, bitboard.Shape{}) != nil || !p.nextLine() || len(t.words) != 2 || p.readRows(0, bitboard.Shape{}) != nil
	}
	// If neither reading works, this chooses the one whose fault is told.
	return (!twoWide || shape.Width == 2) && p.readRows(allowed, expected) != nil
}

func (p *Parser) readRowsAndColumns(allowed leeway) *Error {
	size := p.line
	shape, _ := p.tokens.rowsAndColumns()
	p.words = nil
	// Several rows on a line would let a size with its numbers swapped pass for another board.
	fault := p.continueCase(func() string { return fmt.Sprintf("row 1 of the %v board is missing", shape) })
	length := p.tokens.firstRowLength()
	if fault == nil && length > int(shape.Width) && length < shape.Cells()-1 {
		fault = p.errorf("row 1 of the %v board has %d tiles, not %d", shape, length, shape.Width)
	} else if fault == nil {
		fault = p.readToLineEnd(shape, allowed)
	}
	if fault != nil {
		reading := fmt.Sprintf("%s was read as %d rows of %d columns", Quote(size), shape.Height, shape.Width)
		if length == int(shape.Height) && length != int(shape.Width) {
			reading += fmt.Sprintf(`: try "%d %d"`, shape.Width, shape.Height)
		}
		fault.explain(reading)
	}
	return fault
}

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

// readRows reads a board that has no size line.
func (p *Parser) readRows(allowed leeway, expected bitboard.Shape) *Error {
	if expected.Width != 0 {
		return p.readToLineEnd(expected, allowed)
	}
	first := bytes.TrimSpace(p.text[p.lineStart:p.at])
	width, height, whole := p.measureRows()
	if !whole && allowed&repeats != 0 {
		height = p.measureRepeatingRows(width)
	}
	shape, err := bitboard.NewShape(width, height)
	if err != nil {
		return p.errorf("%v", err)
	}
	fault := p.readToLineEnd(shape, allowed)
	if fault != nil && !whole {
		fault.explain(fmt.Sprintf("no size is given, so %s was read as its top row", Quote(first)))
	} else if fault == nil && !p.board.seen[0] && width != height && !p.board.loose && p.tokens.depth >= 0 {
		p.notef(highestNote, "the %d rows are read as a %v board, with %d as the blank", height, shape, shape.Cells())
	}
	return fault
}

// measureRows finds the size of a board by its tiles. It is square, unless fewer rows already hold
// a whole board that the next line does not continue, or only more rows do.
func (p *Parser) measureRows() (width, height int, whole bool) {
	t, here := &p.tokens, p.bookmark()
	defer p.returnTo(here)
	top := t.topRow()
	if width = top.width; top.hasEmpty {
		if p.nextLine() && t.firstRowLength() == width+1 {
			width++
		}
		p.returnTo(here)
	}
	var tiles tileSet
	inOrder := true
	for more := true; more && height < bitboard.MaxSide; more = p.nextLine() {
		p.fillEmptyCell(width)
		longer := tiles
		if longer.add(t.words); longer.faulty || len(t.words) != width*t.rows() {
			if whole && p.opensAnotherBoard(longer.faulty) {
				return width, height, true
			}
			if !longer.faulty {
				height++ // it is a row of the wrong length
			}
			return width, max(width, min(height, bitboard.MaxSide)), false
		}
		for i, word := range t.words {
			n, _ := tile(word)
			inOrder = inOrder && n == tiles.count+i+1
		}
		tiles, height = longer, height+t.rows()
		// "1 2 3" and "4 5 6" are the top of a board, and not a solved one whose blank is 6.
		closed := t.depth < 0
		whole = height >= bitboard.MinSide && (tiles.whole() || tiles.wholeFromOne() && (!inOrder || height == width || closed))
		if whole && (closed || height >= width && tiles.whole()) {
			return width, height, true
		}
	}
	if whole {
		return width, height, true
	}
	return width, max(width, height), false
}

// opensAnotherBoard tells the first line of another board from a faulty row of this one.
func (p *Parser) opensAnotherBoard(repeatsTile bool) bool {
	t := &p.tokens
	_, isSize := t.rowsAndColumns()
	return len(t.words) == 1 || p.isHeading() || repeatsTile && (isSize || t.isNoRow() || !tilesOf(t.words).faulty || slices.ContainsFunc(t.words, isWildCard))
}

// measureRepeatingRows finds the height of a board whose numbers may repeat. It is square if those
// rows hold the blank, and else ends at an empty line or at a line that is no such row.
func (p *Parser) measureRepeatingRows(width int) (height int) {
	t, here := &p.tokens, p.bookmark()
	defer p.returnTo(here)
	blank := false
	for height < bitboard.MaxSide {
		if p.fillEmptyCell(width); len(t.words) != width || !isCell(t.words[0]) {
			break
		}
		height, blank = height+1, blank || hasBlank(t.words)
		if line := p.Lines; blank && height == width || !p.nextLine() || blank && height >= bitboard.MinSide && p.Lines > line+1 {
			break
		}
	}
	if !blank || height < bitboard.MinSide {
		return width
	}
	return height
}
