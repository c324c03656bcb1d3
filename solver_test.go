package fastsolve

import (
	"context"
	"errors"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/boardtest"
)

// countBuilds returns a Note that counts the tables whose building is announced.
func countBuilds(builds *atomic.Int32) func(string) {
	return func(note string) {
		if strings.Contains(note, "building") {
			builds.Add(1)
		}
	}
}

func TestRequestsWithGoalsOfTheirOwnShareTheTables(t *testing.T) {
	t.Parallel()
	var builds atomic.Int32
	rng, shape := boardtest.Rand(22), bitboard.Shape{Width: 4, Height: 3}
	parent := solverWith(t, Options{Heuristic: "patterns", Note: countBuilds(&builds)})
	if err := parent.Prepare(t.Context(), 4, 3); err != nil || builds.Load() == 0 {
		t.Fatalf("Prepare built %d tables: %v", builds.Load(), err)
	}
	prepared := builds.Load()
	for range 20 {
		target := bitboard.BlankLast(shape)
		tiles := target.Tiles()[:shape.Cells()-1]
		rng.Shuffle(len(tiles), func(i, j int) { tiles[i], tiles[j] = tiles[j], tiles[i] })
		start := boardtest.Walk(rng, target, 24)
		solver, err := parent.With(Options{Goal: target.String(), Heuristic: "patterns", Memory: 1, CacheDir: "\x00"})
		if err != nil {
			t.Fatal(err)
		}
		got, err := solver.Solve(t.Context(), boardOf(start))
		if err != nil || got.Moves != textbookMoves(start, target) || !strings.Contains(strings.Join(got.Methods, " "), "tables") {
			t.Errorf("%v to %v: %+v, %v", start, target, got, err)
		}
	}
	if builds.Load() != prepared {
		t.Errorf("%d more tables were built", builds.Load()-prepared)
	}
}

func TestCloseEndsRunningAndLaterCallsOfEveryRelative(t *testing.T) {
	t.Parallel()
	parent, searching := solverWith(t, Options{}), make(chan struct{})
	announce := sync.OnceFunc(func() { close(searching) })
	child, _ := parent.With(Options{Progress: func(Progress) { announce() }})
	running := make(chan error)
	go func() {
		_, err := child.Solve(t.Context(), boardOf(hopelessLayout()))
		running <- err
	}()
	<-searching
	if err := errors.Join(parent.Close(), parent.Close()); err != nil {
		t.Fatal(err)
	}
	errs := []error{<-running}
	for _, solver := range []*Solver{parent, child} {
		_, solveErr := solver.Solve(t.Context(), mustParse(t, "1 2/3 0"))
		_, streamErr := solver.Stream(t.Context(), strings.NewReader(""), io.Discard, StreamOptions{})
		_, withErr := solver.With(Options{})
		errs = append(errs, solveErr, streamErr, withErr, solver.Prepare(t.Context(), 4, 4), solver.Prepare(t.Context(), 9, 9))
	}
	if slices.ContainsFunc(errs, func(err error) bool { return err == nil || !strings.Contains(err.Error(), "closed") }) {
		t.Errorf("not every call says that the solver is closed: %v", errs)
	}
}

func TestAnEndedContextKeepsTheProvenBound(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var reported int
	got, err := solverWith(t, Options{Progress: func(p Progress) { reported = p.Bound; cancel() }}).Solve(ctx, boardOf(hopelessLayout()))
	if !errors.Is(err, context.Canceled) || got.Status != GaveUp || reported == 0 || got.LowerBound != reported || got.Nodes == 0 {
		t.Errorf("%+v, %v; the last bound reported was %d", got, err, reported)
	}
}

func TestMethodsNameWhatAnsweredTobo(t *testing.T) {
	t.Parallel()
	for _, input := range []string{"413569728\n", "3413569728\n"} {
		stats, err := solverWith(t, Options{}).Stream(t.Context(), strings.NewReader(input), io.Discard, StreamOptions{})
		if err != nil || !slices.Contains(stats.Methods, "exact Tobo table") || slices.Contains(stats.Methods, "manhattan") {
			t.Errorf("%q: %q, %v", input, stats.Methods, err)
		}
	}
}

