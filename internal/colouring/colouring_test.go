package colouring

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/boardtest"
	"example.com/fastsolve/internal/puzzle"
	"example.com/fastsolve/internal/search"
	"example.com/fastsolve/internal/slide"
	"example.com/fastsolve/internal/store"
)

// TestAgainstBreadthFirstSearch takes every kind of goal in both metrics through every way to an
// answer: the parity rule, the exact table, and the trees with and without coarse tables.
func TestAgainstBreadthFirstSearch(t *testing.T) {
	kinds := []struct{ width, height, colours, wild int }{
		{2, 2, 3, 0}, {2, 2, 3, 1}, {2, 2, 3, 2}, {2, 2, 3, 3}, {2, 2, 3, 4}, {2, 2, 2, 0}, {2, 2, 2, 1}, {2, 2, 1, 2},
		{3, 2, 5, 0}, {2, 3, 5, 0}, {3, 2, 5, 2}, {2, 3, 5, 2}, {2, 3, 5, 3}, {3, 2, 4, 0}, {3, 2, 4, 1}, {2, 3, 3, 2},
		{4, 2, 3, 0}, {2, 4, 3, 3}, {3, 3, 3, 0}, {3, 3, 3, 4}, {5, 2, 2, 0}, {2, 5, 2, 3},
		{4, 4, 3, 0}, {4, 4, 2, 5}, {8, 2, 2, 0}, {3, 5, 2, 4}, {5, 4, 2, 0}, {2, 10, 2, 6}, {6, 6, 2, 0},
	}
	if boardtest.Long() {
		kinds = append(kinds, []struct{ width, height, colours, wild int }{
			{4, 2, 7, 0}, {2, 4, 7, 2}, {3, 3, 8, 0}, {3, 3, 8, 2}, {3, 3, 8, 5}, {5, 5, 3, 8}, {10, 10, 2, 20},
		}...)
	}
	for i, kind := range kinds {
		t.Run(fmt.Sprintf("%+v", kind), func(t *testing.T) {
			rng, l := boardtest.Rand(uint64(i)), newLibrary(t, "")
			shape, goals := bitboard.Shape{Width: uint8(kind.width), Height: uint8(kind.height)}, boardtest.Effort(1, 1, 2)
			if shape.Cells() <= 6 {
				goals = boardtest.Effort(2, 5, 40)
			}
			for range goals {
				tiles, target := randomGoal(rng, shape, kind.colours, kind.wild)
				for _, metric := range metrics {
					o := newOracle(tiles, target, metric)
					for _, pick := range rng.Perm(len(o.boards))[:min(len(o.boards), boardtest.Effort(10, 24, 200))] {
						checkBoard(t, l, o, o.boards[pick])
					}
				}
			}
		})
	}
}

func checkBoard(t *testing.T, l *Library, o *oracle, board bitboard.Layout) {
	c, distance := caseOf(t, board, o.target), o.of(&board)
	where := fmt.Sprintf("%v to %v in the %s metric", board, o.target, o.metric)
	if c.Board.Solvable() != (distance >= 0) || c.Colours.MetBy(&c.Board) != (distance == 0) || c.Board.Solved() != (distance == 0) {
		t.Fatalf("%s needs %d moves, but the case says otherwise", where, distance)
	}
	if distance < 0 {
		return
	}
	g, want := l.Goal(c, o.metric), o.first(board)
	exact := loaded(t, l, g.Tiers()[0])
	var root start
	root.set(c, &g.fine)
	if got, plain := exact.Solve(nil, c), exact.views[0].descendPlainly(nil, board.Shape, &root); !slices.Equal(got, want) || !slices.Equal(plain, want) {
		t.Fatalf("%s: the exact table gives %v, and read plainly %v; want %v", where, got, plain, want)
	}
	for _, h := range []*Heuristic{exact, coarse(t, l, g, max(g.fine.arrangements()/8, 60)), nil} {
		tree := g.Tree(c, h, &slide.Pruning)
		estimate := tree.Estimate()
		if estimate > distance || (distance-estimate)%tree.Step != 0 || (estimate == 0) != (distance == 0) {
			t.Fatalf("%s needs %d moves, but the estimate is %d in steps of %d", where, distance, estimate, tree.Step)
		}
		// Keep to searches that are over at once.
		if (distance-estimate)*board.Cells() <= 80 {
			if got := boardtest.FirstMoves(tree); !slices.Equal(got, want) {
				t.Fatalf("%s: the search gives %v, want %v", where, got, want)
			}
		}
	}
}

