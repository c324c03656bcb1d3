package format

import (
	"fmt"
	"slices"

	"example.com/fastsolve/internal/bitboard"
)

// readRows reads a board that has no size line.
func (p *Parser) readRows(allowed leeway, expected bitboard.Shape) *Error {
	if expected.Width != 0 {
		return p.readToLineEnd(expected, allowed)
	}
	first, wrapped := p.line, p.tokens.wrapped
	width, height, whole := p.measureRows()
	if !whole && allowed&repeats != 0 {
		height = p.measureRepeatingRows(width)
	}
	shape, err := bitboard.NewShape(width, height)
	if err != nil {
		return p.errorf("%v", err)
	}
	fault := p.readToLineEnd(shape, allowed)
	if fault != nil && !whole && !wrapped {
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
