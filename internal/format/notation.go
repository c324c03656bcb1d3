package format

import (
	"errors"
	"fmt"
	"slices"

	"example.com/fastsolve/internal/bitboard"
)

// readNotation reads the line as a BOARD, into p.board. If it may have an index, that goes to
// p.index.
func (p *Parser) readNotation(allowed leeway, mayHaveIndex bool) error {
	t := &p.tokens
	switch {
	case t.tooDeep:
		return errTooDeep
	case t.listsBoards():
		return errTwoBoards
	case t.unclosed():
		return errors.New("a bracket is not closed")
	}
	if mayHaveIndex && p.index == nil && p.hasIndex(allowed) {
		p.index = t.dropFirst()
		if err := p.readTiles(allowed); err != nil {
			return p.explainIndex(err)
		}
		if isBlank(p.index) && !p.board.seen[0] && !p.board.tobo() && p.board.Numbers[p.board.Cells()-1] == 0 {
			return fmt.Errorf("either the first number is an index and %d the blank, or %[1]d is an extra number after the board: write the blank as x", p.board.Cells())
		}
		return nil
	}
	return p.readTiles(allowed)
}

var errTooDeep = fmt.Errorf("the brackets are nested more than %d deep", maxDepth)

// extraWords finds a whole board that is followed by a word or two, or by another board.
func extraWords(words [][]byte, rows int) error {
	if holdsTwoBoards(words) {
		return errTwoBoards
	}
	for cells := len(words) - 1; cells >= max(len(words)-2, bitboard.MinSide*bitboard.MinSide); cells-- {
		// Where all the words are different tiles, it is more likely that some are missing.
		square, unlikely := rows == 1 && isSquare(cells), tilesOf(words).whole()
		if tilesOf(words[:cells]).whole() && (square && cells == len(words)-1 || (square || rows > 1) && !unlikely) {
			return fmt.Errorf("the first %d tiles are a whole board, and %s after them is extra: remove it, or put # before it", cells, Quote(words[cells]))
		}
	}
	return nil
}

var errTwoBoards = errors.New("there is more than one board: give each a line of its own")

func holdsTwoBoards(words [][]byte) bool {
	for cells := bitboard.MinSide * bitboard.MinSide; cells <= min(len(words)/2, bitboard.MaxCells); cells++ {
		if tilesOf(words[:cells]).whole() && tilesOf(words[cells:2*cells]).whole() {
			return true
		}
	}
	return false
}

// readTiles is readNotation after any index.
func (p *Parser) readTiles(allowed leeway) error {
	t := &p.tokens
	if t.colon {
		if end := slices.IndexFunc(t.words, endsInColon); end >= 0 {
			return p.readGameID(t.words[:end+1], t.words[end+1:], allowed)
		}
	}
	if len(t.empties) > 0 && !t.makesBoard(0) {
		if row, before, ok := t.emptyMakesBoard(0); ok {
			t.fillEmpty(row, before)
		}
	}
	spaced := len(t.words) > t.rows()
	t.spellOut()
	width, height := t.firstRowLength(), t.rows()
	if height == 1 {
		width = squareRoot(width)
		height = width
	}
	if len(t.words) != width*height || len(t.words) == 1 || t.rows() > 1 && t.outline(0).lacking > 0 {
		return t.explainCount()
	}
	if err := p.fill(width, height, t.words, allowed); err != nil {
		return err
	}
	if spaced {
		p.noteTobo()
	}
	return nil
}

// noteTobo warns whoever may have meant 9 for the blank.
func (p *Parser) noteTobo() {
	if p.board.tobo() && !p.Notes.has(toboNote) {
		p.notef(toboNote, "the board has 1 to 9 and no blank, so it is read as Tobo: for a sliding board, write the blank as 0")
	}
}

// explainCount says why the words are not as many as a board has.
func (t *tokens) explainCount() error {
	if len(t.words) == 1 {
		if word := t.words[0]; len(word) == toboDigits && allDigits(word) {
			return fmt.Errorf("%s is a case of the format tobo, with a limit before the nine characters of its grid", Quote(word))
		}
		return fmt.Errorf("%s is not a board: without spaces, one has nine characters, or sixteen hexadecimal digits", Quote(t.words[0]))
	}
	if err := extraWords(t.words, t.rows()); err != nil {
		return err
	}
	if at := slices.IndexFunc(t.words, func(word []byte) bool { return !isTile(word) && !isWildCard(word) }); at >= 0 {
		return notATile(t.words[at])
	}
	o, advice := t.outline(0), ""
	if o.rows == 1 && isSquare(o.width+1) || o.lacking == 1 {
		advice = t.adviseOnBlank(!hasBlank(t.words))
	}
	for row := 1; row < o.rows; row++ {
		if from, to := t.row(row); to-from != t.firstRowLength() {
			return fmt.Errorf("row %d has %d tiles, but row 1 has %d%s", row+1, to-from, t.firstRowLength(), advice)
		}
	}
	if advice == "" {
		advice = ": put / between the rows of a rectangle"
	}
	return fmt.Errorf("%d tiles make no square%s", len(t.words), advice)
}

// adviseOnBlank ends the message about a row that is one word short.
func (t *tokens) adviseOnBlank(noBlank bool) string {
	switch {
	case noBlank && len(t.empties) > 0:
		return ", and it is not clear which empty cell is the blank: add the blank as 0"
	case noBlank:
		return ", and none is the blank: add the blank as 0"
	case len(t.empties) > 0:
		return ": the empty cell is not the blank, since there is another"
	}
	return ""
}

// fill makes p.board of all its words.
func (p *Parser) fill(width, height int, words [][]byte, allowed leeway) error {
	shape, err := bitboard.NewShape(width, height)
	if err != nil {
		return err
	}
	if len(words) != shape.Cells() {
		return fmt.Errorf("a %v board has %d tiles with the blank, not %d", shape, shape.Cells(), len(words))
	}
	p.board = filling{}
	p.board.Shape, p.board.leeway = shape, allowed
	if err := p.board.add(words); err != nil {
		return err
	}
	return p.board.finish()
}
