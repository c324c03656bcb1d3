package fastsolve

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/boardtest"
	"example.com/fastsolve/internal/format"
	"example.com/fastsolve/internal/puzzle"
	"example.com/fastsolve/internal/slide"
)

func solverWith(t testing.TB, options Options) *Solver {
	t.Helper()
	solver, err := New(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = solver.Close() })
	return solver
}

func boardOf(layout bitboard.Layout) Board { return Board{puzzle.Position{Layout: layout}} }

func textbookMoves(start, target bitboard.Layout) string {
	moves, _ := boardtest.Textbook(bitboard.NewBoard(&start, &target), slide.Order)
	return string(format.AppendMoves(nil, moves, puzzle.Sliding, false))
}

// hopelessLayout is solvable, and would take centuries.
func hopelessLayout() bitboard.Layout {
	return boardtest.Walk(boardtest.Rand(5), bitboard.BlankLast(bitboard.Square(8)), 5000)
}

func TestSameMovesForAllWorkersAndHeuristics(t *testing.T) {
	t.Parallel()
	rng, cache := boardtest.Rand(6), t.TempDir()
	for _, shape := range []bitboard.Shape{{Width: 2, Height: 2}, {Width: 3, Height: 3}, {Width: 3, Height: 4}, {Width: 6, Height: 6}} {
		target := boardtest.Shuffled(rng, shape)
		want := map[Board]string{}
		for range boardtest.Effort(2, 8, 50) {
			start := boardtest.Walk(rng, target, 30+rng.IntN(16))
			want[boardOf(start)] = textbookMoves(start, target)
		}
		for _, heuristic := range []string{"auto", "manhattan", "patterns"} {
			for _, workers := range []int{1, 2, 7} {
				options := Options{Goal: target.String(), Heuristic: heuristic, Workers: workers, CacheDir: cache}
				withMoves := solverWith(t, options)
				options.LengthOnly = true // which may search from the other end
				lengthOnly := solverWith(t, options)
				for board, moves := range want {
					if got, err := withMoves.Solve(t.Context(), board); err != nil || got.Moves != moves || !got.Optimal {
						t.Errorf("%v, %s, %d workers: %+v, %v; want %s", board, heuristic, workers, got, err, moves)
					}
					if got, err := lengthOnly.Solve(t.Context(), board); err != nil || got.Length != len(moves) || got.Moves != "" {
						t.Errorf("%v, %s, %d workers: %+v, %v; want only the length %d", board, heuristic, workers, got, err, len(moves))
					}
				}
			}
		}
	}
}

func TestMoveLimitIsExact(t *testing.T) {
	t.Parallel()
	for text, length := range map[string]int{"1 2 3/4 5 6/7 0 8": 1, "4 0 3/5 1 6/2 7 8": 11, "8 6 7/2 5 4/3 0 1": 31, "413569728": 2} {
		board, _ := ParseBoard(text)
		for _, heuristic := range []string{"auto", "manhattan", "patterns"} {
			for limit, want := range map[int]Status{length - 1: NotWithinLimit, length: Solved, puzzle.NoLimit: Solved} {
				got, err := solverWith(t, Options{Heuristic: heuristic, MaxMoves: &limit}).Solve(t.Context(), board)
				if err != nil || got.Status != want || got.LowerBound != length {
					t.Errorf("%s, %s, limit %d: %+v, %v; want %s with bound %d", text, heuristic, limit, got, err, want, length)
				}
			}
		}
	}
}

func TestTimeoutGivesUpWithAProvenBound(t *testing.T) {
	t.Parallel()
	start, target := hopelessLayout(), bitboard.BlankLast(bitboard.Square(8))
	distance := int(bitboard.NewBoard(&start, &target).Manhattan)
	for _, timeout := range []time.Duration{time.Nanosecond, 30 * time.Millisecond} {
		got, err := solverWith(t, Options{Timeout: timeout}).Solve(t.Context(), boardOf(start))
		if err != nil || got.Status != GaveUp || got.Optimal || got.Moves != "" || got.LowerBound < distance || (got.LowerBound-distance)%2 != 0 {
			t.Errorf("after %v: %+v, %v; the Manhattan distance is %d", timeout, got, err, distance)
		}
	}
}

