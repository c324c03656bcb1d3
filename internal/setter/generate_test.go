package setter

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"example.com/fastsolve"
	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/boardtest"
	"example.com/fastsolve/internal/engine"
	"example.com/fastsolve/internal/format"
	"example.com/fastsolve/internal/puzzle"
	"example.com/fastsolve/internal/slide"
	"example.com/fastsolve/internal/stream"
)

func newSolver(t testing.TB, options fastsolve.Options) Solver {
	t.Helper()
	solver, err := fastsolve.New(options)
	if err != nil {
		t.Fatal(err)
	}
	return engine.Of(solver).Lengths
}

func span(low, high int) *format.Range { return &format.Range{Min: low, Max: high} }

// sharedEnumerations saves each test the listing of a puzzle. No test here is parallel.
var sharedEnumerations = map[goal]*enumeration{}

func generated(t testing.TB, plan Plan, options fastsolve.Options) []byte {
	t.Helper()
	var out bytes.Buffer
	plan.enumerations, options.Metric = sharedEnumerations, plan.Metric.String()
	if err := Generate(t.Context(), plan, newSolver(t, options), &out); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// casesOf generates a file, and reads it back with the solver's own parser.
func casesOf(t *testing.T, plan Plan) (cases []puzzle.Case) {
	t.Helper()
	in := stream.Input{Format: plan.Format, Limit: puzzle.NoLimit}
	if plan.Goal != nil {
		in.Goal = *plan.Goal
	}
	err := in.Open(t.Context(), bytes.NewReader(generated(t, plan, fastsolve.Options{})))
	if err == nil {
		err = in.Each(t.Context(), func(more []puzzle.Case) error {
			cases = append(cases, more...)
			return nil
		})
	}
	if err != nil || int64(len(cases)) != plan.Count {
		t.Fatalf("read %d of %d cases: %v", len(cases), plan.Count, err)
	}
	return cases
}

func textbookLength(board bitboard.Board) int {
	moves, _ := boardtest.Textbook(board, slide.Order)
	return len(moves)
}

// A user's seed stands for a file. If this test fails, that promise is broken: mend the code.
func TestSeedsGiveTheSameFilesEverywhere(t *testing.T) {
	for _, test := range []struct {
		plan   Plan
		digest string
	}{
		{Plan{Format: format.Tobo, Count: 5000, Unsolvable: 5, AtLimit: 5, OverLimit: 5}, "e06b1825ccc89f8e"},
		{Plan{Format: format.Tobo, Count: 50, Scramble: span(0, 12)}, "ff052576329f0d9a"},
		{Plan{Format: format.MissingPiece, Count: 300, Scramble: span(0, 24), Unsolvable: 10, OverLimit: 20}, "1b48ff9cc533fd82"},
		{Plan{Format: format.Boards, Count: 20, Size: "4", Moves: span(20, 34)}, "a24f59b25eb90d44"},
		{Plan{Format: format.Boards, Count: 2, Size: "8", Moves: span(45, 45)}, "3dbce4015094fb41"},
		{Plan{Format: format.Grid, Count: 50, Size: "7x4"}, "b5f779e24c1d5422"},
		{Plan{Format: format.UVa10181, Count: 5, Limit: span(30, 30)}, "c89e2b9e4c71b64c"},
		{Plan{Format: format.Eight, Count: 50, Moves: span(0, 31)}, "65a9ab3e153e1708"},
		{Plan{Format: format.MissingPiece, Count: 60, Tricky: true}, "fad9f37a94ba856b"},
		{Plan{Format: format.Tobo, Count: 80, Tricky: true}, "fd0df7ce775db0fd"},
		{Plan{Format: format.Pairs, Count: 30, Size: "3..5", Limit: span(4, 4), Metric: puzzle.Multi}, "74f22727cdf7f457"},
	} {
		test.plan.Seed = 2001
		for _, options := range []fastsolve.Options{{Workers: 1}, {Workers: 3, Heuristic: "manhattan"}} {
			if got := fmt.Sprintf("%.8x", sha256.Sum256(generated(t, test.plan, options))); got != test.digest {
				t.Errorf("%s with %d workers: digest %s, want %s", test.plan.Format.Name, options.Workers, got, test.digest)
			}
		}
	}
}

func TestLargerCountOnlyAddsCases(t *testing.T) {
	plan := Plan{Format: format.MissingPiece, Count: 5, Size: "4..6", Moves: span(5, 15)}
	few := generated(t, plan, fastsolve.Options{})
	plan.Count = 40
	if many := generated(t, plan, fastsolve.Options{}); !bytes.HasPrefix(many, few) {
		t.Error("5 cases are not the first of 40")
	}
	plan.Seed++
	if other := generated(t, plan, fastsolve.Options{}); bytes.HasPrefix(other, few) {
		t.Error("another seed gives the same cases")
	}
}

func TestBoardsAreUniform(t *testing.T) {
	census := boardtest.NewCensus(boardtest.Goal(bitboard.Shape{Width: 3, Height: 2}, 5))
	for name, test := range map[string]struct {
		plan    Plan
		optimum format.Range // -1 for unsolvable
	}{
		"solvable":   {Plan{}, format.Range{Max: 21}},
		"unsolvable": {Plan{Unsolvable: 100}, format.Range{Min: -1, Max: -1}},
		"exact":      {Plan{Moves: span(14, 14)}, format.Range{Min: 14, Max: 14}},
		"within":     {Plan{Limit: span(9, 9)}, format.Range{Max: 9}},
	} {
		t.Run(name, func(t *testing.T) {
			kinds := 0
			for _, board := range census.Boards {
				if test.optimum.Min < 0 || test.optimum.Has(census.Distance(&board)) {
					kinds++
				}
			}
			const each = 100
			test.plan.Format, test.plan.Size, test.plan.Count = format.Boards, "3x2", int64(each*kinds)
			counts := map[bitboard.Board]float64{}
			for _, c := range casesOf(t, test.plan) {
				if counts[c.Board]++; !test.optimum.Has(census.Distance(&c.Board)) {
					t.Fatalf("a board has the optimum %d", census.Distance(&c.Board))
				}
			}
			var chiSquare float64
			for _, count := range counts {
				chiSquare += (count - each) * (count - each) / each
			}
			freedom := float64(kinds - 1)
			if len(counts) != kinds || math.Abs(chiSquare-freedom) > 4*math.Sqrt(2*freedom) {
				t.Errorf("%d of %d boards came up, with a chi-square of %.0f", len(counts), kinds, chiSquare)
			}
		})
	}
}

func TestMovesIsTheOptimum(t *testing.T) {
	spiral, _ := format.ParseGoal("spiral")
	for _, plan := range []Plan{
		{Format: format.Eight, Moves: span(31, 31)},
		{Format: format.Eight, Moves: span(30, 30), Goal: &spiral},
		{Format: format.MissingPiece, Moves: span(31, 31), Size: "3"},
		{Format: format.MissingPiece, Moves: span(0, 0)},
		{Format: format.MissingPiece, Moves: span(15, 15)},
		{Format: format.Boards, Moves: span(6, 6), Size: "2"},
		{Format: format.Boards, Moves: span(44, 44), Size: "7"},
		{Format: format.Grid, Moves: span(27, 27), Size: "3x4", Goal: &spiral},
		{Format: format.UVa10181, Moves: span(30, 30)},
	} {
		plan.Count = 4
		for _, c := range casesOf(t, plan) {
			if got := textbookLength(c.Board); got != plan.Moves.Min {
				t.Errorf("%s %v: the optimum is %d, want %v", plan.Format.Name, c.Board.Shape, got, plan.Moves)
			}
		}
	}
}

// runsToSolve is the optimum in the multi-tile metric, by plain iterative deepening.
func runsToSolve(board bitboard.Board) (runs int) {
	var solves func(board bitboard.Board, runs int, last bitboard.Move) bool
	solves = func(board bitboard.Board, runs int, last bitboard.Move) bool {
		for move := bitboard.Move(0); move < bitboard.Slides && int(board.Manhattan) <= runs*(int(max(board.Width, board.Height))-1) && runs > 0; move++ {
			for next := board; move != last && move != last.Opposite() && next.Slide(move); {
				if solves(next, runs-1, move) {
					return true
				}
			}
		}
		return board.Solved()
	}
	for !solves(board, runs, noMove) {
		runs++
	}
	return runs
}

func TestMultiTileMovesCountAsOne(t *testing.T) {
	for _, test := range []struct {
		plan Plan
		want format.Range
	}{
		{Plan{Size: "3", Moves: span(9, 9)}, *span(9, 9)},
		{Plan{Size: "2x3", Moves: span(20, 20)}, *span(20, 20)},
		{Plan{Size: "4..6", Moves: span(5, 5)}, *span(5, 5)},
		{Plan{Size: "5x3", Scramble: span(3, 3)}, *span(3, 3)},
		{Plan{Size: "4", Limit: span(4, 4), OverLimit: 100}, *span(5, 5)},
		{Plan{Size: "3", Limit: span(6, 6)}, *span(0, 6)},
	} {
		test.plan.Format, test.plan.Metric, test.plan.Count = format.Boards, puzzle.Multi, 5
		for _, c := range casesOf(t, test.plan) {
			if got := runsToSolve(c.Board); !test.want.Has(got) {
				t.Errorf("a %v board needs %d moves, want %v", c.Board.Shape, got, test.want)
			}
		}
	}
}

func TestAllHardestToboGridsComeUp(t *testing.T) {
	grids := map[bitboard.Grid]bool{}
	cases := casesOf(t, Plan{Format: format.Tobo, Count: 400, Moves: span(11, 11)})
	for i := range cases {
		grids[cases[i].Grid], cases[i].Limit = true, puzzle.NoLimit
	}
	answers, err := newSolver(t, fastsolve.Options{})(t.Context(), cases)
	if err != nil || len(grids) != 20 {
		t.Fatalf("%d different grids, want 20: %v", len(grids), err)
	}
	for i, a := range answers {
		if a.Length != 11 {
			t.Fatalf("%v needs %d moves", cases[i].Grid, a.Length)
		}
	}
}

func TestSharesOfEdgeCases(t *testing.T) {
	plan := Plan{Format: format.MissingPiece, Count: 1000, Limit: span(2, 12), Scramble: span(0, 1), Unsolvable: 10, AtLimit: 20, OverLimit: 30}
	counts := map[string]int{}
	for _, c := range casesOf(t, plan) {
		switch {
		case !c.Board.Solvable():
			counts["unsolvable"]++
		case textbookLength(c.Board) == int(c.Limit):
			counts["at"]++
		case textbookLength(c.Board) == int(c.Limit)+1:
			counts["over"]++
		case textbookLength(c.Board) <= 1:
			counts["scrambled"]++
		default:
			t.Fatalf("a board with the limit %d needs %d moves", c.Limit, textbookLength(c.Board))
		}
	}
	for kind, want := range map[string]int{"unsolvable": 100, "at": 200, "over": 300, "scrambled": 400} {
		if got := counts[kind]; got < want-50 || got > want+50 {
			t.Errorf("%d cases are %s, want about %d", got, kind, want)
		}
	}
}

func TestLimitCapsTheOptimum(t *testing.T) {
	for _, plan := range []Plan{{}, {Scramble: span(10, 26)}} {
		plan.Format, plan.Size, plan.Count, plan.Limit = format.Boards, "4", 30, span(18, 18)
		for _, c := range casesOf(t, plan) {
			if got := textbookLength(c.Board); got > 18 {
				t.Errorf("a board needs %d moves", got)
			}
		}
	}
}

func TestImpossiblePlansWriteNothing(t *testing.T) {
	spiral, _ := format.ParseGoal("spiral")
	small, _ := format.ParseGoal("1 2/3 0")
	for want, plan := range map[string]Plan{
		"3x3 board for this goal needs 31": {Format: format.Eight, Moves: span(0, 32)},
		"3x3 board for this goal needs 30": {Format: format.Eight, Moves: span(31, 31), Goal: &spiral},
		"4x4 board known needs 80":         {Format: format.UVa10181, Moves: span(81, 81)},
		"3x3 board for this goal needs 24": {Format: format.Grid, Moves: span(25, 25), Metric: puzzle.Multi},
		"does not apply to eight":          {Format: format.Eight, Metric: puzzle.Multi},
		"Tobo grid needs 11":               {Format: format.Tobo, Moves: span(12, 12)},
		"--over-limit asks":                {Format: format.Boards, Size: "2", Limit: span(6, 6), OverLimit: 1},
		"carries no limit":                 {Format: format.Grid, AtLimit: 1},
		"a limit in tobo is from 0 to 9":   {Format: format.Tobo, Limit: span(0, 10)},
		"cannot be below --moves":          {Format: format.Eight, Moves: span(9, 9), Limit: span(8, 8)},
		"choose one":                       {Format: format.Eight, Moves: span(9, 9), Scramble: span(8, 8)},
		"at most 100":                      {Format: format.Tobo, Unsolvable: 60, OverLimit: 41},
		"is from 3 to 10":                  {Format: format.MissingPiece, Size: "2..4"},
		"is from 2 to 10":                  {Format: format.Grid, Size: "260x3"},
		"are square":                       {Format: format.MissingPiece, Size: "4x3"},
		"as in 4, 3..10 or 4x3":            {Format: format.Grid, Size: "big"},
		"always 3x3":                       {Format: format.Tobo, Goal: &spiral},
		"the goal is 2x2":                  {Format: format.Grid, Size: "3", Goal: &small},
	} {
		var out bytes.Buffer
		plan.Count = 1
		err := Generate(t.Context(), plan, nil, &out)
		if !errors.As(err, new(PlanError)) || !strings.Contains(err.Error(), want) || out.Len() > 0 {
			t.Errorf("got %v and %d bytes, want a PlanError with %q", err, out.Len(), want)
		}
	}
}

func TestHopelessSearchesEnd(t *testing.T) {
	answering := func(a puzzle.Answer) Solver {
		return func(_ context.Context, cases []puzzle.Case) ([]puzzle.Answer, error) { return []puzzle.Answer{a}, nil }
	}
	for want, test := range map[string]struct {
		size  string
		moves int
		solve Solver
	}{
		"beyond proof":      {"5", 1000, nil},
		"too rare":          {"4", 80, answering(puzzle.Answer{Status: puzzle.Solved, Length: 78})},
		"--timeout ran out": {"4", 80, answering(puzzle.Answer{Status: puzzle.GaveUp})},
	} {
		plan := Plan{Format: format.Boards, Count: 1, Size: test.size, Moves: span(test.moves, test.moves)}
		if err := Generate(t.Context(), plan, test.solve, new(bytes.Buffer)); !errors.Is(err, ErrGaveUp) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want to give up with %q", err, want)
		}
	}
}
