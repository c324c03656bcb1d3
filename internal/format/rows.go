package format

import (
	"math"
	"slices"

	"example.com/fastsolve/internal/bitboard"
)

// rows counts the rows that slashes and brackets make of the words.
func (t *tokens) rows() int {
	if n := len(t.rowEnds); n > 0 && t.rowEnds[n-1] == len(t.words) {
		return n
	}
	return len(t.rowEnds) + 1
}

// row returns the bounds of a row's words.
func (t *tokens) row(index int) (from, to int) {
	if to = len(t.words); index < len(t.rowEnds) {
		to = t.rowEnds[index]
	}
	if index > 0 {
		from = t.rowEnds[index-1]
	}
	return from, to
}

// firstRowLength counts the words up to the first slash or closing bracket.
func (t *tokens) firstRowLength() int {
	_, to := t.row(0)
	return to
}

// unclosed reports whether the brackets promise more of a board than the words hold. The list
// around a board may stay open, since the next line may hold its next board.
func (t *tokens) unclosed() bool {
	return t.depth > 0 && (t.closings == 0 || t.closings == 1 && t.rows() > 1)
}

// emptyIn finds the place of the one empty cell among the words from to to of a row. Delimiters
// at the ends of a row are often mere padding, so they count only if there is no empty cell
// inside it, and only at one end.
func (t *tokens) emptyIn(row, from, to int) (before int, ok bool) {
	inside, first, last := -1, false, false
	for _, e := range t.empties {
		switch {
		case e.row != row || e.before < from || e.before > to:
		case e.before == from:
			first = true
		case e.before == to:
			last = true
		case inside >= 0 && inside != e.before:
			return 0, false
		default:
			inside = e.before
		}
	}
	switch {
	case inside >= 0:
		return inside, true
	case first:
		return from, !last
	}
	return to, last
}

// hasEmpty reports whether the first row has an empty cell that could be the blank.
func (t *tokens) hasEmpty() bool {
	_, ok := t.emptyIn(0, 0, t.firstRowLength())
	return ok
}

// emptyWord stands in for an empty cell that is the blank. It is known by its address.
var emptyWord = []byte("_")

// fillEmpty makes a word of the empty cell of a row.
func (t *tokens) fillEmpty(row, before int) {
	t.words = slices.Insert(t.words, before, emptyWord)
	for i := row; i < len(t.rowEnds); i++ {
		t.rowEnds[i]++
	}
	t.empties = t.empties[:0]
}

// dropFirst removes the first word and returns it. If it was a row of its own, so is that.
func (t *tokens) dropFirst() []byte {
	word, ownRow := t.words[0], t.firstRowLength() == 1 && len(t.rowEnds) > 0
	t.words = slices.Delete(t.words, 0, 1)
	if ownRow {
		t.rowEnds = slices.Delete(t.rowEnds, 0, 1)
	}
	for i := range t.rowEnds {
		t.rowEnds[i]--
	}
	t.empties = slices.DeleteFunc(t.empties, func(e emptyCell) bool { return e.before == 0 || ownRow && e.row == 0 })
	for i := range t.empties {
		if t.empties[i].before--; ownRow {
			t.empties[i].row--
		}
	}
	return word
}

// outline is the lengths of some rows.
type outline struct {
	rows, width int // the width is that of the longest
	lacking     int // words that the others lack
	shortRow    int // the last of those, as an index for row
}

// outline measures the rows without their first few words.
func (t *tokens) outline(skip int) (o outline) {
	shortest := math.MaxInt
	for row := range t.rows() {
		from, to := t.row(row)
		if length := to - max(from, skip); length > 0 {
			if o.rows, o.width = o.rows+1, max(o.width, length); length < shortest {
				shortest, o.shortRow = length, row
			}
		}
	}
	o.lacking = o.rows*o.width - (len(t.words) - skip)
	return o
}

// makesBoard reports whether the words, after the first few, are as many as a board has.
func (t *tokens) makesBoard(skip int) bool {
	if len(t.rowEnds) == 0 && len(t.words)-skip > 1 {
		return isSquare(len(t.words) - skip)
	}
	switch o := t.outline(skip); {
	case o.lacking > 0:
		return false
	case o.width == 1:
		return isSpelt(t.words[skip:])
	default:
		return o.rows > 1 || isSquare(o.width)
	}
}

// emptyMakesBoard finds an empty cell with which the words, after the first few, are as many as
// a board has. It finds none if one of them is the blank.
func (t *tokens) emptyMakesBoard(skip int) (row, before int, ok bool) {
	if len(t.empties) == 0 || hasBlank(t.words[skip:]) {
		return 0, 0, false
	}
	o := t.outline(skip)
	if o.rows == 0 || o.rows == 1 && !isSquare(o.width+1) || o.rows > 1 && o.lacking != 1 {
		return 0, 0, false
	}
	from, to := t.row(o.shortRow)
	before, ok = t.emptyIn(o.shortRow, max(from, skip), to)
	return o.shortRow, before, ok
}

func squareRoot(n int) int { return int(math.Sqrt(float64(n))) }

func isSquare(n int) bool { return squareRoot(n)*squareRoot(n) == n }

// hexCells is the size of the board that has a hexadecimal digit for each tile.
const hexCells = 16

// isSpelt reports whether the words have just a character for each cell of a 3x3 or 4x4 board.
func isSpelt(words [][]byte) bool {
	length := 0
	for _, word := range words {
		length += len(word)
	}
	return length == bitboard.GridCells || length == hexCells || len(words) == 1 && length == len("0x")+hexCells && hasPrefixFold(words[0], "0x")
}

// spellOut makes a word of each character, if every row is one word, as in "123/456/7x8". Among
// sixteen characters, it turns the letters A to F into numbers.
func (t *tokens) spellOut() {
	if rows := len(t.words); rows == t.rows() && isSpelt(t.words) {
		if len(t.words[0]) > hexCells {
			t.words[0] = t.words[0][len("0x"):]
		}
		t.rowEnds = t.rowEnds[:0]
		for _, word := range t.words[:rows] {
			for i := range word {
				t.words = append(t.words, word[i:i+1])
			}
			t.rowEnds = append(t.rowEnds, len(t.words)-rows)
		}
		t.words = t.words[:copy(t.words, t.words[rows:])]
	}
	if len(t.words) == hexCells && isSpelt(t.words) {
		for i, word := range t.words {
			if letter := (word[0] | ('a' - 'A')) - 'a'; letter < 6 {
				t.words[i] = hexTiles[2*letter:][:2]
			}
		}
	}
}

var hexTiles = []byte("101112131415")

// endsRowsEvery reports whether each slash or closing bracket among the last few words stands
// after whole rows of a width.
func (t *tokens) endsRowsEvery(width, last int) bool {
	for _, end := range t.rowEnds {
		if end -= len(t.words) - last; end > 0 && end%width != 0 && end != last {
			return false
		}
	}
	return true
}
