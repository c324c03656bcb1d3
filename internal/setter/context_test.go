package setter

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"example.com/fastsolve"
	"example.com/fastsolve/internal/format"
	"example.com/fastsolve/internal/puzzle"
)

// silentReader cancels a context, and then never answers, as a pipe may not.
type silentReader struct {
	t      *testing.T
	cancel context.CancelFunc
}

func (r silentReader) Read([]byte) (int, error) {
	r.cancel()
	<-r.t.Context().Done()
	return 0, io.EOF
}

func TestWaitingForInputEndsWithTheContext(t *testing.T) {
	solve := newSolver(t, fastsolve.Options{})
	checker := Checker{Solve: solve}
	for name, work := range map[string]func(context.Context, io.Reader) (int64, error){
		"validate": (&Validator{Format: format.Tobo, Solve: solve}).Validate,
		"check's input": func(ctx context.Context, silent io.Reader) (int64, error) {
			return checker.Check(ctx, silent, strings.NewReader(""))
		},
		"check's output": func(ctx context.Context, silent io.Reader) (int64, error) {
			return checker.Check(ctx, strings.NewReader(aSet), silent)
		},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		if _, err := work(ctx, silentReader{t, cancel}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// Each of these plans would take days.
func TestGeneratingEndsWithTheContextOrTheTimeout(t *testing.T) {
	endless := span(puzzle.NoLimit, puzzle.NoLimit)
	for _, plan := range []Plan{
		{Format: format.Tobo, Scramble: endless},
		{Format: format.Boards, Scramble: endless},
		{Format: format.Boards, Scramble: endless, Metric: puzzle.Multi},
		{Format: format.MissingPiece, Tricky: true},
	} {
		plan.Count = puzzle.NoLimit
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
		defer cancel()
		if err := Generate(ctx, plan, newSolver(t, fastsolve.Options{}), io.Discard); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: got %v", plan.Format.Name, err)
		}
		if plan.Timeout = time.Millisecond; plan.Scramble != nil {
			if err := Generate(t.Context(), plan, nil, io.Discard); !errors.Is(err, ErrGaveUp) {
				t.Errorf("%s with a timeout: got %v", plan.Format.Name, err)
			}
		}
	}
}
