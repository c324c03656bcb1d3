package format_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/format"
	"example.com/fastsolve/internal/puzzle"
)

// spell writes moves with a letter for each slide of the blank, or each turn.
func spell(moves []bitboard.Move, tobo bool) string {
	var text strings.Builder
	for _, move := range moves {
		if tobo {
			text.WriteString(strings.Fields("A A' B B' C C' D D'")[move])
		} else {
			text.WriteByte(bitboard.SlideLetters[move])
		}
	}
	return text.String()
}

func readTyped(text string, tobo, tileLetters bool) ([]bitboard.Move, error) {
	start := puzzle.Position{Layout: bitboard.BlankLast(bitboard.Square(4))}
	if tobo {
		start = puzzle.Position{Kind: puzzle.Tobo, Grid: bitboard.SolvedGrid}
	}
	return format.ReadMoves(text, &start, format.Style{TileLetters: tileLetters})
}

func TestTypedMoves(t *testing.T) {
	for _, c := range []struct {
		text       string
		tobo, tile bool
		want       string // the moves, or the start of the error
	}{
		{text: " \t", want: ""},
		{text: "ULDR", want: "ULDR"},
		{text: "u3l2 D,r;\u00a0R01\r\n", want: "UUULLDRR"},
		{text: "\uFEFFUp, LEFT2 downright", want: "ULLDR"},
		{text: "U # first\rL # then R", want: "UL"},
		{text: "D2R", tile: true, want: "UUL"},
		{text: "a B' c2 D2' A'2 b’", tobo: true, want: "AB'CCD'D'A'A'B'"},

		{text: "ULRR", want: `move 4, "R", is illegal: the blank cannot move right`},
		{text: "U2 L4", want: `move 2, "L4", is illegal: the blank can move only 3 left`},
		{text: "U99999999999999999999", want: `move 1, "U99999999999999999999", is illegal`},
		{text: "U", tile: true, want: `move 1, "U", is illegal: no tile can move up`},
		{text: "R D12", tile: true, want: `move 2, "D12", is illegal: only 3 can move down`},
		{text: "U\x1b[2J", want: `move 2, "\x1b", is unknown`},
		{text: "U 2L", want: `move 2, "2", is unknown`},
		{text: "U'", want: `move 2, "'", is unknown`},
		{text: "UL0", want: `move 2, "L0", has a count of 0`},
		{text: "AR", tobo: true, want: `move 2, "R", is unknown: a move of Tobo`},
		{text: "A''", tobo: true, want: `move 2, "'", is unknown`},
		{text: "A10", tobo: true, want: `move 1, "A10", turns too often`},
	} {
		moves, err := readTyped(c.text, c.tobo, c.tile)
		if err != nil && (c.want == "" || !strings.HasPrefix(err.Error(), c.want)) || err == nil && spell(moves, c.tobo) != c.want {
			t.Errorf("%q is read as %s, %v; want %s", c.text, spell(moves, c.tobo), err, c.want)
		}
	}
}

func FuzzTypedMoves(f *testing.F) {
	f.Add("u3l2 D,r # so far", false, false)
	f.Add("Down right2", false, true)
	f.Add("a B' c2’", true, false)
	f.Fuzz(func(t *testing.T, text string, tobo, tileLetters bool) {
		moves, err := readTyped(text, tobo, tileLetters)
		if err != nil {
			if message := err.Error(); !strings.HasPrefix(message, "move ") || format.Printable(message) != message {
				t.Fatalf("the error is %q", message)
			}
			return
		}
		layout := bitboard.BlankLast(bitboard.Square(4))
		for i, move := range moves {
			if !tobo && !layout.Slide(move) {
				t.Fatalf("slide %d leaves the board", i+1)
			}
		}
		if again, err := readTyped(spell(moves, tobo), tobo, false); err != nil || !slices.Equal(again, moves) {
			t.Fatalf("%v is read back as %v, %v", moves, again, err)
		}
	})
}
