package format

import (
	"slices"
	"strconv"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/puzzle"
)

// Style says how answers are written.
type Style struct {
	JSON        bool
	TileLetters bool // a letter names the tile's direction, and not the blank's
	LengthOnly  bool
	Metric      puzzle.Metric
}

// NeedsMoves reports whether the answers will show moves.
func (f *Format) NeedsMoves(style Style) bool { return (f.Moves || style.JSON) && !style.LengthOnly }

// AppendAnswer appends the answer to the case with the given number, counted from 1.
func (f *Format) AppendAnswer(out []byte, number int64, a *puzzle.Answer, style Style) []byte {
	if style.JSON {
		return appendJSON(out, number, a, style)
	}
	if f.gap != "" {
		out = append(out, f.Gap(number, style)...)
	}
	switch {
	case a.More == nil:
		return f.answer(out, number, a, style)
	case a.More.Fault != "":
		return append(append(append(out, "error: "...), a.More.Fault...), '\n')
	case counted(a):
		out = appendCounted(out, a, style)
	default:
		out = f.answer(out, number, a, style)
	}
	return AppendExplanation(out, a, "# ")
}

func appendInt[T int32 | int64](out []byte, n T) []byte { return strconv.AppendInt(out, int64(n), 10) }

// appendUnsolved writes the line of a case that has no solution to show.
func appendUnsolved(out []byte, a *puzzle.Answer, unsolvable string) []byte {
	switch a.Status {
	case puzzle.NotWithinLimit:
		return append(appendInt(append(out, "not within "...), a.Limit), " moves\n"...)
	case puzzle.GaveUp:
		return append(appendInt(append(out, "gave up: needs at least "...), a.LowerBound), " moves\n"...)
	}
	return append(append(out, unsolvable...), '\n')
}

// appendPath writes the answer of a judge that wants a letter for each slide, from an alphabet.
func appendPath(out []byte, a *puzzle.Answer, style Style, alphabet, unsolvable string) []byte {
	if a.Status != puzzle.Solved {
		return appendUnsolved(out, a, unsolvable)
	}
	if style.LengthOnly {
		return append(appendInt(out, a.Length), '\n')
	}
	letters := [bitboard.Slides]byte([]byte(alphabet))
	if style.TileLetters {
		slices.Reverse(letters[:]) // which gives each slide the letter of its opposite
	}
	out = slices.Grow(out, len(a.Moves)+1)
	path := out[len(out):][:len(a.Moves)]
	for i, move := range a.Moves {
		path[i] = letters[move.Direction()]
	}
	return append(out[:len(out)+len(path)], '\n')
}
