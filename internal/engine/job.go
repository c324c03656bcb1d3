package engine

import (
	"math"
	"time"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/puzzle"
	"example.com/fastsolve/internal/search"
)

// job is a solvable case that needs more than a glance.
type job struct {
	*puzzle.Case
	search.Search
	choice
	answer  *puzzle.Answer
	number  int64
	waiting uint64 // later jobs of the same shape

	best  []bitboard.Move // the shortest solution so far, not known to be optimal; or nil
	since time.Time       // answer.Time covers the time before this
}

const noCeiling = math.MaxUint64

func (j *job) answered() bool { return j.answer.Status != puzzle.Pending }

func (j *job) elapsed() time.Duration { return j.answer.Time + time.Since(j.since) }

// offTheClock does work that serves later cases too, and so is not charged to this one.
func (j *job) offTheClock(work func()) {
	j.answer.Time = j.elapsed()
	work()
	j.since = time.Now()
}

// takeOver starts the search where its pending answer stands.
func (j *job) takeOver() {
	j.Bound, j.Nodes, j.Finished = int(j.answer.LowerBound), j.answer.Nodes, j.answer.Nodes
}

// advance searches until the job is answered, the run ends, or an iteration is expected to have
// more nodes than the ceiling. It leaves what it found in the job's answer.
func (r *Run) advance(j *job, plan search.Plan, ceiling uint64) {
	if j.answered() {
		return
	}
	plan.Moves, plan.Share, j.since = r.Moves, r.Share, time.Now()
	limits := allowance{ceiling: ceiling, time: r.Timeout}
	var status puzzle.Status
	if r.approximates(j) {
		status = r.searchWithin(j, plan, limits)
	} else {
		status = r.deepen(j, plan, limits)
	}
	if status == puzzle.Solved && r.Solutions != 0 {
		status = r.countSolutions(j, plan, limits)
	}
	r.conclude(j, status)
}

// conclude turns the state of a job into its answer.
func (r *Run) conclude(j *job, status puzzle.Status) {
	a := j.answer
	a.Time, j.since = j.elapsed(), time.Now()
	a.LowerBound, a.Nodes = int32(min(j.Bound, puzzle.NoLimit)), j.Nodes
	switch {
	case status == puzzle.Solved:
		a.Length, a.Moves = a.LowerBound, j.Moves
	case status == puzzle.GaveUp && j.best != nil && len(j.best) <= int(j.Limit):
		status, a.Length, a.Moves = puzzle.Solved, int32(len(j.best)), j.best
	}
	if a.Moves != nil {
		mustSolve(j.Case, a.Moves)
	}
	if !r.Moves {
		a.Moves = nil
	}
	if a.Status = status; r.Checkpoint != nil {
		r.save(j)
	}
	if j.answered() {
		j.tree = search.Tree{}
	}
}

// mustSolve replays a solution. Stopping is better than printing a wrong one.
func mustSolve(c *puzzle.Case, moves []bitboard.Move) {
	if !c.SolvedBy(moves) {
		panic("fastsolve: a solution failed its replay; this is a bug")
	}
}
