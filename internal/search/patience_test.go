package search_test

import (
	"context"
	"slices"
	"sync/atomic"
	"testing"

	"example.com/fastsolve/internal/search"
)

// withAndWithoutTraces returns a tree, and the same with a kernel that cannot say where it stopped.
func withAndWithoutTraces(tree search.Tree) map[string]search.Tree {
	plain := tree
	plain.Open = func() search.Walker { return struct{ search.Walker }{tree.Open()} }
	return map[string]search.Tree{"as it is": tree, "without traces": plain}
}

func TestHandingTasksBackChangesNeitherNodesNorMoves(t *testing.T) {
	tree, solved := deepTree()
	search.LosePatience(t)
	for name, tree := range withAndWithoutTraces(tree) {
		for _, workers := range []int{1, 3} {
			plan := search.Plan{Workers: workers, Moves: true}
			s := search.Search{Progress: search.Progress{Bound: solved.Bound - 2, Forecast: search.SplitNodes}}
			if outcome := s.Iterate(t.Context(), tree, plan); outcome != search.Exhausted || s.Nodes != solved.Last {
				t.Errorf("%s, %d workers: outcome %v after %d nodes, want exhaustion after %d", name, workers, outcome, s.Nodes, solved.Last)
			}
			for outcome := search.Overran; outcome == search.Overran; {
				outcome = s.Iterate(t.Context(), tree, plan)
			}
			if !slices.Equal(s.Moves, solved.Moves) {
				t.Errorf("%s, %d workers: moves %v, want %v", name, workers, s.Moves, solved.Moves)
			}
		}
	}
}

// briefRun is a context that ends once a worker has looked at it so many times. It
// stands for a job whose time is too short for the largest tasks.
type briefRun struct {
	context.Context
	looksLeft *atomic.Int64
}

func (b briefRun) Err() error {
	if b.looksLeft.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

func TestRunsShorterThanATaskStillAdvance(t *testing.T) {
	tree, solved := deepTree()
	search.LosePatience(t)
	for name, tree := range withAndWithoutTraces(tree) {
		// With no forecast, the tasks are as large as can be.
		progress := search.Progress{Bound: solved.Bound - 2, Done: tree.Order[:1]}
		for progress.Bound < solved.Bound {
			ctx := briefRun{t.Context(), new(atomic.Int64)}
			ctx.looksLeft.Store(3)
			s := search.Search{Progress: progress}
			s.Iterate(ctx, tree, search.Plan{Workers: 1})
			if s.Bound == progress.Bound && tree.Compare(s.Done, progress.Done) <= 0 {
				t.Fatalf("%s: a run got no further than %v", name, progress.Done)
			}
			progress = search.Progress{Bound: s.Bound, Done: s.Done}
		}
	}
}
