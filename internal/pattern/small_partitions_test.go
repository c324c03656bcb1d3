package pattern

import (
	"slices"
	"testing"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/boardtest"
	"example.com/fastsolve/internal/conflict"
	"example.com/fastsolve/internal/cpuinfo"
	"example.com/fastsolve/internal/search"
	"example.com/fastsolve/internal/slide"
	"example.com/fastsolve/internal/store"
)

// These partitions build in milliseconds, and yet take the paths of the large ones: more than 16
// cells, four patterns, and a second tier.
func TestSmallPartitionsKeepTheirMovesAndNodeCounts(t *testing.T) {
	for _, c := range []struct {
		shape bitboard.Shape
		tiers []string
		nodes []uint64 // by tier, of all the iterations that fail
	}{
		{bitboard.Shape{Width: 6, Height: 3}, []string{"aabbcd/aabccd/abbcdd"}, []uint64{1821}},
		{bitboard.Shape{Width: 4, Height: 5}, []string{"aaabb/aacbb/dccbc/ddddc"}, []uint64{1115}},
		{bitboard.Square(4), []string{"aabb/aabb/ccdd/ccdd", "aabb/aabb/aacb/cccc"}, []uint64{73845, 13781}},
	} {
		tables := store.New(store.Config{Workers: 2, Note: func(string) {}})
		library := NewLibrary(tables)
		for _, diagram := range c.tiers {
			library.shelves[upright(c.shape)] = append(library.shelves[upright(c.shape)], newShelf(upright(c.shape), diagram).keptIn(tables))
		}
		target := bitboard.BlankFirst(c.shape)
		start := boardtest.Walk(boardtest.Rand(5), target, 60)
		board := bitboard.NewBoard(&start, &target)
		want := boardtest.FirstMoves(conflict.Tree(board, &slide.Pruning, true))
		for tier, h := range library.Heuristics(c.shape, 0) {
			if err := tables.Load(t.Context(), &h.Set); err != nil {
				t.Fatal(err)
			}
			cpuinfo.EachLevel(func() {
				got := boardtest.Deepen(h.Tree(board), search.Plan{Workers: 1, Moves: true})
				if !slices.Equal(got.Moves, want) || got.Finished != c.nodes[tier] {
					t.Errorf("%s: moves %v after %d nodes, want %v after %d", h.Kernel(), got.Moves, got.Finished, want, c.nodes[tier])
				}
			})
		}
	}
}
