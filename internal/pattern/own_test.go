package pattern_test

import (
	"errors"
	"strings"
	"testing"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/boardtest"
	"example.com/fastsolve/internal/pattern"
	"example.com/fastsolve/internal/search"
	"example.com/fastsolve/internal/slide"
	"example.com/fastsolve/internal/store"
)

func TestAPartitionThatDoesNotFitIsRefusedWithItsCause(t *testing.T) {
	for diagram, cause := range map[string]string{
		"":                                   "draw a letter",
		"aabb":                               "draw a letter",
		"1122/1122":                          "draw a letter",
		"aab/ab":                             "differ in length",
		"a/b":                                "outside 2x2",
		"ab/cd/ef":                           "6 patterns, and the most is 4",
		"*a/a*":                              "only one cell",
		"aaa/aaa/aaa":                        "a has 9 cells",
		strings.Repeat("abcdef/", 5):         "30 cells",
		strings.Repeat("a", 1e6) + "/aaaaaa": "differ in length",
	} {
		if _, err := quietLibrary("").With([]string{diagram}); err == nil || !strings.Contains(err.Error(), cause) || len(err.Error()) > 200 {
			t.Errorf("%.30q gives %.300v, want %q", diagram, err, cause)
		}
	}
}

func TestATableBeyondTheKernelsOffsetsIsAnError(t *testing.T) {
	if testing.Short() {
		t.Skip("it counts half a million sets")
	}
	if _, err := quietLibrary("").With([]string{"aaaabb/aaaabb/ccccbb/ccccbb"}); !errors.Is(err, pattern.ErrTooLarge) {
		t.Errorf("eight tiles on 24 cells give %v", err)
	}
}

func TestAPartitionBeyondTheMemoryCapIsAnError(t *testing.T) {
	library := quietLibrary("")
	library.Memory = 1 << 20
	if _, err := library.With([]string{"aabb/aabb/aabb/accc"}); !errors.Is(err, store.ErrMemory) {
		t.Errorf("With gives %v", err)
	}
}

func TestOwnPartitionsNeverOverestimate(t *testing.T) {
	diagrams := []string{"ab/ba", "Z*Y ZYY", "ab/ab/cb/cd", "abca/bbca", "aab/c*b/cdd"}
	library := quietLibrary("")
	own := must(library.With(diagrams))
	for _, shape := range everyShape() {
		if !own.HasOwn(shape) || shape.Cells() > boardtest.Effort(6, 8, 9) {
			continue
		}
		for home := 1; home < shape.Cells(); home += boardtest.Effort(2, shape.Cells()-1, 1) {
			h := loaded(t, library, own.Heuristics(shape, bitboard.Cell(home))[0])
			census := boardtest.NewCensus(boardtest.Goal(shape, bitboard.Cell(home)))
			census.CheckHeuristic(t, func(b bitboard.Board) search.Tree { return h.Tree(b, &slide.Pruning) })
		}
	}
}

func TestTheSamePartitionsArePlannedOnce(t *testing.T) {
	library := quietLibrary("")
	own := must(library.With([]string{"aab/abb"}))
	if must(own.With([]string{"aab/abb"})) != own || must(own.With(nil)) != library.Library {
		t.Error("With made a new library")
	}
}

func FuzzPartition(f *testing.F) {
	for _, diagram := range []string{"aab/abb", "*a/ab", "ab/cd/ab", "a/", "ÄÄ/aa"} {
		f.Add(diagram)
	}
	f.Fuzz(func(t *testing.T, diagram string) {
		library := quietLibrary("")
		own, err := library.With([]string{diagram[:min(len(diagram), 10)]})
		for _, shape := range everyShape() {
			if err != nil || !own.HasOwn(shape) {
				continue
			}
			board := boardtest.Scrambled(boardtest.Rand(1), shape, 12)
			h := loaded(t, library, own.Heuristics(shape, board.BlankHome())[0])
			if moves := boardtest.FirstMoves(h.Tree(board, &slide.Pruning)); len(moves) > 12 || !board.SolvedBy(moves) {
				t.Errorf("%v: the moves are %v", shape, moves)
			}
		}
	})
}
