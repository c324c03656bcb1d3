package format

import (
	"fmt"

	"example.com/fastsolve/internal/bitboard"
)

// continueCase goes to the next line once this one is used up. If the case ends there, the fault
// is placed at its last line, wherever the input was cut into chunks.
func (p *Parser) continueCase(missing func() string) *Error {
	last := p.Lines
	if (len(p.words) > 0 || p.nextLine()) && !isKeyword(p.words[0], "START") {
		return nil
	}
	return &Error{Line: last, Cause: "the case is cut short: " + missing()}
}

// readBoard fills p.board from the words that are left on this line and from the next lines.
// A line may hold several rows, but a row may not span lines: that would hide a short one.
func (p *Parser) readBoard(shape bitboard.Shape, name string, allowed leeway) *Error {
	board, width := &p.board, int(shape.Width)
	*board = filling{}
	board.Shape, board.leeway = shape, allowed
	for row := 1; row <= int(shape.Height); {
		// The shape shows a user what size was taken, where the text gives none.
		where := func() string { return fmt.Sprintf("row %d of the %v %s", row, shape, name) }
		missing := func() string { return where() + " is missing" }
		if err := p.continueCase(missing); err != nil {
			if board.seen[shape.Cells()] && shape != toboShape {
				err.explain(fmt.Sprintf("%d is out of range for a tile, and was read as the blank", shape.Cells()))
			}
			return err
		}
		if isKeyword(p.words[0], "END") {
			return p.errorf("the case is cut short: %s", missing())
		}
		if p.tokens.tooDeep {
			return p.errorf("%v", errTooDeep)
		}
		if !board.seen[0] {
			p.fillEmptyCell(width)
		}
		count := p.tilesLeft()
		whole := count%width == 0 && p.tokens.endsRowsEvery(width, len(p.words))
		for ; count > 0 && row <= int(shape.Height); row++ {
			if err := board.add(p.words[:min(width, count)]); err != nil {
				return p.errorf("in %s, %v", where(), err)
			}
			if !whole {
				return p.errorf("%s", p.explainRows(where(), name, count))
			}
			p.words, count = p.words[width:], count-width
		}
	}
	if err := board.finish(); err != nil {
		return p.errorf("in the %v %s, %v", shape, name, err)
	}
	return nil
}

// tilesLeft counts the words that are left on the line, before any END.
func (p *Parser) tilesLeft() int {
	if n := len(p.words); n > 1 && isKeyword(p.words[n-1], "END") {
		return n - 1
	}
	return len(p.words)
}

// fillEmptyCell makes a blank of an empty cell, if the rows on this line lack one word.
func (p *Parser) fillEmptyCell(width int) {
	t := &p.tokens
	if len(t.empties) == 0 || p.tilesLeft()%width != width-1 {
		return
	}
	used := len(t.words) - len(p.words)
	if o := t.outline(used); o.rows == 1 || o.lacking == 1 {
		from, to := t.row(o.shortRow)
		if before, ok := t.emptyIn(o.shortRow, max(from, used), to); ok && !hasBlank(p.words) {
			t.fillEmpty(o.shortRow, before)
			p.words = t.words[used:]
		}
	}
}

// explainRows says why the rest of the line is not rows of the board.
func (p *Parser) explainRows(where, name string, count int) string {
	t, width := &p.tokens, int(p.board.Width)
	var advice string
	if count%width == width-1 {
		advice = t.adviseOnBlank(!p.board.seen[0] && !hasBlank(p.words))
	}
	switch {
	case count%width == 0:
		return fmt.Sprintf("the slashes or brackets do not make rows of the %v %s", p.board.Shape, name)
	case count > 2*width:
		return fmt.Sprintf("the line has %d tiles, which do not make whole rows of the %v %s%s", count, p.board.Shape, name, advice)
	}
	return fmt.Sprintf("%s has %d tiles, not %d%s", where, count, width, advice)
}

// readToLineEnd reads a board that ends a line.
func (p *Parser) readToLineEnd(shape bitboard.Shape, allowed leeway) *Error {
	if err := p.readBoard(shape, "board", allowed); err != nil {
		return err
	}
	if len(p.words) > 0 {
		return p.errorf("the board has more than %d tiles", shape.Cells())
	}
	p.noteTobo()
	return nil
}
