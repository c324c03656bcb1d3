package format_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/format"
	"example.com/fastsolve/internal/puzzle"
)

func TestMovesAreWrittenAndReadBack(t *testing.T) {
	const d, l, r, u = bitboard.Down, bitboard.Left, bitboard.Right, bitboard.Up
	for _, c := range []struct {
		moves []bitboard.Move
		kind  puzzle.Kind
		tile  bool
		text  string
	}{
		{nil, puzzle.Sliding, true, ""},
		{[]bitboard.Move{d, d, l, u, r}, puzzle.Sliding, false, "DDLUR"},
		{[]bitboard.Move{d, d, l, u, r, r, r}, puzzle.Sliding, true, "U2RDL3"},
		{slices.Repeat([]bitboard.Move{u}, bitboard.MaxSide-1), puzzle.Sliding, true, "D9"},
		{[]bitboard.Move{0, 0, 3, 4, 7}, puzzle.Tobo, true, "AAB'CD'"},
	} {
		if got := string(format.AppendMoves(nil, c.moves, c.kind, c.tile)); got != c.text {
			t.Errorf("%v is written %s, want %s", c.moves, got, c.text)
		}
		if got, err := format.ParseMoves([]byte(strings.ToLower(c.text)), c.kind, c.tile); err != nil || !slices.Equal(got, c.moves) {
			t.Errorf("%s is read as %v, %v; want %v", c.text, got, err, c.moves)
		}
	}
	for _, text := range []string{"UX", "2U", "U0", "U22", "U'", "A"} {
		if got, err := format.ParseMoves([]byte(text), puzzle.Sliding, true); err == nil {
			t.Errorf("%s is read as %v", text, got)
		}
	}
}
