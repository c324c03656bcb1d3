package engine

import (
	"math"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/conflict"
	"example.com/fastsolve/internal/pattern"
	"example.com/fastsolve/internal/puzzle"
	"example.com/fastsolve/internal/search"
)

// A job is brief up to this Manhattan distance and these nodes, as measured on scrambled 4x4 boards.
const (
	briefDistance = 26
	briefNodes    = 4000
)

// choice is the tree in which a job's search goes on.
type choice struct {
	rooted
	tier    int    // of the tree's tables, from 1; 0 for none
	inverse bool   // the tree leads from the target to the start
	probed  uint64 // the size of the iteration at which the directions were last compared
	raced   uint64 // the budget with which the views were last compared
	brief   bool   // the tree is by Manhattan distance only while the job is small
	layers  layers

	// known is a solution, from the start, that the search has met and not yet shown to be the answer.
	known []bitboard.Move

	colours *colourGoal // set if the tiers are colourings
	exact   bool        // the tree's estimate is the distance itself
}

// rooted is a board under one heuristic.
type rooted struct {
	tree search.Tree   // zero until the first iteration
	name string        // of its heuristic, for people to read
	root *pattern.Root // nil without pattern tables
}

// board returns the root of the tree in one direction.
func (j *job) board(inverse bool) bitboard.Board {
	if inverse {
		return j.Board.Inverse()
	}
	return j.Board
}

// moveTo has a job go on in another tree.
func (j *job) moveTo(tree rooted, inverse bool) {
	j.layers.end()
	j.rooted, j.inverse, j.layers = tree, inverse, layers{}
}

// chooseTree settles the heuristic and the direction of a job's next iteration.
func (r *Run) chooseTree(j *job, plan search.Plan, limits allowance) {
	if j.Kind == puzzle.Tobo {
		if j.tree.Open == nil {
			j.tree, j.name = r.kernels.DialTree(j.Grid), "manhattan"
			j.Adopt(j.tree, 1)
			r.Use("manhattan")
		}
		return
	}
	if r.chooseColouredTree(j) {
		j.root = nil
		j.layers.end()
		return
	}
	r.chooseHeuristic(j)
	switch {
	case j.Bound > int(j.Limit), j.layers.BestFirst != nil && !j.layers.Complete():
		// The next step is too short to gain by another tree.
	case j.root != nil && j.root.HasChoice() && j.Forecast >= collectionNodes:
		r.chooseViews(j, plan, limits)
	case r.mayTurn(j) && j.Earlier >= max(j.firstProbe(), probeGrowth*j.probed):
		r.chooseDirection(j, plan, limits)
	}
}

// chooseHeuristic gives a job its first tree, or a smaller one if that pays.
func (r *Run) chooseHeuristic(j *job) {
	board, before, wasBrief := j.board(j.inverse), j.tier, j.brief
	if j.brief = r.isBrief(j); j.brief {
		if !wasBrief {
			j.moveTo(r.manhattanRoot(board), j.inverse)
			j.Adopt(j.tree, 1)
		}
		return
	}
	h := r.climbTiers(j, &board)
	if h == nil && j.tree.Open != nil && !wasBrief {
		return
	}
	gain := math.Pow(tierGain, float64(j.tier-before))
	if j.tree.Open == nil || h != nil && h.Collection {
		gain = 1 // a collection gains only once its views are chosen
	}
	j.moveTo(r.rootOf(j, board, h), j.inverse)
	j.probed, j.raced = 0, 0
	j.Adopt(j.tree, 1/gain)
	if gain > 1 {
		// The gain is a guess, often wrong by ten times. The other end, whose size is measured, must
		// not be compared with it.
		j.Last = 0
	}
	r.accounts.of(j).jobs.Add(1)
}

// isBrief reports whether a job looks too small for any heuristic to beat the generated Manhattan
// kernel, whose nodes are the cheapest and which has nothing to set up.
func (r *Run) isBrief(j *job) bool {
	return r.leavesMethodOpen() && !r.Quick && (j.brief || j.tree.Open == nil) && r.kernels.Unrolled(j.Board.Shape) &&
		int(j.Board.Manhattan) <= briefDistance && j.Nodes+j.Forecast < briefNodes
}

// rootOf returns a board's tree with the given tables, or with the best heuristic that needs none.
func (r *Run) rootOf(j *job, board bitboard.Board, h *pattern.Heuristic) rooted {
	switch {
	case h != nil:
		r.Use(h.Kernel())
		root := h.Root(board, r.rules())
		return rooted{root.Tree(), h.Name, root}
	case r.Heuristic == Manhattan || j.brief || r.Heuristic == Auto && j.Limit <= judgeLimit:
		return r.manhattanRoot(board)
	}
	r.Use("linear conflicts")
	return rooted{tree: conflict.Tree(board, r.rules(), true), name: "linear conflicts"}
}

func (r *Run) manhattanRoot(board bitboard.Board) rooted {
	r.Use("manhattan")
	return rooted{tree: r.manhattanTree(board), name: "manhattan"}
}

// manhattanTree returns the tree of a solvable board under Manhattan distance.
func (e *Engine) manhattanTree(board bitboard.Board) search.Tree {
	if e.kernels.Unrolled(board.Shape) {
		return e.kernels.SlideTree(board, e.rules())
	}
	return conflict.Tree(board, e.rules(), false)
}
