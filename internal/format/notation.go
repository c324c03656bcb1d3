package format

import (
	"bytes"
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

// readGameID reads the IDs of Simon Tatham's Fifteen and Twiddle.
func (p *Parser) readGameID(head, words [][]byte, allowed leeway) error {
	parameters := bytes.TrimSuffix(head[0], colonWord)
	if len(head) > 2 || len(head) == 2 && len(head[1]) > 1 {
		parameters = bytes.TrimSuffix(bytes.Join(head, []byte(" ")), colonWord)
	}
	sizeEnd := bytes.IndexAny(parameters, "nN")
	if sizeEnd < 0 {
		if width, height, ok := parseSize(parameters); ok {
			return p.fill(width, height, words, allowed&^toboGrids)
		}
	} else if width, height, ok := parseSize(parameters[:sizeEnd]); ok && sizeEnd+1 < len(parameters) {
		// An m and a number say how often the game shuffles, which does not change its rules.
		shuffles := parameters[min(sizeEnd+len("n2"), len(parameters)):]
		if width != 3 || height != 3 || parameters[sizeEnd+1] != '2' || len(shuffles) > 0 && !(hasPrefixFold(shuffles, "m") && allDigits(shuffles[1:])) {
			return fmt.Errorf("the Twiddle variant %s is not supported, only 3x3n2", Quote(bytes.ToLower(parameters)))
		}
		return p.readTwiddle(words)
	}
	return fmt.Errorf("%s is not the size in a game ID, such as 4x4", Quote(parameters))
}

func (p *Parser) readTwiddle(words [][]byte) error {
	for _, word := range words {
		if n, ok := number(word); !ok || n < 1 || n > bitboard.GridCells {
			return fmt.Errorf("%s is not a Tobo digit, 1 to 9", Quote(word))
		}
	}
	if len(words) != bitboard.GridCells {
		return fmt.Errorf("a Tobo grid has 9 digits, not %d", len(words))
	}
	return p.fill(3, 3, words, toboGrids)
}

// ParseSize reads WxH, or the side of a square.
func ParseSize(text string) (width, height int, ok bool) { return parseSize([]byte(text)) }

func parseSize(text []byte) (width, height int, ok bool) {
	w, h := text, text
	if at := bytes.IndexAny(text, "xX×"); at >= 0 {
		_, size := classify(text[at:])
		w, h = text[:at], text[at+size:]
	}
	width, widthOK := number(w)
	height, heightOK := number(h)
	return width, height, widthOK && heightOK
}
