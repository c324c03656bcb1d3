package setter

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/fastsolve"
	"example.com/fastsolve/internal/format"
	"example.com/fastsolve/internal/puzzle"
)

func TestCheckNamesTheFirstWrongCase(t *testing.T) {
	const (
		sets        = aSet + "START 3 1\n1 2 3\n4 5 6\nX 7 8\n1 2 3\n4 5 6\n7 8 X\nEND\n"
		right       = "SOLVABLE WITHIN 2 MOVES\n\nNOT SOLVABLE WITHIN 1 MOVES\n"
		grids       = "3413569728\n1413569728\n9113456789\n0000000000\n"
		eights      = "1 2 3 4 5 6 x 7 8\n2 1 3 4 5 6 7 8 x\n1 2 3 4 5 6 7 8 x\n"
		solvedFirst = "1 2 3 4 5 6 7 8 x\n1 2 3 4 5 6 x 7 8\n"
		boards      = "1 2 3/4 5 6/0 7 8\n2 1/3 0\n413569728\n"
	)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(right)
	solve := newSolver(t, fastsolve.Options{})
	for _, test := range []struct {
		format        *format.Format
		input, output string
		wrong         int64 // the case, or 0
		malformed     bool
		cause         string
	}{
		{input: sets, output: right},
		{input: sets, output: right + "\n"},
		{input: sets, output: utf16},
		{input: sets, output: "\uFEFF" + strings.ReplaceAll(strings.TrimSpace(right), "\n", " \r\n")},
		{input: sets, output: strings.ReplaceAll(right, "\n", "\r")},
		{nil, sets, edited(right, "2", "4"), 1, false, `expected "SOLVABLE WITHIN 2 MOVES"`},
		{nil, sets, edited(right, "1", "2"), 2, false, `expected "NOT SOLVABLE WITHIN 1 MOVES"`},
		{nil, sets, edited(right, "NOT ", ""), 2, false, "expected"},
		{nil, sets, edited(right, "2", "02"), 1, true, "expected SOLVABLE WITHIN k"},
		{nil, sets, edited(right, "2", "#"), 1, true, "expected SOLVABLE WITHIN k"},
		{nil, sets, strings.ToLower(right), 1, true, "expected SOLVABLE WITHIN k"},
		{nil, sets, edited(right, "\n\n", "\n"), 2, true, "an empty line must"},
		{nil, sets, right + "\n" + right, 3, true, "goes on"},
		{nil, sets, "", 1, true, "the output ends"},
		{input: grids, output: "1. 2\n2. -1\n3. -1\n"},
		{nil, grids, "1. 2\n2. 2\n3. 0\n", 2, false, `expected "2. -1", but found "2. 2"`},
		{nil, grids, "1. 2\n3. -1\n", 2, true, `expected "2. "`},
		{format: format.Eight, input: eights, output: "rr\nunsolvable\n\n"},
		{format: format.Eight, input: eights, output: "rlrr\nunsolvable"},
		{format: format.Eight, input: eights, output: "rr\nunsolvable\nud\n"},
		{format.Eight, eights, "\nrr\nunsolvable\n", 1, false, "do not reach"},
		{format.Eight, eights, "rrrl\n", 1, false, "move 3 is illegal"},
		{format.Eight, eights, "RR\n", 1, true, "letters dlru"},
		{format.Eight, eights, "r r\n", 1, true, "letters dlru"},
		{format.Eight, eights, "unsolvable\n", 1, false, "the board is solvable"},
		{format.Eight, eights, "rr\nu\n", 2, false, "the board is unsolvable"},
		{nil, eights, "rr\n", 1, true, "taken for boards"},
		{format: format.UVa10181, input: "1\n" + aFifteen, output: strings.Repeat("UD", 24) + "R\n"},
		{format: format.UVa10181, input: "1\n" + aFifteen + aFifteen, output: "R\n"},
		{format.UVa10181, "1\n" + aFifteen, strings.Repeat("UD", 25) + "R\n", 1, false, "51 moves, but the statement allows 50"},
		{format: format.UVa652, input: "3\n" + eights, output: "rr\n\nunsolvable\n\n\n"},
		{format: format.UVa652, input: "3\n" + eights, output: "rr\n\nunsolvable\n"},
		{format: format.UVa652, input: "2\n" + solvedFirst, output: "\n\nrr\n"},
		{format.UVa652, "2\n" + solvedFirst, "\nrr\n", 2, true, "an empty line must"},
		{format.UVa652, "3\n" + eights, "rr\nunsolvable\n", 2, true, "an empty line must"},
		{format.UVa652, "3\n" + eights, "rr\n\n", 2, true, "the output ends"},
		{format: format.Pairs, input: "1 2/3 0\n1 2/0 3\n", output: "1\tL\n"},
		{format.Pairs, "1 2/3 0\n1 2/0 3\n", "1\tU\n", 1, false, "do not reach"},
		{input: boards, output: "2\tRR\nunsolvable\n2\tDA'\n"},
		{nil, boards, "4\tRLRR\n", 1, false, `expected "2"`},
		{nil, boards, "2\tRLRR\n", 1, false, "the path has 4 moves"},
		{nil, boards, "2\n", 1, false, "the path has 0 moves"},
		{nil, boards, "2\tRR\nunsolvable\n2\tDA\n", 3, false, "do not reach"},
	} {
		checker := Checker{Format: test.format, Solve: solve, Limit: puzzle.NoLimit}
		_, err := checker.Check(t.Context(), iotest.OneByteReader(strings.NewReader(test.input)), iotest.OneByteReader(strings.NewReader(test.output)))
		got, _ := errors.AsType[*Rejection](err)
		if test.wrong == 0 && err != nil || test.wrong != 0 &&
			(got == nil || got.Case != test.wrong || got.Malformed != test.malformed || !strings.Contains(got.Cause, test.cause)) {
			t.Errorf("%q: got %#v, want case %d, malformed %v, %q", test.output, err, test.wrong, test.malformed, test.cause)
		}
	}
}

