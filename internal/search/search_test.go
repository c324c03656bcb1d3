package search_test

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/boardtest"
	"example.com/fastsolve/internal/conflict"
	"example.com/fastsolve/internal/search"
	"example.com/fastsolve/internal/slide"
)

// deepTree returns a tree that is worth splitting, and its finished search by one worker.
var deepTree = sync.OnceValues(func() (search.Tree, search.Search) {
	for rng := boardtest.Rand(3); ; {
		tree := conflict.Tree(boardtest.Scrambled(rng, bitboard.Square(4), 44), &slide.Pruning, false)
		s := boardtest.Deepen(tree, search.Plan{Workers: 1, Moves: true})
		if s.Last > search.SplitNodes/2 && s.Last < 3*search.SplitNodes {
			return tree, s
		}
	}
})

// iterateAt searches one bound. A large forecast has it cut into many tasks.
func iterateAt(tree search.Tree, bound int, plan search.Plan) (search.Search, search.Outcome) {
	s := search.Search{Progress: search.Progress{Bound: bound, Forecast: 64 * search.SplitNodes}}
	outcome := s.Iterate(context.Background(), tree, plan)
	return s, outcome
}

func TestSplittingChangesNeitherNodesNorMoves(t *testing.T) {
	tree, solved := deepTree()
	whole := search.Search{Progress: search.Progress{Bound: solved.Bound - 2}}
	if outcome := whole.Iterate(t.Context(), tree, search.Plan{Workers: 1}); outcome != search.Exhausted {
		t.Fatalf("the whole iteration ended with %v", outcome)
	}
	for _, workers := range []int{1, 2, 7, 64} {
		plan := search.Plan{Workers: workers, Moves: true}
		if s, outcome := iterateAt(tree, solved.Bound-2, plan); outcome != search.Exhausted || s.Nodes != whole.Nodes {
			t.Errorf("%d workers: outcome %v after %d nodes, want exhaustion after %d", workers, outcome, s.Nodes, whole.Nodes)
		}
		if s, _ := iterateAt(tree, solved.Bound, plan); !slices.Equal(s.Moves, solved.Moves) {
			t.Errorf("%d workers: moves %v, want %v", workers, s.Moves, solved.Moves)
		}
	}
}

// spy is a walker that searches by Push and Pop alone, and reports each node that it expands.
type spy struct {
	search.Walker
	order []bitboard.Move
	path  []bitboard.Move
	visit func(path []bitboard.Move)
}

func spyOn(tree search.Tree, visit func(path []bitboard.Move)) search.Tree {
	return search.Tree{Order: tree.Order, Step: tree.Step, Open: func() search.Walker { return &spy{Walker: tree.Open(), order: tree.Order, visit: visit} }}
}

func (s *spy) Push(move bitboard.Move) bool {
	if !s.Walker.Push(move) {
		return false
	}
	s.path = append(s.path, move)
	return true
}

func (s *spy) Pop() {
	s.Walker.Pop()
	s.path = s.path[:len(s.path)-1]
}

// Search visits the dead ends, which splitting must leave to exactly one task. It is for bounds
// with no solution.
func (s *spy) Search(left int) bool {
	meter, deadEnd := s.Gauge(), true
	if meter.Due() && meter.Halt() {
		return true
	}
	for _, move := range s.order {
		if !s.Push(move) {
			continue
		}
		meter.Nodes++
		within := s.Estimate() < left
		halted := within && s.Search(left-1)
		if s.Pop(); halted {
			return true
		}
		deadEnd = deadEnd && !within
	}
	if deadEnd {
		s.visit(s.path)
	}
	return false
}

// The frontier passes dead ends of its own, above the tasks, so only those this deep are compared.
const deepEnough = 24

// deadEnds counts the visits to each deep dead end of a tree.
type deadEnds struct {
	mutex  sync.Mutex
	visits map[string]int
}

func (d *deadEnds) visit(path []bitboard.Move) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if len(path) >= deepEnough {
		d.visits[string(path)]++
	}
}

