package engine

import (
	"math"
	"sync/atomic"
	"time"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/pattern"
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

// These were measured.
const (
	// nodeTime is about what a node takes one core, with any heuristic.
	nodeTime = 10 * time.Nanosecond
	// planningTime is about what it takes to learn the price of a shape's tables.
	planningTime = 2 * time.Millisecond
	// tierGain is about how many times fewer nodes each tier leaves, and collectionGain is the same
	// for a tier that only adds views.
	tierGain       = 16
	collectionGain = 2
)

// collectionNodes is the forecast from which a job gains more from a collection than it spends on
// finding its root in so many tables.
const collectionNodes = 1 << 18

// climbTiers raises the job's tier as far as pays, and returns its heuristic if that is new. The work
// of earlier jobs in one tier may pay for the next, before this job has searched at all.
func (r *Run) climbTiers(j *job, board *bitboard.Board) (highest *pattern.Heuristic) {
	for {
		tier, h := r.betterTables(j, board)
		if h == nil {
			return highest
		}
		j.tier, highest = tier, h
	}
}

// betterTables returns a higher tier than the job has, if one is at hand or worth its price.
func (r *Run) betterTables(j *job, board *bitboard.Board) (tier int, h *pattern.Heuristic) {
	own := r.patterns.HasOwn(board.Shape)
	if !own && len(r.Partitions) > 0 {
		r.NoteOnce("--partition is not used for %v boards", board.Shape)
	}
	if !r.Heuristic.usesTables() || r.Quick || board.Cells() > pattern.MaxCells {
		return j.tier, nil
	}
	if r.Heuristic == Auto && !own && (j.Limit <= judgeLimit || r.foreseen(j) < planningTime && !r.patterns.Knows(board.Shape)) {
		return j.tier, nil
	}
	heuristics := r.patterns.Heuristics(board.Shape, board.BlankHome())
	if own && (j.tier == 0 || r.Heuristic == Patterns) {
		// The user's partitions are had at any price, and if patterns are asked for, they stay alone.
		if j.tier == 0 && r.acquire(j, &heuristics[0].Set, math.MaxInt64) {
			return 1, heuristics[0]
		}
		return j.tier, nil
	}
	if last := heuristics[len(heuristics)-1]; last.Collection && j.tier < len(heuristics) {
		// Even if patterns are asked for, a collection must pay, since it saves only a part.
		worth := r.foreseen(j) - r.foreseen(j)/collectionGain
		if j.tier == len(heuristics)-1 && j.Forecast >= collectionNodes && r.acquire(j, &last.Set, worth) {
			return len(heuristics), last
		}
		heuristics = heuristics[:len(heuristics)-1]
	}
	tiers := make([]*store.Set, 0, pattern.MaxTiers)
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
	if j.tier == 0 && !j.brief {
		nodes = max(nodes, float64(j.Nodes+j.Forecast)) // the accounts know nothing of a resumed job's work
	}
	// A share also walks the top of all other shares, uncounted and ten times slower than a kernel.
	nodes += 10 * float64(r.Share.Count) * min(nodes, 1<<15)
	each := float64(nodeTime)
	if j.colours != nil {
		each = float64(colourNodeTime)
	}
	foreseen := nodes * each
	if timeout := r.timeForCase(); timeout > 0 {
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
