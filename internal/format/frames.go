package format

import (
	"bytes"

	"example.com/fastsolve/internal/bitboard"
)

// This file knows the header of a data frame, which pandas and R write above the boards:
//
//	,0,1,2,3        0,1,2       "","V1","V2"
//	0,1,0,3,2       2,3,6       "1",1,0
//	1,1,2,3,0       1,0,5       "2",3,2
//	                4,7,8

// skipHeader passes over a header, to the line below. If the frame has an index column, the
// parser's format says so from then on.
func (p *Parser) skipHeader(isTitle bool) bool {
	t := &p.tokens
	numbered := t.numbersColumns()
	if f := p.format; !f.Moves || f.Counted || f.headings || !numbered && !isTitle {
		return false
	}
	header, here, columns := p.line, p.bookmark(), len(t.words)
	indexed := p.leavesIndexColumn() && (numbered || t.opensEmpty() && !bytes.Contains(header, []byte(" "))) && p.headsIndexedLines()
	p.returnTo(here)
	isHeader := indexed || numbered && isBlank(t.words[0]) && p.headsRows()
	if p.returnTo(here); !isHeader {
		if numbered && isBlank(t.words[0]) && columns >= bitboard.GridCells && isSquare(columns) && bytes.ContainsAny(header, ",;\t") {
			p.notef(headerNote, "%s is read as a board: if it is the header of a table, remove it", Quote(header))
		}
		return false
	}
	p.notef(headerNote, "skipped %s, the header of a data frame", Quote(header))
	if indexed {
		p.format = p.format.variant(func(f *Format) { f.columns = columns })
	}
	p.nextLine()
	return true
}

// headsIndexedLines reports whether the next line has an index and then a cell below each word of
// this one.
func (p *Parser) headsIndexedLines() bool {
	t := &p.tokens
	top, columns, delimited := t.topRow(), len(t.words), t.opensEmpty()
	if !top.faulty && top.hasEmpty && columns > 3 && isSquare(columns+1) {
		return false // ",1,2,3,4,5,6,7,8" is a board whose blank is first
	}
	lone := !top.faulty && isSquare(columns) && p.line[0] == ',' && len(t.empties) == 1 && bytes.Count(p.line, []byte(",")) == columns
	if !p.nextLine() {
		return lone
	}
	if t.rows() > 1 || !allDigits(t.words[0]) || p.leavesIndexColumn() || top.continuesIn(t) {
		return false
	}
	return len(t.words) == columns+1 || len(t.words) == columns && delimited && t.hasEmpty() && !hasBlank(t.words[1:])
}

// headsRows reports whether the line is not the top row of a board, and the lines below it are a
// board as wide. A line that is a whole board could be either, and stays a board.
func (p *Parser) headsRows() bool {
	t := &p.tokens
	here, columns := p.bookmark(), len(t.words)
	if columns <= bitboard.MinSide || columns >= bitboard.GridCells || p.readRows(p.leeway, p.shapeOfRows) == nil {
		return false
	}
	p.returnTo(here)
	return p.nextLine() && !(columns >= 4 && t.looksWhole()) && p.readRows(p.leeway, p.shapeOfRows) == nil && int(p.board.Width) == columns
}

// repeatsHeader knows the header again, where frames that have an index column were joined.
func (p *Parser) repeatsHeader() bool {
	return len(p.tokens.words) == p.format.columns && p.leavesIndexColumn() && p.tokens.numbersColumns()
}

// leavesIndexColumn reports whether the line leaves room at its start for an index below it, as
// an empty cell or as the spaces of a printed frame.
func (p *Parser) leavesIndexColumn() bool {
	return p.tokens.opensEmpty() || bytes.HasPrefix(p.line, []byte("  ")) && !bytes.ContainsAny(p.line, ",;|\t")
}

func (t *tokens) opensEmpty() bool { return len(t.empties) > 0 && t.empties[0].before == 0 }

// numbersColumns reports whether the words count up from 0 or 1, as a data frame names its columns.
func (t *tokens) numbersColumns() bool {
	first, ok := number(t.words[0])
	if !ok || first > 1 || len(t.words) < bitboard.MinSide || len(t.rowEnds) > 0 {
		return false
	}
	for i, word := range t.words {
		if n, ok := number(word); !ok || n != first+i {
			return false
		}
	}
	return true
}
