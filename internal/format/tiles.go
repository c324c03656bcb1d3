package format

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/puzzle"
)

// tile reads the number of a tile, which is 0 for the blank.
func tile(word []byte) (int, bool) {
	if len(word) == 1 && word[0]-'0' <= 9 {
		return int(word[0] - '0'), true
	}
	return otherTile(word)
}

func otherTile(word []byte) (int, bool) {
	if n, ok := number(word); ok || len(word) == 0 {
		return n, ok
	}
	switch word[0] {
	case 'x', 'X', '_', '.', '*':
		// Beside tiles of two digits, people double it.
		return 0, len(word) == 1 || len(word) == 2 && word[0] == word[1]
	case 'n', 'N':
		// This is what Python, JSON and R write for an empty cell.
		return 0, isKeyword(word, "None") || isKeyword(word, "null") || isKeyword(word, "NaN") || isKeyword(word, "NA")
	}
	// A column of a data frame turns to floats, such as 5.0, once it has an empty cell.
	if point := bytes.IndexAny(word, ".eE"); 0 < point && point <= 3 && point < len(word)-1 && len(word) <= 32 && allDigits(word[:point]) {
		if f, err := strconv.ParseFloat(string(word), 64); err == nil && f == math.Trunc(f) && f <= bitboard.MaxCells {
			return int(f), true
		}
	}
	return 0, false
}

func isTile(word []byte) bool {
	_, ok := tile(word)
	return ok
}

func isBlank(word []byte) bool {
	n, ok := tile(word)
	return ok && n == 0
}

func hasBlank(words [][]byte) bool { return slices.ContainsFunc(words, isBlank) }

func isWildCard(word []byte) bool { return len(word) == 1 && word[0] == '?' }

// tileSet is the tiles of some words, which shows where a board ends.
type tileSet struct {
	seen           [2]uint64
	count, highest int
	faulty         bool // a word was repeated, or no tile of any board
}

func tilesOf(words [][]byte) (s tileSet) {
	s.add(words)
	return s
}

func (s *tileSet) add(words [][]byte) {
	for _, word := range words {
		n, ok := tile(word)
		if s.count++; !ok || n > bitboard.MaxCells || s.has(n) {
			s.faulty = true
			continue
		}
		s.seen[n/64] |= 1 << (n % 64)
		s.highest = max(s.highest, n)
	}
}

func (s tileSet) has(n int) bool { return s.seen[n/64]>>(n%64)&1 != 0 }

// whole reports whether the tiles are those of a board, with its blank.
func (s tileSet) whole() bool { return !s.faulty && s.has(0) && s.highest == s.count-1 }

// wholeFromOne reports whether the tiles run from 1 without a gap. They are a Tobo grid, a board
// whose highest number is its blank, or a board whose blank is left out.
func (s tileSet) wholeFromOne() bool { return !s.faulty && !s.has(0) && s.highest == s.count }

// leeway is what a board may hold beside each tile once and the blank.
type leeway uint8

const (
	highestAsBlank leeway = 1 << iota // on any shape but 3x3
	toboGrids                         // 3x3 with 1 to 9
	repeats
	wildCards
)

// filling is a layout that is being read. Once it is full and finished, it is valid.
type filling struct {
	bitboard.Layout
	leeway leeway
	count  int
	seen   [bitboard.MaxCells + 1]bool
	loose  bool // it has a repeat or a wild card
	empty  bool // an empty cell is its blank
}

var toboShape = bitboard.Square(3)

func (f *filling) add(words [][]byte) error {
	cells := f.Cells()
	for _, word := range words {
		n, ok := tile(word)
		if !ok || n == 0 || n >= cells || f.seen[n] {
			var err error
			if n, err = f.unusual(word); err != nil {
				return err
			}
		}
		if n != bitboard.AnyTile {
			f.seen[n] = true
		}
		f.Numbers[f.count] = uint8(n)
		f.count++
	}
	return nil
}

// unusual judges any word but a tile that comes for the first time.
func (f *filling) unusual(word []byte) (int, error) {
	n, ok := tile(word)
	cells, highest := f.Cells(), highestAsBlank
	if f.Shape == toboShape {
		highest = toboGrids
	}
	f.empty = f.empty || ok && &word[0] == &emptyWord[0]
	switch {
	case isWildCard(word) && f.leeway&wildCards != 0:
		f.loose = true
		return bitboard.AnyTile, nil
	case !ok && !allDigits(word):
		return 0, notATile(word)
	case !ok || n > cells || n == cells && (f.leeway&highest == 0 || f.seen[0]):
		return 0, f.outOfRange(word)
	case n == 0 && f.seen[cells]:
		return 0, f.outOfRange(appendInt(nil, int32(cells)))
	case n == 0 && f.seen[0] && f.empty:
		return 0, errors.New("there is a blank and also an empty cell")
	case n == 0 && f.seen[0]:
		return 0, errors.New("the blank is repeated")
	case f.seen[n] && (f.leeway&repeats == 0 || n == cells):
		return 0, fmt.Errorf("tile %d is repeated", n)
	}
	f.loose = f.loose || f.seen[n]
	return n, nil
}

func notATile(word []byte) error {
	switch string(word) {
	case "?":
		return errors.New(`"?" is not a tile: it stands for any tile, but only in a goal`)
	case "-", "-1", "O", "o", "B", "b":
		return fmt.Errorf("%s is not a tile: the blank is 0, x, _, . or *", Quote(word))
	}
	return fmt.Errorf("%s is not a tile", Quote(word))
}

func (f *filling) outOfRange(word []byte) error {
	return fmt.Errorf("tile %s is out of range: a %v board has 1 to %d and a blank", Quote(word), f.Shape, f.Cells()-1)
}

// tobo reports whether a finished layout is a Tobo grid.
func (f *filling) tobo() bool { return f.Shape == toboShape && f.seen[bitboard.GridCells] }

// grid returns the layout as a Tobo grid.
func (f *filling) grid() bitboard.Grid {
	var digits [bitboard.GridCells]byte
	for cell := range digits {
		digits[cell] = '0' + f.Numbers[cell]
	}
	return bitboard.NewGrid(digits[:])
}

// finish settles what the blank of a full layout is.
func (f *filling) finish() error {
	switch cells := f.Cells(); {
	case f.seen[0]:
	case f.tobo() && f.loose:
		return f.outOfRange([]byte("9"))
	case f.tobo():
	case f.seen[cells]:
		f.Numbers[slices.Index(f.Tiles(), uint8(cells))] = 0
	case !slices.Contains(f.Tiles(), bitboard.AnyTile):
		return errors.New("there is no blank: write it as 0")
	}
	return nil
}

// position returns a finished layout.
func (f *filling) position() puzzle.Position {
	if f.tobo() {
		return puzzle.Position{Kind: puzzle.Tobo, Grid: f.grid()}
	}
	return puzzle.Position{Layout: f.Layout}
}