func TestCheckShowsTheCaseAndCountsAll(t *testing.T) {
	const count = 8000 // several chunks
	grids := strings.Repeat("3413569728\n", count-1) + "5413526789\n"
	answers := func(wrong ...int) (output string) {
		var text strings.Builder
		for number := 1; number <= count; number++ {
			moves := 2 - number/count
			if slices.Contains(wrong, number) {
				moves = 7
			}
			fmt.Fprintf(&text, "%d. %d\n", number, moves)
		}
		return text.String()
	}
	checker := Checker{Solve: newSolver(t, fastsolve.Options{})}
	for _, test := range []struct {
		input, output string
		want          Rejection
	}{
		{"A title\n" + grids, answers(count), Rejection{Case: count, Input: []byte("5413526789"), InputLine: count + 1, Cases: count, Wrong: 1}},
		{grids, answers(2, 3, count), Rejection{Case: 2, Input: []byte("3413569728"), InputLine: 2, Cases: count, Wrong: 3}},
		{grids, "1. 2\n", Rejection{Case: 2, Input: []byte("3413569728"), InputLine: 2, Cases: count, Wrong: count - 1}},
		{grids + "12\n", answers(1), Rejection{Case: 1, Input: []byte("3413569728"), InputLine: 1, Cases: count, Wrong: 1, Unfinished: true}},
		{aSet + aSet, "SOLVABLE WITHIN 2 MOVES\n\nYES\n", Rejection{Case: 2, Input: []byte(strings.TrimSpace(aSet)), InputLine: 9, Cases: 2, Wrong: 1}},
	} {
		_, err := checker.Check(t.Context(), strings.NewReader(test.input), strings.NewReader(test.output))
		got, ok := errors.AsType[*Rejection](err)
		if !ok {
			t.Fatalf("got %v", err)
		}
		got.Line, got.Malformed, got.Cause, got.Input = 0, false, "", bytes.TrimSpace(got.Input)
		if !reflect.DeepEqual(*got, test.want) {
			t.Errorf("got %+v, want %+v", *got, test.want)
		}
	}
}

