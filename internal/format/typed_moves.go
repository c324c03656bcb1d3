package format

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/puzzle"
)

// ReadMoves reads typed moves from a start of either puzzle. Under the multi-tile metric, successive
// slides in one direction are one move, however they were typed.
func ReadMoves(text string, start *puzzle.Position, style Style) ([]bitboard.Move, error) {
	if start.Kind == puzzle.Tobo {
		return readTurns(text)
	}
	slides, err := readSlides(text, &start.Layout, style.TileLetters)
	if style.Metric == puzzle.Multi {
		return bitboard.Runs(slides), err
	}
	return slides, err
}

// HoldsNoMove reports whether a text has only separators and comments.
func HoldsNoMove(text string) bool { return skipToMove(text) == "" }

// readSlides reads moves as a person types them, such as "R2 d, L" or "right down", and checks
// that each stays on the board. It returns one move for each tile that slides. With tileLetters,
// a letter names the direction of the tile and not of the blank.
func readSlides(text string, start *bitboard.Layout, tileLetters bool) ([]bitboard.Move, error) {
	var moves []bitboard.Move
	blank := start.Blank()
	err := eachTypedMove(text, &slideNotation, func(typed typedMove) error {
		move := bitboard.Move(typed.letter)
		if tileLetters {
			move = move.Opposite()
		}
		for room := range typed.count {
			next, ok := start.Neighbour(blank, move)
			if !ok {
				return fmt.Errorf("is illegal: %s", describeWall(typed.letter, room, tileLetters))
			}
			blank, moves = next, append(moves, move)
		}
		return nil
	})
	return moves, err
}

// readTurns reads Tobo's moves as a person types them, such as "A2 d', B". It returns one move for
// each quarter turn.
func readTurns(text string) ([]bitboard.Move, error) {
	var moves []bitboard.Move
	err := eachTypedMove(text, &turnNotation, func(typed typedMove) error {
		if typed.count > mostTypedTurns {
			return fmt.Errorf("turns too often: a count is at most %d", mostTypedTurns)
		}
		move := bitboard.Move(2 * typed.letter)
		if typed.primed {
			move = move.Unturn()
		}
		for range typed.count {
			moves = append(moves, move)
		}
		return nil
	})
	return moves, err
}

// mostTypedTurns keeps a short text from standing for a huge number of moves.
const mostTypedTurns = 9

// moveNotation is the way in which the moves of one puzzle are typed.
type moveNotation struct {
	names  [4]string // in the order of the moves; the first letter alone will do
	primes string    // the marks that reverse a move
	hint   string
}

var (
	slideNotation = moveNotation{
		names: [...]string{bitboard.Down: "down", bitboard.Left: "left", bitboard.Right: "right", bitboard.Up: "up"},
		hint:  "a move is D, L, R or U, and a count follows it directly, as in R2",
	}
	turnNotation = moveNotation{
		names:  [...]string{"a", "b", "c", "d"},
		primes: "'’′", // editors and web pages turn an apostrophe into the other two
		hint:   "a move of Tobo is A, B, C or D, and a count or ' follows it directly, as in A2 or A'",
	}
)

// typedMove is one letter, with what follows it.
type typedMove struct {
	letter int // an index into the notation's names
	count  int
	primed bool
}

// eachTypedMove hands each move of a text to take. An error names the move by its position.
func eachTypedMove(text string, notation *moveNotation, take func(typedMove) error) error {
	rest := text
	for position := 1; ; position++ {
		if rest = skipToMove(rest); rest == "" {
			return nil
		}
		typed, after, err := notation.cut(rest)
		if err == nil {
			err = take(typed)
		}
		if err != nil {
			return fmt.Errorf("move %d, %s, %w", position, Quote([]byte(rest[:len(rest)-len(after)])), err)
		}
		rest = after
	}
}

// skipToMove drops separators, and comments from # to the end of a line.
func skipToMove(text string) string {
	for {
		text = strings.TrimLeftFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;\uFEFF", r) })
		if !strings.HasPrefix(text, "#") {
			return text
		}
		text = strings.TrimLeftFunc(text, func(r rune) bool { return r != '\n' && r != '\r' })
	}
}

// cut reads the move that a text begins with, and returns what follows it, even after an error.
func (n *moveNotation) cut(text string) (typed typedMove, rest string, err error) {
	typed.letter, rest = n.cutName(text)
	if typed.letter < 0 {
		return typed, rest, fmt.Errorf("is unknown: %s", n.hint)
	}
	rest, typed.primed = n.cutPrime(rest)
	afterCount := strings.TrimLeft(rest, "0123456789")
	typed.count = 1
	if digits := rest[:len(rest)-len(afterCount)]; digits != "" {
		// A count that overflows comes back as the largest int, which is refused like any large one.
		if typed.count, _ = strconv.Atoi(digits); typed.count == 0 {
			return typed, afterCount, fmt.Errorf("has a count of 0: %s", n.hint)
		}
	}
	if rest = afterCount; !typed.primed {
		rest, typed.primed = n.cutPrime(rest)
	}
	return typed, rest, nil
}

// cutName returns -1 for a character that begins no name.
func (n *moveNotation) cutName(text string) (letter int, rest string) {
	for letter, name := range n.names {
		for _, spelling := range [...]string{name, name[:1]} {
			if len(text) >= len(spelling) && strings.EqualFold(text[:len(spelling)], spelling) {
				return letter, text[len(spelling):]
			}
		}
	}
	_, size := utf8.DecodeRuneInString(text)
	return -1, text[size:]
}

func (n *moveNotation) cutPrime(text string) (rest string, found bool) {
	if r, size := utf8.DecodeRuneInString(text); strings.ContainsRune(n.primes, r) {
		return text[size:], true
	}
	return text, false
}

// describeWall says why a move stops after room slides.
func describeWall(letter, room int, tileLetters bool) string {
	direction := slideNotation.names[letter]
	switch {
	case tileLetters && room == 0:
		return "no tile can move " + direction
	case tileLetters:
		return fmt.Sprintf("only %d can move %s", room, direction)
	case room == 0:
		return "the blank cannot move " + direction
	}
	return fmt.Sprintf("the blank can move only %d %s", room, direction)
}
