package format

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/boardtest"
	"example.com/fastsolve/internal/cpuinfo"
	"example.com/fastsolve/internal/puzzle"
)

func padded(text []byte) []byte {
	return slices.Concat(text, make([]byte, Padding))[: len(text) : len(text)+Padding]
}

// outcome is all that a caller learns from parsing, beside the cases.
func outcome(p *Parser, fault *Error) []any {
	return []any{fault, p.Lines, p.Warning, p.Ended, p.Beyond}
}

func requireSetsAsPlain(t *testing.T, text []byte) {
	t.Helper()
	plain := Parser{plain: true}
	want := outcome(&plain, plain.Parse(MissingPiece, text))
	cpuinfo.EachLevel(func() {
		var fast Parser
		got := outcome(&fast, fast.Parse(MissingPiece, padded(text)))
		if !reflect.DeepEqual(got, want) || !slices.Equal(fast.Cases, plain.Cases) {
			t.Fatalf("%v parser on %q:\ngot  %v %v\nwant %v %v", cpuinfo.Best(), text, got, fast.Cases, want, plain.Cases)
		}
	})
}

// anyDistances is no true table, but one in which a wrong rank is likely to show.
var anyDistances = func() (table bitboard.Distances) {
	rng := boardtest.Rand(1)
	for i := range table {
		table[i] = byte(rng.IntN(12)<<4 | rng.IntN(12))
	}
	return table
}()

func requireVerdictsAsPlain(t *testing.T, text []byte) {
	t.Helper()
	var plain Parser
	want := outcome(&plain, plain.Parse(Tobo, text))
	var answers []byte
	for i, c := range plain.Cases {
		var a puzzle.Answer
		if c.Grid.Solvable() && int32(anyDistances.Of(c.Grid)) <= c.Limit {
			a = puzzle.Answer{Status: puzzle.Solved, Length: int32(anyDistances.Of(c.Grid))}
		}
		answers = Tobo.AppendAnswer(answers, int64(i+1), &a, Style{})
	}
	cpuinfo.EachLevel(func() {
		var fast Parser
		got := outcome(&fast, fast.ParseVerdicts(padded(text), &anyDistances))
		if written := new(Stencil).Append(nil, 1, fast.Verdicts); !reflect.DeepEqual(got, want) || !bytes.Equal(written, answers) {
			t.Fatalf("%v parser on %q:\ngot  %v %q\nwant %v %q", cpuinfo.Best(), text, got, written, want, answers)
		}
	})
}

func judgeSet(rng *rand.Rand, side int, ending string) []byte {
	target := boardtest.Shuffled(rng, bitboard.Square(side))
	start := boardtest.Walk(rng, target, rng.IntN(1<<rng.IntN(12)))
	text := fmt.Appendf(nil, "START %d %d%s", side, rng.IntN(30), strings.TrimLeft(ending, " "))
	for cell, tile := range slices.Concat(start.Tiles(), target.Tiles()) {
		if tile == 0 {
			text = append(text, 'X')
		} else {
			text = appendInt(text, int32(tile))
		}
		if cell%side == side-1 {
			text = append(text, ending...)
		} else {
			text = append(text, ' ')
		}
	}
	return append(text, "END"+strings.TrimLeft(ending, " ")...)
}

func toboLine(limit, rank int, ending string) []byte {
	line := make([]byte, toboDigits)
	bitboard.Unrank(rank, line[1:])
	for i := range line {
		line[i] += '1'
	}
	line[0] = '0' + byte(limit)
	return append(line, ending...)
}

func toboLines(rng *rand.Rand, count int, ending string) (text []byte) {
	for range count {
		text = append(text, toboLine(rng.IntN(10), rng.IntN(bitboard.Grids), ending)...)
	}
	return text
}