func TestCheckCountsRunsAsOneMove(t *testing.T) {
	checker := Checker{Solve: newSolver(t, fastsolve.Options{Metric: "multi"}), Limit: puzzle.NoLimit, Style: format.Style{Metric: puzzle.Multi}}
	for output, want := range map[string]string{
		"2\tR2D": "", "3\tRRD": `expected "2"`, "2\tRRD": "the path has 3 moves", "2\tR3D": "move 1 is illegal", "2\tRD": "do not reach",
	} {
		_, err := checker.Check(t.Context(), strings.NewReader("1 2 3/0 4 5/7 8 6\n"), strings.NewReader(output))
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", output, err, want)
		}
	}
	if _, err := checker.Check(t.Context(), strings.NewReader(aSet), strings.NewReader("")); !errors.As(err, new(PlanError)) {
		t.Errorf("a contest's format: got %v", err)
	}
}

func TestCheckBlamesTheInputForItsFaults(t *testing.T) {
	solve := newSolver(t, fastsolve.Options{})
	for _, test := range []struct {
		format              *format.Format
		input, output, want string
	}{
		{nil, "A title\r\n0123456789\r\n\r\n012345678\r\n", "1. 0\n", "line 4: "},
		{format.UVa10181, "2\n" + aFifteen, "R\n", "line 5: the input is cut short: it announces 2 cases, but has 1"},
	} {
		checker := Checker{Format: test.format, Solve: solve}
		_, err := checker.Check(t.Context(), iotest.OneByteReader(strings.NewReader(test.input)), strings.NewReader(test.output))
		if fault, ok := errors.AsType[*format.Error](err); !ok || !strings.HasPrefix(fault.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}

// solved returns an input of the format, and the solver's output for it.
func solved(t testing.TB, f *format.Format, count int64) (input, output []byte) {
	t.Helper()
	input = generated(t, Plan{Format: f, Count: count, Scramble: span(0, 14), Unsolvable: 20}, fastsolve.Options{})
	var out bytes.Buffer
	solver, _ := fastsolve.New(fastsolve.Options{})
	if _, err := solver.Stream(t.Context(), bytes.NewReader(input), &out, fastsolve.StreamOptions{Format: f.Name}); err != nil {
		t.Fatal(err)
	}
	return input, out.Bytes()
}

func TestCheckAcceptsTheSolverOverManyReads(t *testing.T) {
	const count = 3000
	for _, name := range format.Names() {
		f, _ := format.Named(name)
		input, output := solved(t, f, count)
		checker := Checker{Format: f, Solve: newSolver(t, fastsolve.Options{}), Limit: puzzle.NoLimit}
		if got, err := checker.Check(t.Context(), bytes.NewReader(input), bytes.NewReader(output)); got != count || err != nil {
			t.Errorf("%s: %d cases: %v", name, got, err)
		}
	}
}

// FuzzCheck holds that any output gets a verdict, and that where there is one right answer,
// only its words are accepted.
func FuzzCheck(f *testing.F) {
	names, solve := format.Names(), newSolver(f, fastsolve.Options{})
	inputs, outputs := make([][]byte, len(names)), make([][]byte, len(names))
	for i, name := range names {
		named, _ := format.Named(name)
		inputs[i], outputs[i] = solved(f, named, 3)
		f.Add(uint8(i), outputs[i])
	}
	words := func(text []byte) string {
		text, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
		return strings.Join(strings.Fields(string(text)), " ")
	}
	f.Fuzz(func(t *testing.T, which uint8, output []byte) {
		i := int(which) % len(names)
		named, _ := format.Named(names[i])
		checker := Checker{Format: named, Solve: solve, Limit: puzzle.NoLimit}
		_, err := checker.Check(t.Context(), bytes.NewReader(inputs[i]), bytes.NewReader(output))
		switch {
		case errors.As(err, new(*Rejection)):
			requirePrintable(t, err)
		case err != nil:
			t.Fatalf("no verdict: %v", err)
		case !named.Moves && words(output) != words(outputs[i]):
			t.Fatalf("accepted in place of %q", outputs[i])
		}
	})
}
