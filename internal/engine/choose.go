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
const probeGrowth = 16

// firstProbe was measured. With tables, the other end must first be found in them; and on small
// boards the two ends differ too little to pay for that soon.
func (j *job) firstProbe() uint64 {
	switch {
	case j.root == nil:
		return 200
	case j.Board.Cells() > 16:
		return 400
	}
	return 20_000
}

// restartHandicap is how many times smaller another tree must be to make up for the layers that a
// best-first search would have to repeat in it.
const restartHandicap = 1.5

// orderedHandicap is how many times smaller the tree from the target must be, if the first solution
// in move order is wanted. That takes a last search from the start, whatever came before.
const orderedHandicap = 2

// A race of views takes this part of the next iteration, and at most so many nodes, since a
// checkpoint does not move meanwhile.
const (
	racePart    = 40
	longestRace = 1 << 26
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
	case j.Bound > int(j.Limit):
	case j.layers.BestFirst != nil && !j.layers.Complete(): // what is left of that search is short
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
	r.accounts.of(j).jobs.Add(1)
}

// isBrief reports whether a job looks too small for any heuristic to beat the generated Manhattan
// kernel, whose nodes are the cheapest and which has nothing to set up.
func (r *Run) isBrief(j *job) bool {
	return r.leavesMethodOpen() && !r.Quick && (j.brief || j.tree.Open == nil) && r.kernels.Unrolled(j.Board.Shape) &&
		int(j.Board.Manhattan) <= briefDistance && j.Nodes+j.Forecast < briefNodes
}

// mayTurn reports whether a job's next iteration may go in the other direction. A share exists in
// only one, and so does the first solution in move order, which is sought once its length is known.
func (r *Run) mayTurn(j *job) bool {
	return !r.NoPruning && r.Share.Count <= 1 && len(j.Done) == 0 && (j.known == nil || j.Bound < len(j.known))
}

// chooseDirection searches from the other end if that tree is smaller, as it often is by far.
func (r *Run) chooseDirection(j *job, plan search.Plan, limits allowance) {
	factor := 1.0
	if j.layers.BestFirst != nil {
		factor = restartHandicap
	}
	if plan.Want() == search.FirstMoves && !j.inverse {
		// Only pattern trees end their own last iteration early.
		if factor *= orderedHandicap; j.root == nil {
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
		j.moveTo(other, !j.inverse)
	}
}

// chooseViews races the pairs of views, from both ends, for a small part of the coming iteration.
func (r *Run) chooseViews(j *job, plan search.Plan, limits allowance) {
	budget := min(j.Forecast/racePart, longestRace)
	if r.NoPruning || budget <= 2*j.raced {
		return
	}
	ends := []rooted{j.rooted}
	if r.mayTurn(j) {
		if other, ok := r.otherEnd(j); ok {
			ends = append(ends, other)
		}
	}
	var entrants []pattern.Entrant
	for i, end := range ends {
		entrants = append(entrants, pattern.Entrant{Root: end.root, Handicap: 1})
		if inverse := j.inverse != (i > 0); inverse && plan.Want() == search.FirstMoves {
			entrants[i].Handicap = orderedHandicap
		}
	}
	ctx, cancel := r.withDeadline(j, limits)
	defer cancel()
	result := pattern.Race(ctx, entrants, j.Bound, budget, plan.Workers)
	j.raced, j.Nodes, j.Finished = budget, j.Nodes+result.Nodes, j.Finished+result.Nodes
	if result.Root != j.root {
		j.moveTo(rooted{result.Root.Tree(), ends[result.Entrant].name, result.Root}, j.inverse != (result.Entrant > 0))
		j.Adopt(j.tree, max(result.Fraction, 1.0/8))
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
		j.moveTo(rooted{}, false)
		j.tier, j.Done, j.Finished = 0, nil, j.Nodes
	}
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
