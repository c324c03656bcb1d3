package format

import (
	"slices"

	"example.com/fastsolve/internal/puzzle"
)

// shortCounts covers every answer within the statement's limits.
const shortCounts = 16

type shortAnswer struct {
	text   [31]byte
	length uint8
}

// shortAnswers is indexed by puzzle.SetVerdict.
var shortAnswers = func() (answers [2 * shortCounts]shortAnswer) {
	for i := range answers {
		a, v := &answers[i], puzzle.SetVerdict(i)
		a.length = uint8(len(spellSetAnswer(a.text[:0], i&1, v.Moves())))
	}
	return answers
}()

// appendShortSetAnswer is spellSetAnswer from a table.
func appendShortSetAnswer(out []byte, solved int, count int32) []byte {
	a := &shortAnswers[2*int(count)+solved]
	return append(out, a.text[:a.length]...)
}

// AppendSetVerdicts appends answers in the format MissingPiece up to the first undecided verdict,
// and returns how many.
func AppendSetVerdicts(out []byte, verdicts []puzzle.SetVerdict) (_ []byte, count int) {
	const longest = len("NOT SOLVABLE WITHIN 2147483647 MOVES\n\n")
	out = slices.Grow(out, len(verdicts)*longest)
	room, end := out[:cap(out)], len(out)
	for i, v := range verdicts {
		switch {
		case int64(v) < int64(len(shortAnswers)):
			// These are copies of a size that the compiler inlines. The next answer overwrites the excess.
			a, line := &shortAnswers[v], (*[31]byte)(room[end:end+31])
			*(*[16]byte)(line[:]), *(*[16]byte)(line[15:]) = [16]byte(a.text[:]), [16]byte(a.text[15:])
			end += int(a.length)
		case v == puzzle.Undecided:
			return room[:end], i
		default:
			end = len(spellSetAnswer(room[:end], int(v&1), v.Moves()))
		}
	}
	return room[:end], len(verdicts)
}
