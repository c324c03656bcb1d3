package fastsolve_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/fastsolve"
	"example.com/fastsolve/internal/boardtest"
)

func ExampleSolver_Census() {
	solver, _ := fastsolve.New(fastsolve.Options{Metric: "multi"})
	defer solver.Close()
	fmt.Println(solver.Census(context.Background(), 3, 2))
	// Output: [1 3 4 6 8 12 15 18 22 30 36 45 42 30 28 24 18 9 5 3 1] <nil>
}

func ExampleToboCensus() {
	fmt.Println(fastsolve.ToboCensus())
	// Output: [1 8 52 328 1996 11336 51582 130042 125929 39706 1880 20]
}

// TestExactTablesChangeNoAnswer gives enough small boards that they are read off exact tables, and
// compares with a search.
func TestExactTablesChangeNoAnswer(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		width, height int
		options       fastsolve.Options
	}{
		{3, 3, fastsolve.Options{}},
		{3, 3, fastsolve.Options{Goal: "spiral", MaxMoves: new(24)}},
		{4, 2, fastsolve.Options{Goal: "first", Metric: "multi"}},
		{2, 4, fastsolve.Options{Goal: "fringe"}},
	} {
		var input strings.Builder
		for range boardtest.Effort(1000, 1000, 5000) {
			tiles := rng.Perm(c.width * c.height)
			board, _ := fastsolve.NewBoard(c.width, tiles)
			fmt.Fprintln(&input, board)
		}
		answer := func(heuristic string) (string, []string) {
			c.options.Heuristic, c.options.CacheDir = heuristic, t.TempDir()
			solver, err := fastsolve.New(c.options)
			if err != nil {
				t.Fatal(err)
			}
			defer solver.Close()
			var output strings.Builder
			stats, err := solver.Stream(t.Context(), strings.NewReader(input.String()), &output, fastsolve.StreamOptions{})
			if files, _ := os.ReadDir(c.options.CacheDir); err != nil || len(files) > 0 {
				t.Fatalf("%+v: %v, and %d files in the cache", c, err, len(files))
			}
			return output.String(), stats.Methods
		}
		got, methods := answer("auto")
		if want, _ := answer("manhattan"); got != want || !slices.Contains(methods, fmt.Sprintf("%dx%d exact tables", c.width, c.height)) {
			t.Errorf("%+v: with %v, the answers are the same: %v", c, methods, got == want)
		}
	}
}
