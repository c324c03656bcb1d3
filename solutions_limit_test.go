package fastsolve

import (
	"strings"
	"testing"
)

func TestTooManySolutionsAreCountedButNotListed(t *testing.T) {
	t.Parallel()
	// One tile crosses an 8x8 board of identical ones, in nearly six million ways.
	cornered := func(first, last string) string {
		return first + strings.Repeat(" 1", 7) + strings.Repeat("/1 1 1 1 1 1 1 1", 6) + "/" + strings.Repeat("1 ", 7) + last
	}
	solve := func(lengthOnly bool) Result {
		solver := solverWith(t, Options{Goal: cornered("2", "0"), Solutions: AllSolutions, LengthOnly: lengthOnly})
		board, err := solver.ParseBoard(cornered("0", "2"))
		if err != nil {
			t.Fatal(err)
		}
		result, err := solver.Solve(t.Context(), board)
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
	if got := solve(true); got.Length != 66 || got.Count.String() != "5889312" {
		t.Errorf("counted %v solutions of %d moves", got.Count, got.Length)
	}
	if got := solve(false); got.Status != GaveUp || len(got.Solutions) > 0 {
		t.Errorf("%s, with %d solutions listed", got.Status, len(got.Solutions))
	}
}
