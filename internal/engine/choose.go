package engine

import (
	"math"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/conflict"
	"example.com/fastsolve/internal/pattern"
	"example.com/fastsolve/internal/puzzle"
	"example.com/fastsolve/internal/search"
)

// The directions are first compared at an iteration of firstProbe nodes, and again whenever
// iterations have grown probeGrowth times.
const (
	firstProbe  = 200
	probeGrowth = 16
)

// choice is the tree in which a job's search goes on.
type choice struct {
	rooted
	tier    int    // of the tree's tables, from 1; 0 for none
	inverse bool   // the tree leads from the target to the start
	probed  uint64 // the size of the iteration at which the directions were last compared
	fresh   bool   // nothing has been searched in this tier yet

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
		return
	}
	board := j.board(j.inverse)
	before := j.tier
	if h := r.climbTiers(j, &board); h != nil || j.tree.Open == nil {
		gain := math.Pow(tierGain, float64(j.tier-before))
		if j.tree.Open == nil {
			gain = 1
		} else if h.Collection {
			gain = collectionGain
		}
		j.rooted, j.fresh, j.probed = r.rootOf(j, board, h), true, 0
		j.Adopt(j.tree, 1/gain)
		r.accounts.of(j).jobs.Add(1)
	}
	if r.mayTurn(j) && j.Bound <= int(j.Limit) && j.Earlier >= max(firstProbe, probeGrowth*j.probed) {
		r.chooseDirection(j, plan, limits)
	}
}

// mayTurn reports whether a job's next iteration may go in the other direction. A share exists in
// only one, and so does the first solution in move order, which is sought once its length is known.
func (r *Run) mayTurn(j *job) bool {
	return !r.NoPruning && r.Share.Count <= 1 && len(j.Done) == 0 && (j.known == nil || j.Bound < len(j.known))
}

// chooseDirection searches from the other end if that tree is smaller, as it often is by far.
func (r *Run) chooseDirection(j *job, plan search.Plan, limits allowance) {
	// The first solution in move order takes a last search from the start, whatever came before. So
	// the other end must save more, and needs a kernel that ends its own last iteration early.
	factor := uint64(1)
	if plan.Want() == search.FirstMoves && !j.inverse {
		if factor = 2; j.root == nil {
			return
		}
	}
	other, ok := r.otherEnd(j)
	if !ok {
		return
	}
	ctx, cancel := r.withDeadline(j, limits)
	defer cancel()
	j.probed = j.Earlier
	if j.Prefer(ctx, other.tree, plan.Workers, factor) {
		j.rooted, j.inverse = other, !j.inverse
	}
}

// otherEnd returns the job's tree in the other direction, if its tables are worth their price. It
// has another home for the blank, and so may need other tables.
func (r *Run) otherEnd(j *job) (other rooted, ok bool) {
	board := j.board(!j.inverse)
	var h *pattern.Heuristic
	if j.tier > 0 {
		const gain = 3
		if h = r.patterns.Heuristics(board.Shape, board.BlankHome())[j.tier-1]; !r.acquire(j, &h.Set, r.foreseen(j)/gain) {
			return other, false
		}
	}
	return r.rootOf(j, board, h), true
}

// turnToStart has a job go on from the start, in a tree that is chosen anew.
func (j *job) turnToStart() {
	if j.inverse {
		j.rooted, j.tier, j.inverse, j.Done, j.Finished = rooted{}, 0, false, nil, j.Nodes
	}
}

// rootOf returns a board's tree with the given tables, or with the best heuristic that needs none.
func (r *Run) rootOf(j *job, board bitboard.Board, h *pattern.Heuristic) rooted {
	switch {
	case h != nil:
		r.Use(h.Kernel())
		root := h.Root(board, r.rules())
		return rooted{root.Tree(), h.Name, root}
	case r.Heuristic == Manhattan || r.Heuristic == Auto && j.Limit <= judgeLimit:
		r.Use("manhattan")
		return rooted{tree: r.manhattanTree(board), name: "manhattan"}
	}
	r.Use("linear conflicts")
	return rooted{tree: conflict.Tree(board, r.rules(), true), name: "linear conflicts"}
}

// manhattanTree returns the tree of a solvable board under Manhattan distance.
func (e *Engine) manhattanTree(board bitboard.Board) search.Tree {
	if e.kernels.Unrolled(board.Shape) {
		return e.kernels.SlideTree(board, e.rules())
	}
	return conflict.Tree(board, e.rules(), false)
}
