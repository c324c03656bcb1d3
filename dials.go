package fastsolve

import (
	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/search"
)

// dialWalker offers the generated turn functions to the scheduler.
type dialWalker struct {
	search.Meter
	grid bitboard.Grid
	path []bitboard.Move
}

// dialTree returns the tree of a solvable grid under Manhattan distance.
func dialTree(grid bitboard.Grid) search.Tree {
	return search.Tree{Order: turnOrder, Step: 2, Open: func() search.Walker { return &dialWalker{grid: grid} }}
}

func (w *dialWalker) allows(move bitboard.Move) bool {
	return len(w.path) == 0 || turnsAfter[w.path[len(w.path)-1]]>>move&1 != 0
}

func (w *dialWalker) Push(move bitboard.Move) bool {
	if !w.allows(move) {
		return false
	}
	w.grid, w.path = w.grid.Turn(move), append(w.path, move)
	return true
}

func (w *dialWalker) Pop() {
	last := len(w.path) - 1
	w.grid, w.path = w.grid.Turn(w.path[last].Unturn()), w.path[:last]
}

func (w *dialWalker) Estimate() int {
	turns := (w.grid.Manhattan() + 3) / 4
	if w.grid.Odd() != (turns%2 == 1) {
		turns++
	}
	return turns
}

func (w *dialWalker) Search(left int) bool {
	distance := w.grid.Manhattan()
	for _, move := range turnOrder {
		if w.allows(move) && turn(&w.Meter, uint64(w.grid), distance, left, move) {
			return true
		}
	}
	return false
}

func (w *dialWalker) Close() {}