// mistyped replaces, adds or drops up to three bytes, mostly with ones that are nearly right.
func mistyped(rng *rand.Rand, text []byte) []byte {
	const likely = "0123456789 \n\rXx/:E\t"
	for range rng.IntN(4) {
		typed := []byte{likely[rng.IntN(len(likely))]}
		if rng.IntN(4) == 0 {
			typed[0] = byte(rng.Uint32())
		}
		at := rng.IntN(len(text))
		text = slices.Replace(text, at, at+rng.IntN(2), typed[:min(rng.IntN(4), 1)]...)
	}
	return text
}

var lineEndings = []string{"\n", "\r\n", " \n", "\r"}

func TestFastPathsTakeWhatJudgesWrite(t *testing.T) {
	rng := boardtest.Rand(2)
	cpuinfo.EachLevel(func() {
		for _, ending := range lineEndings[:3] {
			for side := minSetSide; side <= bitboard.MaxSide; side++ {
				p := Parser{text: padded(judgeSet(rng, side, ending))}
				if p.scanSets(); len(p.Cases) != 1 {
					t.Errorf("the %v parser leaves %q to the plain one", cpuinfo.Best(), p.text)
				}
			}
		}
		for _, ending := range lineEndings[:2] {
			p := Parser{text: padded(toboLines(rng, 100, ending)), Verdicts: make([]Verdict, 0, 100)}
			if p.scanVerdicts(&anyDistances); len(p.Verdicts) != 100 {
				t.Errorf("the %v parser takes %d of 100 lines that end in %q", cpuinfo.Best(), len(p.Verdicts), ending)
			}
		}
	})
}

func TestFastPathsAgreeWithPlainOnesOnTypingErrors(t *testing.T) {
	rng := boardtest.Rand(3)
	for range boardtest.Effort(2_000, 10_000, 1_000_000) {
		ending := lineEndings[rng.IntN(len(lineEndings))]
		requireSetsAsPlain(t, mistyped(rng, slices.Concat(judgeSet(rng, 3+rng.IntN(8), ending), judgeSet(rng, 3, ending))))
		requireVerdictsAsPlain(t, mistyped(rng, toboLines(rng, 1+rng.IntN(140), ending)))
	}
}

func TestEveryGridGetsItsOwnVerdict(t *testing.T) {
	var text []byte
	for rank := range bitboard.Grids {
		if text = append(text, toboLine(9-rank%3, rank, "\n")...); rank%720 == 719 {
			requireVerdictsAsPlain(t, text)
			text = text[:0]
		}
	}
}

func TestStencilWritesNumbersOfEveryLength(t *testing.T) {
	rng := boardtest.Rand(4)
	verdicts := make([]Verdict, 2345)
	for i := range verdicts {
		verdicts[i] = verdict(byte(rng.IntN(12)), 9)
	}
	cpuinfo.EachLevel(func() {
		var reused Stencil
		for _, power := range rng.Perm(13) {
			first := max(1, int64(math.Pow10(power))-1234)
			if got, want := reused.Append(nil, first, verdicts), appendVerdicts(nil, first, verdicts); !bytes.Equal(got, want) {
				t.Fatalf("%v from %d: got %q, want %q", cpuinfo.Best(), first, got, want)
			}
		}
	})
}

func TestShortSetAnswersAreSpeltAlike(t *testing.T) {
	for solved := range 2 {
		for count := range int32(shortCounts) {
			if got, want := appendShortSetAnswer(nil, solved, count), spellSetAnswer(nil, solved, count); !bytes.Equal(got, want) {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	}
}

func FuzzFastMissingPiece(f *testing.F) {
	rng := boardtest.Rand(5)
	for side := minSetSide; side <= bitboard.MaxSide; side++ {
		f.Add(judgeSet(rng, side, lineEndings[side%3]))
	}
	f.Fuzz(requireSetsAsPlain)
}

func FuzzFastTobo(f *testing.F) {
	rng := boardtest.Rand(6)
	for _, ending := range lineEndings {
		f.Add(append(toboLines(rng, 70, ending), terminator...))
	}
	f.Fuzz(requireVerdictsAsPlain)
}