func TestJudgeInputTouchesNoDisk(t *testing.T) {
	t.Parallel()
	rng, cache := boardtest.Rand(7), filepath.Join(t.TempDir(), "cache")
	var input strings.Builder
	for i := range boardtest.Effort(500, 20000, 200000) {
		target := boardtest.Shuffled(rng, bitboard.Square(3+i%3))
		input.WriteString(setText(boardtest.Walk(rng, target, 13+i%8), target, 15))
	}
	solver := solverWith(t, Options{CacheDir: cache, Note: func(note string) { t.Error(note) }})
	stats, err := solver.Stream(t.Context(), strings.NewReader(input.String()), new(strings.Builder), StreamOptions{})
	if err != nil || strings.Contains(strings.Join(stats.Methods, " "), "tables") {
		t.Errorf("%+v, %v; want no tables", stats, err)
	}
	if _, err := os.Stat(cache); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the cache folder was made: %v", err)
	}
}

func TestTablesRespectTheMemoryCap(t *testing.T) {
	t.Parallel()
	rng, target := boardtest.Rand(8), bitboard.BlankLast(bitboard.Shape{Width: 4, Height: 3})
	var input strings.Builder
	for range boardtest.Effort(100, 100, 300) {
		input.WriteString(boardtest.Walk(rng, target, 500).String() + "\n")
	}
	var first string
	for _, options := range []Options{{}, {Memory: 1}, {Memory: 1, Heuristic: "patterns"}} {
		var notes []string
		var out strings.Builder
		options.CacheDir, options.Note = t.TempDir(), func(note string) { notes = append(notes, note) }
		if _, err := solverWith(t, options).Stream(t.Context(), strings.NewReader(input.String()), &out, StreamOptions{}); err != nil {
			t.Fatal(err)
		}
		files, _ := os.ReadDir(options.CacheDir)
		if options.Memory == 0 {
			if first = out.String(); len(files) == 0 {
				t.Error("without a cap, work that is worth tables built none")
			}
		} else if len(files) > 0 || len(notes) != 1 || !strings.Contains(notes[0], "not enough memory") || out.String() != first {
			t.Errorf("heuristic %q: files %v, notes %q, same answers %v", options.Heuristic, files, notes, out.String() == first)
		}
	}
}

func TestConcurrentUse(t *testing.T) {
	t.Parallel()
	var notes []string
	solver := solverWith(t, Options{Heuristic: "patterns", Note: func(note string) { notes = append(notes, note) }})
	var callers sync.WaitGroup
	for seed := range uint64(8) {
		callers.Go(func() {
			target := bitboard.BlankLast(bitboard.Shape{Width: 3, Height: 2 + uint8(seed%2)})
			start := boardtest.Walk(boardtest.Rand(seed), target, 41)
			want := textbookMoves(start, target)
			if got, err := solver.Solve(t.Context(), boardOf(start)); err != nil || got.Moves != want {
				t.Errorf("Solve(%v) = %+v, %v; want %s", start, got, err, want)
			}
			var out strings.Builder
			if _, err := solver.Stream(t.Context(), strings.NewReader(start.String()), &out, StreamOptions{}); err != nil || out.String() != boardAnswer(want) {
				t.Errorf("Stream(%v) = %q, %v; want %s", start, &out, err, want)
			}
		})
	}
	callers.Wait()
	if len(notes) != 2 {
		t.Errorf("two shapes should build a table each, but the notes are %q", notes)
	}
}

func TestErrorsAreTyped(t *testing.T) {
	t.Parallel()
	for option, options := range map[string]Options{
		"Workers": {Workers: -1}, "Heuristic": {Heuristic: "best"}, "Goal": {Goal: "123456789"},
		"MaxMoves": {MaxMoves: new(-1)}, "Timeout": {Timeout: -1},
	} {
		_, err := New(options)
		if fault, ok := errors.AsType[*OptionError](err); !ok || fault.Option != option {
			t.Errorf("a bad %s gives %#v", option, err)
		}
	}
	solver := solverWith(t, Options{Goal: "1 2/3 0"})
	_, unparsed := ParseBoard("1 2 3")
	_, empty := solver.Solve(t.Context(), Board{})
	_, mismatched := solver.Solve(t.Context(), boardOf(bitboard.BlankLast(bitboard.Square(3))))
	if errs := []error{unparsed, empty, mismatched}; slices.ContainsFunc(errs, func(err error) bool { return !errors.As(err, new(*InputError)) }) {
		t.Errorf("not all of these are input errors: %#v", errs)
	}
}
