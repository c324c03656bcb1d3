package setter

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/fastsolve"
	"example.com/fastsolve/internal/format"
)

func newStress(t *testing.T, f *format.Format, program Program) *Stress {
	return &Stress{Plan: Plan{Format: f, Count: 10, Seed: 1, enumerations: sharedEnumerations}, Solve: newSolver(t, fastsolve.Options{}), Program: program,
		Runs: 6, Duration: time.Hour, Grace: time.Hour, ShrinkFor: time.Hour}
}

func TestStressFindsTheSmallestFailure(t *testing.T) {
	sets, grids := wrongSetPrograms(), wrongToboPrograms()
	crashesOnSide6 := func(ctx context.Context, input []byte) (Outcome, error) {
		if bytes.Contains(input, []byte("START 6")) {
			return Outcome{Fault: "it crashed"}, nil
		}
		return setProgram{}.run(ctx, input)
	}
	forgetsEmptyLines := func(ctx context.Context, input []byte) (Outcome, error) {
		outcome, err := setProgram{}.run(ctx, input)
		return Outcome{Output: bytes.ReplaceAll(outcome.Output, []byte("\n\n"), []byte("\n"))}, err
	}
	for name, test := range map[string]struct {
		format  *format.Format
		program Program
		heads   []string // how each case begins
	}{
		"one too low":     {format.MissingPiece, sets["limit one too low"].run, []string{"START 3 0"}},
		"one too high":    {format.MissingPiece, sets["limit one too high"].run, []string{"START 3 0"}},
		"wraps":           {format.MissingPiece, sets["wraps right by index"].run, []string{"START 3 3"}},
		"parity":          {format.MissingPiece, sets["parity without the blank's row"].run, []string{"START 4 1"}},
		"crash":           {format.MissingPiece, crashesOnSide6, []string{"START 6 0"}},
		"two cases":       {format.MissingPiece, forgetsEmptyLines, []string{"START 3 0", "START 3 0"}},
		"clockwise":       {format.Tobo, grids["turns only clockwise"].run, []string{"1"}},
		"half turn":       {format.Tobo, grids["counts a half turn as one"].run, []string{"1"}},
		"zero ends input": {format.Tobo, grids["ends at a limit of 0"].run, []string{"0123456789"}},
	} {
		s := newStress(t, test.format, test.program)
		if test.format == format.Tobo {
			s.Plan.Limit = span(0, 5) // these programs are slow
		}
		_, failure, err := s.Run(t.Context())
		if err != nil || failure == nil {
			t.Errorf("%s: no failure: %v", name, err)
			continue
		}
		lines := slices.DeleteFunc(strings.Split(string(failure.Input), "\n"), func(line string) bool {
			return !strings.HasPrefix(line, "START") && (test.format != format.Tobo || len(line) != 10 || line == "0000000000")
		})
		if !slices.EqualFunc(lines, test.heads, func(line, head string) bool { return line == head || len(head) == 1 && line[:1] == head }) {
			t.Errorf("%s: got\n%swant cases that begin %q", name, failure.Input, test.heads)
		}
		if _, err := (&Validator{Format: test.format, Solve: s.Solve}).Validate(t.Context(), bytes.NewReader(failure.Input)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if again, _ := test.program(t.Context(), failure.Input); !bytes.Equal(again.Output, failure.Output) || again.Fault != failure.Fault {
			t.Errorf("%s: the output is not that for the input", name)
		}
	}
}

func TestStressPassesTheSolverOnValidInputsOfEveryFormat(t *testing.T) {
	solver, _ := fastsolve.New(fastsolve.Options{})
	for _, name := range format.Names() {
		f, _ := format.Named(name)
		var s *Stress
		seen := map[string]bool{}
		s = newStress(t, f, func(ctx context.Context, input []byte) (Outcome, error) {
			if _, err := (&Validator{Format: f, Solve: s.Solve}).Validate(ctx, bytes.NewReader(input)); err != nil {
				return Outcome{}, err
			}
			seen[string(input)] = true
			var out bytes.Buffer
			_, err := solver.Stream(ctx, bytes.NewReader(input), &out, fastsolve.StreamOptions{Format: name})
			return Outcome{Output: out.Bytes()}, err
		})
		s.Plan.Scramble = span(0, 12)
		if passed, failure, err := s.Run(t.Context()); passed != s.Runs || len(seen) != passed || failure != nil || err != nil {
			t.Errorf("%s: %d inputs passed, %d different: %v", name, passed, len(seen), err)
			if failure != nil {
				t.Logf("%s\n%s", failure.Cause, failure.Input)
			}
		}
	}
}

func TestStressKeepsItsFailureWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	runs := 0
	s := newStress(t, format.Tobo, func(context.Context, []byte) (Outcome, error) {
		if runs++; runs > 1 {
			cancel()
			return Outcome{}, ctx.Err()
		}
		return Outcome{Fault: "it crashed"}, nil
	})
	if _, failure, err := s.Run(ctx); failure == nil || failure.Cases() != 10 || runs != 2 || !errors.Is(err, context.Canceled) {
		t.Errorf("after %d runs: %+v, %v", runs, failure, err)
	}
}

func TestStressThatTriedNothingDoesNotPass(t *testing.T) {
	s := newStress(t, format.Tobo, toboProgram{}.run)
	s.Duration = time.Nanosecond
	if _, _, err := s.Run(t.Context()); !errors.Is(err, ErrGaveUp) {
		t.Errorf("got %v, want to give up", err)
	}
}
