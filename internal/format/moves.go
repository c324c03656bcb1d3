package format

import (
	"bytes"
	"fmt"
	"strings"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/puzzle"
)

// AppendMoves writes slides as DLRU, or in the tiles' directions with runs counted, as in U2L.
// It writes turns as AD'.
func AppendMoves(out []byte, moves []bitboard.Move, kind puzzle.Kind, tileLetters bool) []byte {
	for i := 0; i < len(moves); i++ {
		switch move, first := moves[i], i; {
		case kind == puzzle.Tobo:
			if out = append(out, 'A'+byte(move.Dial())); !move.Clockwise() {
				out = append(out, '\'')
			}
		case tileLetters:
			for i+1 < len(moves) && moves[i+1] == move {
				i++
			}
			if out = append(out, bitboard.SlideLetters[move.Opposite()]); i > first {
				out = appendInt(out, int64(i-first+1))
			}
		default:
			out = append(out, bitboard.SlideLetters[move])
		}
	}
	return out
}

// ParseMoves reads what AppendMoves writes, in either case.
func ParseMoves(text []byte, kind puzzle.Kind, tileLetters bool) (moves []bitboard.Move, err error) {
	alphabet, tobo := bitboard.SlideLetters, kind == puzzle.Tobo
	if tobo {
		alphabet = "ABCD"
	}
	for rest := bytes.ToUpper(text); len(rest) > 0; {
		letter := strings.IndexByte(alphabet, rest[0])
		if letter < 0 {
			return nil, fmt.Errorf("%s does not begin with a move: the letters are %s", Quote(rest), alphabet)
		}
		move, count := bitboard.Move(letter), 1
		switch rest = rest[1:]; {
		case tobo && bytes.HasPrefix(rest, []byte("'")):
			move, rest = 2*move+1, rest[1:]
		case tobo:
			move *= 2
		case tileLetters && len(rest) > 0 && '1' <= rest[0] && rest[0] <= '9':
			move, count, rest = move.Opposite(), int(rest[0]-'0'), rest[1:]
		case tileLetters:
			move = move.Opposite()
		}
		for range count {
			moves = append(moves, move)
		}
	}
	return moves, nil
}