func deadEndsOf(t *testing.T, tree search.Tree, bound int) map[string]int {
	t.Helper()
	all := deadEnds{visits: map[string]int{}}
	walker := spyOn(tree, all.visit).Open()
	defer walker.Close()
	walker.Gauge().Allow(1 << 40)
	if walker.Search(bound); len(all.visits) < 50 {
		t.Fatalf("only %d dead ends are deep enough to compare", len(all.visits))
	}
	return all.visits
}

func TestSharesPartitionATree(t *testing.T) {
	tree, solved := deepTree()
	want := deadEndsOf(t, tree, solved.Bound-2)
	for _, count := range []int{2, 5} {
		got := deadEnds{visits: map[string]int{}}
		var solutions [][]bitboard.Move
		for index := range count {
			plan := search.Plan{Workers: 1 + index%2, Moves: true, Share: search.Share{Index: index, Count: count}}
			s := search.Search{Progress: search.Progress{Bound: solved.Bound - 2}}
			s.Iterate(t.Context(), spyOn(tree, got.visit), plan)
			if s, outcome := iterateAt(tree, solved.Bound, plan); outcome == search.Found {
				solutions = append(solutions, s.Moves)
			}
		}
		for path := range want {
			if got.visits[path] != 1 {
				t.Fatalf("%d shares visit %v %d times", count, []byte(path), got.visits[path])
			}
		}
		if len(solutions) == 0 || !slices.Equal(slices.MinFunc(solutions, tree.Compare), solved.Moves) {
			t.Errorf("%d shares find %v, and the first should be %v", count, solutions, solved.Moves)
		}
	}
}

func TestResumingLosesNothing(t *testing.T) {
	tree, solved := deepTree()
	got := deadEnds{visits: map[string]int{}}
	s := search.Search{Progress: search.Progress{Bound: solved.Bound - 2, Forecast: search.SplitNodes}}
	resumed := 0
	for round := 0; s.Bound < solved.Bound; round++ {
		ctx, cancel := context.WithCancel(t.Context())
		var visits atomic.Int64
		interrupted := spyOn(tree, func(path []bitboard.Move) {
			if got.visit(path); visits.Add(1) == 500*int64(round+1) {
				cancel()
			}
		})
		if len(s.Done) > 0 {
			resumed++
		}
		s = search.Search{Progress: s.Progress}
		s.Iterate(ctx, interrupted, search.Plan{Workers: 1 + round%3})
		cancel()
	}
	if resumed == 0 {
		t.Error("the search never resumed from a path")
	}
	for path := range deadEndsOf(t, tree, solved.Bound-2) {
		if got.visits[path] == 0 {
			t.Fatalf("%v was never visited", []byte(path))
		}
	}
}

func TestResumingAlongTheSolutionFindsIt(t *testing.T) {
	tree, solved := deepTree()
	for _, depth := range []int{1, 10, solved.Bound - 1, solved.Bound} {
		s := search.Search{Progress: search.Progress{Bound: solved.Bound, Done: solved.Moves[:depth], Forecast: 64 * search.SplitNodes}}
		if s.Iterate(t.Context(), tree, search.Plan{Workers: 2, Moves: true}); !slices.Equal(s.Moves, solved.Moves) {
			t.Errorf("from depth %d: moves %v, want %v", depth, s.Moves, solved.Moves)
		}
	}
}

func TestCancellingEndsAHopelessIteration(t *testing.T) {
	tree := conflict.Tree(boardtest.Solvable(boardtest.Rand(4), bitboard.Square(8)), &slide.Pruning, true)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	bound := tree.Estimate() + 40
	s := search.Search{Progress: search.Progress{Bound: bound, Forecast: 1 << 30}}
	outcome := s.Iterate(ctx, tree, search.Plan{Workers: 3, Report: func(search.Progress) { cancel() }})
	if outcome != search.Cancelled || s.Bound != bound {
		t.Errorf("outcome %v at bound %d, want cancellation at %d", outcome, s.Bound, bound)
	}
}
