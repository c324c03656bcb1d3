package colouring

import (
	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/puzzle"
	"example.com/fastsolve/internal/search"
	"example.com/fastsolve/internal/slide"
)

// Tree returns the tree of a solvable case of the goal. The heuristic is one of the goal's that is
// ready, or nil for none. The rules prune in the single-tile metric; in the other, the tree has
// every shortest solution.
func (g *Goal) Tree(c *puzzle.Case, h *Heuristic, rules *slide.Rules) search.Tree {
	root := g.positionOf(c, h)
	if g.fine.metric == puzzle.Single {
		tree := search.Tree{Order: slide.Order, Step: 1, Open: func() search.Walker { return openSlideWalker(root, rules) }}
		if root.parity {
			tree.Step = 2
		}
		return tree
	}
	open := openRunWalker
	if g.fine.Shape == bitboard.Square(kernelSide) && root.views == maxViews {
		open = openKernel
	}
	return search.Tree{Order: runOrder[max(g.fine.Width, g.fine.Height)], Step: 1, Open: func() search.Walker { return open(root) }}
}

// walker is what the walkers of both metrics share: a position, and how it was reached.
type walker struct {
	search.Meter
	position
	path []step
}

// step is a move, and what is needed to take it back.
type step struct {
	move     bitboard.Move
	state    slide.State // of the pruning automaton after it, in the single-tile metric
	readings [maxViews]reading
}

func (w *walker) reset(root *position) { w.position, w.path = *root, w.path[:0] }

// play makes a move, or reports false if the wall is too near.
func (w *walker) play(move bitboard.Move, state slide.State) bool {
	if move.Tiles() > w.blank.reach(move.Direction()) {
		return false
	}
	w.path = append(w.path, step{move, state, w.readings()})
	for range move.Tiles() {
		w.slide(move.Direction())
		w.follow(move.Direction())
	}
	return true
}

func (w *walker) Pop() {
	last := &w.path[len(w.path)-1]
	w.undo(last.move.Direction(), last.move.Tiles(), &last.readings)
	w.path = w.path[:len(w.path)-1]
}

// lastAxis returns the axis of the last move.
func (w *walker) lastAxis() axis {
	if len(w.path) == 0 {
		return noAxis
	}
	return axisOf[w.path[len(w.path)-1].move.Direction()]
}

// playRun is Push in the multi-tile metric, where two moves in a row on one axis are one move or none.
func (w *walker) playRun(move bitboard.Move) bool {
	return axisOf[move.Direction()] != w.lastAxis() && w.play(move, slide.Start)
}
