package format

import (
	"bytes"
	"fmt"
	"slices"

	"example.com/fastsolve/internal/bitboard"
)

// hasIndex reports whether the first word is a number that the board has no place for.
func (p *Parser) hasIndex(allowed leeway) bool {
	t := &p.tokens
	if len(t.words) < 2 || t.words[0][0]-'0' > 9 {
		return false
	}
	first, fits := t.words[0], t.makesBoard(0)
	if fits && len(t.empties) == 0 && len(first) == 1 && !t.colon {
		return false
	}
	switch digits := bytes.TrimRight(first, ".:"); {
	case !allDigits(digits):
		return false
	case endsInColon(first): // "3:" is also how a game ID gives the side
		side, _ := number(digits)
		return side > bitboard.MaxSide || side*side != len(t.words)-1 || t.rows() > 1 && t.rows() != side
	case t.colon:
		return string(t.words[1]) != ":"
	case len(digits) < len(first):
		return !fits || len(t.words) > t.rows()
	case fits:
		return allowed&repeats == 0 && p.emptyCellFollowsIndex()
	}
	if _, _, ok := t.emptyMakesBoard(0); ok {
		return false
	}
	// "5 1 3/2 4" lacks its blank, and is not the index 5 before a 2x2 board whose blank is 4.
	if t.rows() == 2 && t.firstRowLength() > 1 && !hasBlank(t.words[1:]) {
		_, _, ok := t.emptyMakesBoard(1)
		return ok
	}
	_, _, ok := t.emptyMakesBoard(1)
	return ok || t.makesBoard(1) || len(t.words) == 2 && len(t.words[1]) > 2
}

// emptyCellFollowsIndex decides a line that has as many words as a board, and also an empty cell.
// If the first word is an index, the empty cell is the blank.
func (p *Parser) emptyCellFollowsIndex() bool {
	t := &p.tokens
	_, before, ok := t.emptyMakesBoard(1)
	if !ok || !tilesOf(t.words[1:]).wholeFromOne() {
		return false
	}
	if first, _ := tile(t.words[0]); first != 0 && first != len(t.words) || !isTile(t.words[0]) {
		return true
	}
	// Both readings are boards. Lines often end in a delimiter, but seldom double just one.
	switch {
	case len(t.empties) > 1:
	case before < t.firstRowLength():
		p.notef(emptyCellNote, "the empty cell is read as the blank, and %s before the board as an index", t.words[0])
		return true
	case t.rows() == 1:
		p.notef(emptyCellNote, "the empty cell at the end is ignored, and %s is read as the first cell: if that is an index, write the blank as x", t.words[0])
	}
	return false
}

// explainIndex adds to a fault of a board whose first word was taken for an index.
func (p *Parser) explainIndex(err error) error {
	if extra := extraWords(slices.Concat([][]byte{p.index}, p.tokens.words), p.tokens.rows()); extra != nil {
		return extra
	}
	return fmt.Errorf("after the index %s, %w", Quote(p.index), err)
}
