package format

import (
	"bytes"
	"unicode"

	"example.com/fastsolve/internal/bitboard"
)

// isTitle tells a line of words above the cases from the first line of a case, even of a mistyped one.
func (p *Parser) isTitle() bool {
	if p.format.headings {
		return p.isHeading()
	}
	// Punctuation shows that "Week 3/4" is no misspelt START line.
	words := p.tokens.words
	startsSet := opensSet(words) && (len(words) >= 3 && isKeyword(words[0], "START") || !bytes.ContainsAny(p.line, `/([{|"'`))
	return !startsSet && p.isProse()
}

// isHeading reports whether the line only names what follows, in a format that has headings. It
// may hold a number or two, but no board may hide in it.
func (p *Parser) isHeading() bool {
	if !p.format.headings || isCell(p.tokens.words[0]) && isCell(p.tokens.words[len(p.tokens.words)-1]) {
		return false
	}
	numbers := 0
	for _, word := range p.tokens.words {
		if isNumeric(word) {
			numbers += 1 + len(word)/bitboard.GridCells*2
		}
	}
	return numbers < 3 && p.isProse()
}

// isProse reports whether the line is words, and not tiles of which some are mistyped.
func (p *Parser) isProse() bool {
	t := &p.tokens
	if t.link || t.tooDeep || t.wrapped {
		return false
	}
	// Dates and the like count as one number, so here only spaces and delimiters part the fields.
	fields, numbers, opensNumeric := 0, 0, false
	for field := range bytes.FieldsFuncSeq(p.line[:len(p.line)-len(t.comment)], separates) {
		if fields++; isNumeric(field) {
			numbers, opensNumeric = numbers+1, opensNumeric || fields == 1
		}
	}
	switch {
	case isCell(t.words[0]) && t.mostlyCells() || len(t.words) == 1 && (isSpelt(t.words) && isNumeric(t.words[0]) || len(t.words[0]) == toboDigits && allDigits(t.words[0])):
		return false
	case opensNumeric:
		return fields > 1 && 2*numbers <= fields
	}
	// One word before three numbers or more is a mistyped tile, as in "O 1 2 3".
	return numbers < max(3, fields-1)
}

// mostlyCells reports whether a line has the cells of a row or a board, inside its punctuation.
func (t *tokens) mostlyCells() bool {
	cells, numbers := 0, 0
	for _, word := range t.words {
		if isCell(word) {
			cells++
		}
		if isNumeric(word) || isWildCard(word) {
			numbers++
		}
	}
	if cells == len(t.words) {
		return numbers > 0 && cells-numbers <= 1 && (cells > 1 || t.hasEmpty())
	}
	return cells > 3 && cells >= len(t.words)-1
}

func separates(r rune) bool {
	return r == ',' || r == ';' || r == byteOrderMark || r == controlZ || unicode.IsSpace(r)
}

// isNumeric reports whether a word is x or _, or is made more of digits than of letters. An x
// counts as neither, since it stands for the blank and in sizes.
func isNumeric(word []byte) bool {
	balance := 0
	for _, r := range string(word) {
		if '0' <= r && r <= '9' {
			balance++
		} else if unicode.IsLetter(r) && r != 'x' && r != 'X' {
			balance--
		}
	}
	word = bytes.Trim(word, "/")
	return balance > 0 || len(word) == 1 && (word[0] == 'x' || word[0] == 'X' || word[0] == '_')
}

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

// leavesIndexColumn reports whether the line leaves room at its start for the index below it, as
// an empty cell or as the spaces of a printed frame.
func (p *Parser) leavesIndexColumn() bool {
	t := &p.tokens
	return len(t.empties) > 0 && t.empties[0].before == 0 || bytes.HasPrefix(p.line, []byte("  "))
}

// isHeader knows the header again in an input that has an index column.
func (p *Parser) isHeader() bool {
	return p.leavesIndexColumn() && p.tokens.numbersColumns() && len(p.tokens.words) == p.format.columns
}

// skipHeader passes over a data frame's header, to the line below. If the frame has an index
// column, the parser's format says so from then on.
func (p *Parser) skipHeader(isTitle bool) bool {
	t := &p.tokens
	numbered := t.numbersColumns()
	if !p.format.takesGoal() || !numbered && !isTitle {
		return false
	}
	header, here, line, columns := p.line, p.bookmark(), p.Lines, len(t.words)
	indexed, emptyFirst := p.leavesIndexColumn(), len(t.empties) > 0 && t.empties[0].before == 0
	var isHeader bool
	switch {
	case indexed && (numbered || emptyFirst && !bytes.Contains(header, []byte(" "))):
		if !p.nextLine() {
			isHeader = numbered && isSquare(columns) && bytes.HasPrefix(header, []byte(","))
		} else if isHeader = t.rows() == 1 && allDigits(t.words[0]) && !(len(t.empties) > 0 && t.empties[0].before == 0); isHeader {
			isHeader = len(t.words) == columns+1 || len(t.words) == columns && (t.hasEmpty() || bytes.HasPrefix(header, []byte(","))) && !hasBlank(t.words[1:])
		}
	case !numbered || !isBlank(t.words[0]):
	case columns < bitboard.GridCells && columns > bitboard.MinSide:
		// It may also be the top row of a board.
		indexed = false
		if p.readRows(p.leeway&^repeats, bitboard.Shape{}) != nil {
			p.returnTo(here)
			isHeader = p.nextLine() && t.firstRowLength() >= columns-1 && t.firstRowLength() <= columns && !(columns >= 4 && t.looksWhole()) &&
				p.readRows(p.leeway, bitboard.Shape{}) == nil && int(p.board.Width) == columns
		}
	case isSquare(columns) && bytes.ContainsAny(header, ",;\t"):
		p.notef(headerNote, "%s is read as a board: if it is the header of a table, remove it", Quote(header))
	}
	if p.returnTo(here); !isHeader {
		return false
	}
	p.Lines = line
	p.notef(headerNote, "skipped %s, the header of a data frame", Quote(header))
	if indexed {
		p.format = p.format.variant(func(f *Format) { f.columns = columns })
	}
	p.nextLine()
	return true
}
