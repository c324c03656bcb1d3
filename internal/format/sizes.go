package format

import (
	"fmt"

	"example.com/fastsolve/internal/bitboard"
)

// readPosition reads a board into p.board, from the current line on: a size and its rows, a BOARD
// on one line, or rows alone. Those have the expected shape, unless that is zero. mayBeSized
// says whether a line such as "3 2" may be the size of a board that is two wide.
//
// It looks ahead only as far as it must, since a pipe may bring no more until the board is
// answered. Whatever it decides on seeing the next case, it must also decide at the end of the
// text, where a chunk may be cut.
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
	if p.returnTo(here); p.readSized(allowed) != nil {
		return false
	}
	p.returnTo(here)
	return !p.readsAsTwoNarrowBoards(allowed &^ repeats)
}

// readsAsTwoNarrowBoards settles a line that may be the size of a board that is two wide, or its
// top row. As a row, it leaves that board's last rows over, which must then open another.
func (p *Parser) readsAsTwoNarrowBoards(allowed leeway) bool {
	return p.readRows(allowed, bitboard.Shape{}) == nil && p.nextLine() && len(p.words) <= 2 && p.readRows(allowed, bitboard.Shape{}) == nil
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
		return !p.readsAsTwoNarrowBoards(0)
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