// TestWholeTables compares every layer of tables that are large enough for spans, and for workers
// to share them, with a search by a cursor.
func TestWholeTables(t *testing.T) {
	rng := boardtest.Rand(1)
	for _, kind := range []struct{ width, height, colours, wild int }{{3, 3, 6, 2}, {2, 5, 4, 0}, {4, 5, 4, 0}} {
		shape := bitboard.Shape{Width: uint8(kind.width), Height: uint8(kind.height)}
		tiles, target := randomGoal(rng, shape, kind.colours, kind.wild)
		metric := metrics[kind.height%2]
		var want []uint64
		for _, distance := range newOracle(tiles, target, metric).distance {
			want = append(want, make([]uint64, max(distance+1-len(want), 0))...)
			want[distance]++
		}
		if got, err := newLibrary(t, "").Census(t.Context(), caseOf(t, tiles, target), metric); err != nil || !slices.Equal(got, want) {
			t.Errorf("the census of %v is %v, %v; want %v", target, got, err, want)
		}
	}
}

func TestPublishedCensus(t *testing.T) {
	for _, row := range boardtest.CaseTable(t, "published/census.tsv")[1:] {
		var shape bitboard.Shape
		if _, err := fmt.Sscanf(row[0], "%dx%d", &shape.Width, &shape.Height); err != nil {
			t.Fatal(err)
		}
		if shape.Cells() > boardtest.Effort(10, 10, 12) {
			continue
		}
		metric := puzzle.Metric(slices.Index(puzzle.MetricNames[:], row[1]))
		census, err := newLibrary(t, "").Census(t.Context(), lastGoal(t, shape), metric)
		if got := strings.Trim(fmt.Sprint(census), "[]"); err != nil || got != row[2] {
			t.Errorf("the %s census of %v is %s, %v; want %s", row[1], shape, got, err, row[2])
		}
	}
}

func TestCensusRefusesWhatDoesNotFit(t *testing.T) {
	l := newLibrary(t, "")
	l.Store.Memory = 1 << 20
	for _, shape := range []bitboard.Shape{{Width: 4, Height: 3}, bitboard.Square(4), {Width: 2, Height: 9}, bitboard.Square(10)} {
		if _, err := l.Census(t.Context(), lastGoal(t, shape), puzzle.Multi); !errors.Is(err, store.ErrMemory) {
			t.Errorf("%v: got %v, want a want of memory", shape, err)
		}
	}
}

// TestKernels holds each kernel to the nodes of a plain walk, and the 4x4 kernel to the moves of
// the one that serves all shapes.
func TestKernels(t *testing.T) {
	rng, l := boardtest.Rand(2), newLibrary(t, "")
	for i := range boardtest.Effort(8, 16, 200) {
		shape := []bitboard.Shape{bitboard.Square(4), bitboard.Square(4), {Width: 5, Height: 3}, {Width: 7, Height: 10}}[i%4]
		tiles, target := randomGoal(rng, shape, shape.Cells()-1-i%3, i/4%2*4)
		c := caseOf(t, boardtest.Walk(rng, tiles, 14), target)
		for _, metric := range metrics {
			g := l.Goal(c, metric)
			plain := g.Tree(c, nil, &slide.Pruning)
			tree := g.Tree(c, coarse(t, l, g, 1<<17), &slide.Pruning)
			boardtest.CheckNodes(t, tree)
			want := boardtest.FirstMoves(plain)
			if got := boardtest.Deepen(tree, search.Plan{Workers: 2, Moves: true}).Moves; !slices.Equal(got, want) || !c.SolvedBy(got) {
				t.Fatalf("%v to %v: tables give %v, and none %v", c.Board.Home[:shape.Cells()], target, got, want)
			}
		}
	}
}

