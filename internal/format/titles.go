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
	startsSet := opensSet(words) && (len(words) >= 3 && isKeyword(words[0], "START") && allDigits(words[2]) && len(p.tokens.rowEnds) == 0 || !bytes.ContainsAny(p.line, `/([{|"'`))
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
