package colouring

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/boardtest"
	"example.com/fastsolve/internal/puzzle"
	"example.com/fastsolve/internal/slide"
	"example.com/fastsolve/internal/store"
)

var metrics = []puzzle.Metric{puzzle.Single, puzzle.Multi}

func newLibrary(t testing.TB, cache string) *Library {
	s := store.New(store.Config{Cache: store.Cache(cache), Workers: 2, Note: func(string) {}})
	t.Cleanup(s.Close)
	return &Library{Store: s}
}

// oracle is a breadth-first search over layouts as people write them. It shares nothing with the
// tables.
type oracle struct {
	target   bitboard.Layout
	metric   puzzle.Metric
	boards   []bitboard.Layout // every arrangement of the tiles, solvable or not
	distance map[string]int    // of the solvable ones
}

func newOracle(tiles, target bitboard.Layout, metric puzzle.Metric) *oracle {
	o := &oracle{target: target, metric: metric, distance: map[string]int{}}
	var queue []bitboard.Layout
	slices.Sort(tiles.Tiles())
	for more := true; more; more = nextOrder(tiles.Tiles()) {
		if o.boards = append(o.boards, tiles); o.meets(&tiles) {
			o.distance[string(tiles.Tiles())], queue = 0, append(queue, tiles)
		}
	}
	for i := 0; i < len(queue); i++ {
		distance := o.of(&queue[i])
		for _, next := range o.moves(queue[i]) {
			if o.of(&next) < 0 {
				o.distance[string(next.Tiles())], queue = distance+1, append(queue, next)
			}
		}
	}
	return o
}

// nextOrder steps to the next permutation in sorted order.
func nextOrder(tiles []uint8) bool {
	i := len(tiles) - 2
	for i >= 0 && tiles[i] >= tiles[i+1] {
		i--
	}
	if i < 0 {
		return false
	}
	slices.Reverse(tiles[i+1:])
	j := i + 1 + slices.IndexFunc(tiles[i+1:], func(tile uint8) bool { return tile > tiles[i] })
	tiles[i], tiles[j] = tiles[j], tiles[i]
	return true
}

func (o *oracle) meets(board *bitboard.Layout) bool {
	return slices.EqualFunc(board.Tiles(), o.target.Tiles(), func(tile, wanted uint8) bool {
		return tile == wanted || wanted == bitboard.AnyTile
	})
}

func (o *oracle) of(board *bitboard.Layout) int {
	if distance, ok := o.distance[string(board.Tiles())]; ok {
		return distance
	}
	return -1
}

// moves yields the moves of a board in move order, and where they lead.
func (o *oracle) moves(board bitboard.Layout) func(func(bitboard.Move, bitboard.Layout) bool) {
	return func(yield func(bitboard.Move, bitboard.Layout) bool) {
		for _, direction := range slide.Order {
			for next, tiles := board, 1; (tiles == 1 || o.metric == puzzle.Multi) && next.Slide(direction); tiles++ {
				if !yield(bitboard.Run(direction, tiles), next) {
					return
				}
			}
		}
	}
}

// first returns the first shortest solution of a solvable board.
func (o *oracle) first(board bitboard.Layout) (solution []bitboard.Move) {
	for left := o.of(&board); left > 0; left-- {
		for move, next := range o.moves(board) {
			if o.of(&next) == left-1 {
				board, solution = next, append(solution, move)
				break
			}
		}
	}
	return solution
}

// randomGoal returns a set of tiles in that many colours, and a target for them with that many wild
// cells. As many colours as tiles make all tiles differ.
func randomGoal(rng *rand.Rand, shape bitboard.Shape, colours, wild int) (tiles, target bitboard.Layout) {
	for {
		tiles = boardtest.Shuffled(rng, shape)
		for cell, tile := range tiles.Tiles() {
			// The last colour takes all that remain, so that large boards have few arrangements.
			tiles.Numbers[cell] = min(tile, uint8(colours))
			if tile != 0 && shape.Cells() <= 10 {
				tiles.Numbers[cell] = (tile-1)%uint8(colours) + 1
			}
		}
		target = tiles
		for _, cell := range rng.Perm(shape.Cells())[:wild] {
			target.Numbers[cell] = bitboard.AnyTile
		}
		if _, err := puzzle.NewCase(&tiles, &target, puzzle.NoLimit); err == nil {
			return tiles, target
		}
	}
}

func caseOf(t testing.TB, start, target bitboard.Layout) *puzzle.Case {
	t.Helper()
	c, err := puzzle.NewCase(&start, &target, puzzle.NoLimit)
	if err != nil {
		t.Fatal(err)
	}
	return &c
}

func lastGoal(t testing.TB, shape bitboard.Shape) *puzzle.Case {
	return caseOf(t, bitboard.BlankLast(shape), bitboard.BlankLast(shape))
}

// coarse returns a ready heuristic of a goal with tables of at most that many arrangements, or nil.
func coarse(t testing.TB, l *Library, g *Goal, arrangements float64) *Heuristic {
	first := g.fine.upright()
	views := l.coarseViews(&g.fine, &first, tier{coarse: arrangements})
	if len(views) == 0 {
		return nil
	}
	return loaded(t, l, newHeuristic(&g.fine, false, views...))
}

func loaded(t testing.TB, l *Library, h *Heuristic) *Heuristic {
	t.Helper()
	if err := l.Store.Load(t.Context(), &h.Set); err != nil {
		t.Fatal(err)
	}
	return h
}
