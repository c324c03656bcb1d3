package format

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/puzzle"
)

// ParsePosition reads any BOARD notation.
func ParsePosition(text []byte) (puzzle.Position, error) {
	position, err := parsePosition(text)
	if err != nil {
		err = fmt.Errorf(`%w (a board looks like "1 2 3/4 5 6/7 0 8", or "413569728" for Tobo)`, err)
	}
	return position, err
}

func parsePosition(text []byte) (puzzle.Position, error) {
	var lines [][]byte
	for line := range bytes.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line, _, _ = bytes.Cut(line, []byte("#"))
		lines = append(lines, line)
	}
	if bytes.ContainsRune(text, ':') {
		if parameters, tiles, ok := bytes.Cut(bytes.Join(lines, []byte(" ")), []byte(":")); ok {
			return parseGameID(parameters, tiles)
		}
	}
	var rows [][][]byte
	for _, line := range lines {
		for row := range bytes.SplitSeq(line, []byte("/")) {
			if words := appendWords(nil, row); len(words) > 0 {
				rows = append(rows, words)
			}
		}
	}
	if len(rows) == 0 {
		return puzzle.Position{}, errors.New("the board is empty")
	}
	words := slices.Concat(rows...)
	if len(words) == len(rows) && len(bytes.Join(words, nil)) == bitboard.GridCells {
		for i, word := range words { // nine characters, each a tile
			rows[i] = bytes.Split(word, nil)
		}
		words = slices.Concat(rows...)
	}
	if len(rows) == 1 {
		return parseSquare(words)
	}
	for i, row := range rows {
		if len(row) != len(rows[0]) {
			return puzzle.Position{}, fmt.Errorf("row %d has %d tiles, but row 1 has %d", i+1, len(row), len(rows[0]))
		}
	}
	if len(rows) == len(rows[0]) {
		return parseSquare(words)
	}
	return parseTiles(len(rows[0]), len(rows), words)
}

func squareRoot(n int) (side int, exact bool) {
	side = int(math.Sqrt(float64(n)))
	return side, side*side == n
}

func parseSquare(words [][]byte) (puzzle.Position, error) {
	side, exact := squareRoot(len(words))
	switch digits := bytes.Join(words, nil); {
	case len(words) == 1:
		return puzzle.Position{}, fmt.Errorf("%s is not a board: without spaces, one has nine characters", Quote(words[0]))
	case !exact:
		for _, word := range words {
			if _, ok := tile(word); !ok {
				return puzzle.Position{}, fmt.Errorf("%s is not a tile", Quote(word))
			}
		}
		return puzzle.Position{}, fmt.Errorf("%d tiles make no square: put / between the rows of a rectangle", len(words))
	case side == 3 && len(digits) == bitboard.GridCells && len(bytes.Trim(digits, "123456789")) == 0:
		return parseGrid(words)
	}
	return parseTiles(side, side, words)
}

func parseTiles(width, height int, words [][]byte) (puzzle.Position, error) {
	shape, err := bitboard.NewShape(width, height)
	if err != nil {
		return puzzle.Position{}, err
	}
	if len(words) != shape.Cells() {
		return puzzle.Position{}, fmt.Errorf("a %v board has %d tiles with the blank, not %d", shape, shape.Cells(), len(words))
	}
	board := filling{Layout: bitboard.Layout{Shape: shape}}
	err = board.add(words)
	return puzzle.Position{Layout: board.Layout}, err
}

func parseGrid(words [][]byte) (puzzle.Position, error) {
	var digits []byte
	for _, word := range words {
		n, ok := number(word)
		if !ok || n < 1 || n > bitboard.GridCells {
			return puzzle.Position{}, fmt.Errorf("%s is not a Tobo digit, 1 to 9", Quote(word))
		}
		if slices.Contains(digits, '0'+byte(n)) {
			return puzzle.Position{}, fmt.Errorf("%d is repeated, and there is no blank", n)
		}
		digits = append(digits, '0'+byte(n))
	}
	if len(digits) != bitboard.GridCells {
		return puzzle.Position{}, fmt.Errorf("a Tobo grid has 9 digits, not %d", len(digits))
	}
	return puzzle.Position{Kind: puzzle.Tobo, Grid: bitboard.NewGrid(digits)}, nil
}

// parseGameID reads the IDs of Simon Tatham's Fifteen and Twiddle.
func parseGameID(parameters, tiles []byte) (puzzle.Position, error) {
	name, words := strings.ToLower(string(bytes.TrimFunc(parameters, separates))), appendWords(nil, tiles)
	if name == "3x3n2" {
		return parseGrid(words)
	}
	if size, variant, ok := strings.Cut(name, "n"); ok && variant != "" && isSize(size) {
		return puzzle.Position{}, fmt.Errorf("the Twiddle variant %s is not supported, only 3x3n2", Quote([]byte(name)))
	}
	width, height, ok := ParseSize(name)
	if !ok {
		return puzzle.Position{}, fmt.Errorf("%s is not the size in a game ID, such as 4x4", Quote(parameters))
	}
	return parseTiles(width, height, words)
}

// ParseSize reads WxH, or the side of a square.
func ParseSize(text string) (width, height int, ok bool) {
	w, h, both := strings.Cut(strings.ToLower(text), "x")
	if !both {
		h = w
	}
	width, widthOK := number([]byte(w))
	height, heightOK := number([]byte(h))
	return width, height, widthOK && heightOK
}

func isSize(text string) bool {
	_, _, ok := ParseSize(text)
	return ok
}
