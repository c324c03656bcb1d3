package format

import (
	"bytes"
	"fmt"
	"strings"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/puzzle"
)

// AppendMoves writes slides as DLRU, or in the tiles' directions with runs counted, as in U2L.
// A multi-tile move has its count either way. It writes turns as AD'.
func AppendMoves(out []byte, moves []bitboard.Move, kind puzzle.Kind, tileLetters bool) []byte {
	if kind == puzzle.Tobo {
		return appendTurns(out, moves)
	}
	if tileLetters {
		moves = bitboard.Runs(moves)
	}
	for _, move := range moves {
		if tileLetters {
			move = move.Opposite()
		}
		if out = append(out, bitboard.SlideLetters[move.Direction()]); move.Tiles() > 1 {
			out = appendInt(out, int64(move.Tiles()))
		}
	}
	return out
}

func appendTurns(out []byte, turns []bitboard.Move) []byte {
	for _, turn := range turns {
		if out = append(out, 'A'+byte(turn.Dial())); !turn.Clockwise() {
			out = append(out, '\'')
		}
	}
	return out
}

// ParseMoves reads what AppendMoves writes of single slides or of turns, in either case.
func ParseMoves(text []byte, kind puzzle.Kind, tileLetters bool) (moves []bitboard.Move, err error) {
	if kind == puzzle.Tobo {
		return parseTurns(text)
	}
	runs, err := parseRuns(text, tileLetters, tileLetters)
	for _, run := range runs {
		for range run.Tiles() {
			moves = append(moves, run.Direction())
		}
	}
	return moves, err
}

// ParseMoves reads what AppendMoves writes, in the style's letters and metric. In the multi-tile
// metric each letter is one move, whatever its count.
func (s Style) ParseMoves(text []byte, kind puzzle.Kind) ([]bitboard.Move, error) {
	if kind == puzzle.Sliding && s.Metric == puzzle.Multi {
		return parseRuns(text, s.TileLetters, true)
	}
	return ParseMoves(text, kind, s.TileLetters)
}

func parseRuns(text []byte, tileLetters, counted bool) (runs []bitboard.Move, err error) {
	for rest := bytes.ToUpper(text); len(rest) > 0; {
		letter, err := firstLetter(rest, bitboard.SlideLetters)
		if err != nil {
			return nil, err
		}
		direction, tiles := bitboard.Move(letter), 1
		if rest = rest[1:]; counted && len(rest) > 0 && '1' <= rest[0] && rest[0] <= '9' {
			tiles, rest = int(rest[0]-'0'), rest[1:]
		}
		if tileLetters {
			direction = direction.Opposite()
		}
		runs = append(runs, bitboard.Run(direction, tiles))
	}
	return runs, nil
}

func parseTurns(text []byte) (turns []bitboard.Move, err error) {
	for rest := bytes.ToUpper(text); len(rest) > 0; {
		dial, err := firstLetter(rest, "ABCD")
		if err != nil {
			return nil, err
		}
		turn, back := bitboard.Move(2*dial), false
		if rest, back = bytes.CutPrefix(rest[1:], []byte("'")); back {
			turn = turn.Unturn()
		}
		turns = append(turns, turn)
	}
	return turns, nil
}

// firstLetter returns the index in an alphabet of the text's first byte.
func firstLetter(text []byte, alphabet string) (int, error) {
	index := strings.IndexByte(alphabet, text[0])
	if index < 0 {
		return 0, fmt.Errorf("%s does not begin with a move: the letters are %s", Quote(text), alphabet)
	}
	return index, nil
}