func TestASecondStreamOnAPipeGetsItsOwnInput(t *testing.T) {
	t.Parallel()
	in, typist, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer in.Close()
	defer typist.Close()
	if in.SetReadDeadline(time.Time{}) != nil {
		t.Skip("this system's pipes have no deadlines")
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute) // only so that a failure ends
	defer cancel()
	solver := solverWith(t, Options{})
	for input, want := range map[string]string{"3413569728\n0000000000\n": "1. 2\n", "0123456789\n0000000000\n": "1. 0\n"} {
		var out strings.Builder
		_, _ = typist.WriteString(input)
		if _, err := solver.Stream(ctx, in, &out, StreamOptions{}); err != nil || out.String() != want {
			t.Fatalf("%q: %q, %v", input, &out, err)
		}
	}
}

// dataWithError gives its text and its error in one Read, and then claims a clean end.
type dataWithError struct {
	text string
	err  error
}

func (d *dataWithError) Read(p []byte) (int, error) {
	n, err := copy(p, d.text), d.err
	d.text, d.err = "", io.EOF
	return n, err
}

func TestAReadErrorThatComesWithDataFollowsItsAnswers(t *testing.T) {
	t.Parallel()
	broken := errors.New("broken")
	var out strings.Builder
	_, err := solverWith(t, Options{}).Stream(t.Context(), &dataWithError{"3413569728\n", broken}, &out, StreamOptions{})
	if !errors.Is(err, broken) || out.String() != "1. 2\n" {
		t.Errorf("%q, %v", &out, err)
	}
}

// This test is not parallel, so that every new goroutine is its own.
func TestNoGoroutineOutlivesClose(t *testing.T) {
	before := runtime.NumGoroutine()
	ctx, cancel := context.WithCancel(t.Context())
	solver := solverWith(t, Options{Workers: 3, Progress: func(p Progress) {
		if p.Bound > 0 {
			cancel()
		}
	}})
	silent, typist, _ := os.Pipe()
	defer silent.Close()
	defer typist.Close()
	_, _ = typist.WriteString("1 2 3/4 5 6/7 0 8\n" + hopelessLayout().String() + "\n")
	if _, err := solver.Stream(ctx, silent, io.Discard, StreamOptions{}); !errors.Is(err, context.Canceled) {
		t.Errorf("the stream ends with %v", err)
	}
	if err := solver.Prepare(ctx, 4, 4); !errors.Is(err, context.Canceled) {
		t.Errorf("Prepare ends with %v", err)
	}
	_ = solver.Close()
	// A goroutine is still counted for a moment after its last statement.
	for patience := 1000; runtime.NumGoroutine() > before; patience-- {
		if time.Sleep(10 * time.Millisecond); patience == 0 {
			stacks := make([]byte, 1<<16)
			t.Fatalf("%d goroutines, and %d before:\n%s", runtime.NumGoroutine(), before, stacks[:runtime.Stack(stacks, true)])
		}
	}
}

func TestOptionsThatContradictEachOtherAreRefused(t *testing.T) {
	t.Parallel()
	partitions := []string{"aabb/aabb/aabb/accc"}
	for _, options := range []Options{
		{Quick: true, Within: time.Second}, {Within: -1}, {Metric: "half"},
		{Solutions: 1, Any: true}, {Solutions: 1, Quick: true}, {Solutions: 1, Within: time.Second}, {Solutions: -1}, {Solutions: 1 << 30},
		{Partitions: []string{"aab/a"}}, {Partitions: partitions, Heuristic: "manhattan"}, {Partitions: partitions, Metric: "multi"}, {Heuristic: "conflicts", Metric: "multi"},
	} {
		if _, err := New(options); !errors.As(err, new(*OptionError)) {
			t.Errorf("%+v gives %v", options, err)
		}
	}
}