func TestCrossingsOfAnOrdinaryBoardAreItsManhattanDistance(t *testing.T) {
	rng, l := boardtest.Rand(3), newLibrary(t, "")
	for range 100 {
		c := &puzzle.Case{Board: boardtest.Solvable(rng, bitboard.Shape{Width: uint8(2 + rng.IntN(9)), Height: uint8(2 + rng.IntN(9))})}
		// The blank's own crossings can add to it, where no tile has to cross.
		if got := l.Goal(c, puzzle.Single).Tree(c, nil, &slide.Pruning).Estimate(); got < int(c.Board.Manhattan) || c.Board.Cells() > 30 && got != int(c.Board.Manhattan) {
			t.Fatalf("%v: got %d, want %d", c.Board, got, c.Board.Manhattan)
		}
	}
}

// TestMirrorImagesShareTables also pins which goals have exact tables, and in which tier.
func TestMirrorImagesShareTables(t *testing.T) {
	l := newLibrary(t, "")
	for _, want := range []struct {
		shape bitboard.Shape
		goal  puzzle.Goal
		tiers int
		exact bool
	}{
		{bitboard.Shape{Width: 5, Height: 2}, puzzle.Goal{}, 1, true},
		{bitboard.Shape{Width: 4, Height: 3}, puzzle.Goal{}, 2, true},
		{bitboard.Square(4), puzzle.RowsGoal(1), 1, true},
		{bitboard.Square(4), puzzle.FringeGoal(), 2, true},
		{bitboard.Square(5), puzzle.RowsGoal(1), 2, true},
		{bitboard.Square(4), puzzle.Goal{}, 3, false},
		{bitboard.Square(10), puzzle.Goal{}, 0, false},
	} {
		c, err := want.goal.Case(&puzzle.Position{Layout: bitboard.BlankLast(want.shape)}, puzzle.NoLimit)
		if err != nil {
			t.Fatal(err)
		}
		tiers := l.Goal(&c, puzzle.Multi).Tiers()
		if len(tiers) != want.tiers || len(tiers) > 0 && tiers[len(tiers)-1].Exact != want.exact {
			t.Fatalf("%v %v has %d tiers, want %+v", want.shape, &want.goal, len(tiers), want)
		}
		if c.Colours != nil {
			continue
		}
		c.Board = (bitboard.Transpose | bitboard.FlipRows).Board(&c.Board)
		for i, h := range l.Goal(&c, puzzle.Multi).Tiers() {
			if !slices.Equal(h.Tables, tiers[i].Tables) || want.shape.Width == want.shape.Height && len(h.Tables) != 1 {
				t.Errorf("%v: the %s are not shared", want.shape, h.Name)
			}
		}
	}
}

// TestMemo takes a shape whose longest solutions do not fit the memo.
func TestMemo(t *testing.T) {
	l := newLibrary(t, "")
	census := boardtest.NewCensus(boardtest.Goal(bitboard.Shape{Width: 4, Height: 2}, 7))
	exact := loaded(t, l, l.Goal(&puzzle.Case{Board: census.Boards[0]}, puzzle.Single).Exact())
	for i := len(census.Boards) - 1; i >= 0; i -= 1 + (len(census.Boards)-i)/200 {
		want := append([]bitboard.Move{bitboard.Up}, census.First(census.Boards[i], slide.Order)...)
		for range 2 {
			if got := exact.Solve([]bitboard.Move{bitboard.Up}, &puzzle.Case{Board: census.Boards[i]}); !slices.Equal(got, want) {
				t.Fatalf("%v: got %v, want %v", census.Boards[i].Home[:8], got, want)
			}
		}
	}
}

func BenchmarkCensus(b *testing.B) {
	for _, shape := range []bitboard.Shape{bitboard.Square(3), {Width: 5, Height: 2}} {
		for _, metric := range metrics {
			b.Run(fmt.Sprint(shape, "/", metric), func(b *testing.B) {
				l, goal := newLibrary(b, ""), lastGoal(b, shape)
				for b.Loop() {
					if _, err := l.Census(b.Context(), goal, metric); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
