package engine

import (
	"math"
	"sync/atomic"
	"time"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/conflict"
	"example.com/fastsolve/internal/pattern"
	"example.com/fastsolve/internal/puzzle"
	"example.com/fastsolve/internal/search"
	"example.com/fastsolve/internal/store"
)

// accounts records the work done on each shape with each tier of tables. Tables are bought when
// the work without them, done and foreseen, would pay for them: then neither choice is ever
// much worse than the other would have been.
type accounts [bitboard.MaxSide + 1][bitboard.MaxSide + 1][pattern.MaxTiers + 1]account

type account struct {
	nodes, jobs atomic.Uint64
}

func (a *accounts) of(j *job) *account {
	if j.colours != nil {
		return &j.colours.accounts[j.tier]
	}
	return &a[j.Board.Width][j.Board.Height][j.tier]
}

const (
	// nodeTime is about what a node takes one core, with any heuristic.
	nodeTime = 10 * time.Nanosecond
	// planningTime is about what it takes to learn the price of a shape's tables.
	planningTime = 2 * time.Millisecond
	// tierGain is about how many times fewer nodes each tier leaves.
	tierGain = 16

	// The directions are first compared at an iteration of firstProbe nodes, and again whenever
	// iterations have grown probeGrowth times.
	firstProbe  = 200
	probeGrowth = 16
)

// choice is the tree in which a job's search goes on.
type choice struct {
	tree    search.Tree // zero until the first iteration
	name    string      // of its heuristic, for people to read
	tier    int         // of the tree's tables, from 1; 0 for none
	inverse bool        // the tree leads from the target to the start
	probed  uint64      // the size of the iteration at which the directions were last compared

	colours *colourGoal // set if the tiers are colourings
	exact   bool        // the tree's estimate is the distance itself
}

// board returns the root of the tree in one direction.
func (j *job) board(inverse bool) bitboard.Board {
	if inverse {
		return j.Board.Inverse()
	}
	return j.Board
}

// chooseTree settles the heuristic and the direction of a job's next iteration.
func (r *Run) chooseTree(j *job, workers int, limits allowance) {
	if j.Kind == puzzle.Tobo {
		if j.tree.Open == nil {
			j.tree, j.name = r.kernels.DialTree(j.Grid), "manhattan"
			j.Adopt(j.tree, 1)
			r.Use("manhattan")
		}
		return
	}
	if r.chooseColouredTree(j) {
		return
	}
	board := j.board(j.inverse)
	if tier, h := r.betterTables(j, &board); h != nil || j.tree.Open == nil {
		gain := math.Pow(tierGain, float64(tier-j.tier))
		if j.tree.Open == nil {
			gain = 1
		}
		j.tree, j.name = r.treeOf(j, board, h)
		j.tier = tier
		j.Adopt(j.tree, 1/gain)
		r.accounts.of(j).jobs.Add(1)
	}
	// The first solution in move order, and a share of the tree, exist only in one direction.
	if !r.Moves && !r.NoPruning && r.Share.Count <= 1 && len(j.Done) == 0 && j.Bound <= int(j.Limit) && j.Earlier >= max(firstProbe, probeGrowth*j.probed) {
		r.chooseDirection(j, workers, limits)
	}
}

// chooseDirection searches from the other end if that tree is smaller, as it often is by far.
func (r *Run) chooseDirection(j *job, workers int, limits allowance) {
	board := j.board(!j.inverse)
	var h *pattern.Heuristic
	if j.tier > 0 {
		// The other end has another home for the blank, and so may need another table.
		const gain = 3
		if h = r.patterns.Heuristics(board.Shape, board.BlankHome())[j.tier-1]; !r.acquire(j, &h.Set, r.foreseen(j)/gain) {
			return
		}
	}
	ctx, cancel := r.withDeadline(j, limits)
	defer cancel()
	j.probed = j.Earlier
	if other, name := r.treeOf(j, board, h); j.Prefer(ctx, other, workers) {
		j.tree, j.name, j.inverse = other, name, !j.inverse
	}
}

