package pattern

import (
	"sync"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/pattern/lanes"
	"example.com/fastsolve/internal/search"
	"example.com/fastsolve/internal/slide"
)

// sight is a board as one view sees it.
type sight struct {
	places   [maxPatterns]place
	estimate int
}

type sights [lanes.Views]sight

// Tree returns the search tree of a solvable board. The heuristic must be Ready.
func (h *Heuristic) Tree(board bitboard.Board) search.Tree {
	root, vector := sights{}, widestKernel()
	for v, view := range h.views {
		image := view.symmetry.Board(&board)
		for p, t := range view.tables {
			root[v].places[p] = h.shelf.placeOf(t, &image)
			root[v].estimate += h.shelf.distance(t, root[v].places[p], image.Blank)
		}
	}
	return search.Tree{Order: slide.Order, Step: 2, Open: func() search.Walker {
		w := walkers.Get().(*walker)
		w.Reset(&board, &slide.Pruning)
		w.Heuristic, w.vector, w.sights = h, vector, append(w.sights[:0], root)
		return w
	}}
}

var walkers = sync.Pool{New: func() any { return new(walker) }}

// walker keeps the sights of each node on its trail, since a table gives only differences.
type walker struct {
	search.Meter
	slide.Trail
	*Heuristic
	sights []sights
	vector *vectorKernel // nil for the portable kernel

	scalar *scalarKernel
	stack  []uint32 // of the vector kernel
}

func (w *walker) Push(move bitboard.Move) bool {
	from := w.Board.Blank
	if !w.Trail.Push(move) {
		return false
	}
	next := w.sights[len(w.sights)-1]
	for v, view := range w.views {
		image, p := &w.constants[v].Image, w.patternOf[v][w.Board.Home[from]]
		var rose uint16
		next[v].places[p], rose = w.shelf.slid(view.tables[p], next[v].places[p],
			w.moves[v][move], bitboard.Cell(image[from]), bitboard.Cell(image[w.Board.Blank]))
		next[v].estimate += 2*int(rose) - 1
	}
	w.sights = append(w.sights, next)
	return true
}

func (w *walker) Pop() {
	w.Trail.Pop()
	w.sights = w.sights[:len(w.sights)-1]
}

func (w *walker) Estimate() int {
	here := &w.sights[len(w.sights)-1]
	return max(here[0].estimate, here[1].estimate)
}

func (w *walker) Search(left int) bool {
	here := &w.sights[len(w.sights)-1]
	if w.vector != nil && left <= lanes.MaxLeft {
		return w.searchLanes(here, left)
	}
	return w.searchScalar(here, left)
}

// batchAfter is how many nodes to expand at once. A wide batch strays from depth-first order, which
// costs a short search more than it saves.
func batchAfter(nodes uint64) int {
	const nodesPerLane = 256
	return int(min(slide.LaneBatch, max(2*lanes.Width, nodes/nodesPerLane&^(lanes.Width-1))))
}

func (w *walker) Close() {
	w.Heuristic = nil
	walkers.Put(w)
}