// treeOf returns a board's tree with the given tables, or with the best heuristic that needs none.
func (r *Run) treeOf(j *job, board bitboard.Board, h *pattern.Heuristic) (tree search.Tree, name string) {
	switch {
	case h != nil:
		r.Use(h.Kernel())
		return h.Tree(board), h.Name
	case r.Heuristic == Manhattan || r.Heuristic == Auto && j.Limit <= judgeLimit:
		r.Use("manhattan")
		return r.manhattanTree(board), "manhattan"
	}
	r.Use("linear conflicts")
	return conflict.Tree(board, r.rules(), true), "linear conflicts"
}

// manhattanTree returns the tree of a solvable board under Manhattan distance.
func (e *Engine) manhattanTree(board bitboard.Board) search.Tree {
	if e.kernels.Unrolled(board.Shape) {
		return e.kernels.SlideTree(board, e.rules())
	}
	return conflict.Tree(board, e.rules(), false)
}

// betterTables returns a higher tier than the job has, if one is at hand or worth its price.
func (r *Run) betterTables(j *job, board *bitboard.Board) (tier int, h *pattern.Heuristic) {
	if !r.Heuristic.usesTables() || r.Quick || board.Cells() > pattern.MaxCells || j.tier == pattern.MaxTiers {
		return j.tier, nil
	}
	if r.Heuristic == Auto && (j.Limit <= judgeLimit || r.foreseen(j) < planningTime && !r.patterns.Knows(board.Shape)) {
		return j.tier, nil
	}
	heuristics := r.patterns.Heuristics(board.Shape, board.BlankHome())
	var tiers []*store.Set
	for _, h := range heuristics {
		tiers = append(tiers, &h.Set)
	}
	if tier = r.betterTier(j, tiers); tier > j.tier {
		h = heuristics[tier-1]
	}
	return tier, h
}

// betterTier returns the highest tier that is at hand or worth its price, or else the job's own.
func (r *Run) betterTier(j *job, tiers []*store.Set) int {
	worth := r.foreseen(j)
	if r.Heuristic == Patterns {
		worth = math.MaxInt64
	}
	for tier := len(tiers); tier > j.tier; tier-- {
		// Work with weak tables says little of what the strongest would save, so build in order.
		set := tiers[tier-1]
		skips := r.Heuristic == Auto && tier > j.tier+1 && !set.Ready() && r.tables.Price(set).Builds
		if !skips && r.acquire(j, set, worth) {
			return tier
		}
	}
	return j.tier
}

// foreseen is the time that the job's shape has taken at its tier, and looks set to take.
func (r *Run) foreseen(j *job) time.Duration {
	account := r.accounts.of(j)
	spent := float64(account.nodes.Load())
	nodes := spent + float64(j.Forecast) + spent*float64(j.waiting)/float64(account.jobs.Load()+1)
	// A share also walks the top of all other shares, uncounted and ten times slower than a kernel.
	nodes += 10 * float64(r.Share.Count) * min(nodes, 1<<15)
	each := float64(nodeTime)
	if j.colours != nil {
		each = float64(colourNodeTime)
	}
	foreseen := nodes * each
	if timeout := r.Timeout; timeout > 0 {
		foreseen = min(foreseen, spent*each+float64(timeout)*float64(j.waiting+1)*float64(r.Workers))
	}
	return time.Duration(min(foreseen, math.MaxInt64/2))
}

// acquire makes tables ready if they cost no more than they are worth. The job's clock stops
// meanwhile, since they serve later cases too.
func (r *Run) acquire(j *job, set *store.Set, worth time.Duration) bool {
	if set.Ready() {
		return true
	}
	var ready bool
	j.offTheClock(func() { ready = r.tables.Buy(r.ctx, set, worth) })
	return ready
}
