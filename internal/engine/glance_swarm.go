package engine

import (
	"slices"

	"example.com/fastsolve/internal/puzzle"
	"example.com/fastsolve/internal/swarm"
)

// swarmer glances at many Missing Piece sets together.
type swarmer struct {
	swarm *swarm.Swarm // nil if the CPU runs none
	near  []int32
}

// GivesVerdicts reports whether the run may use Verdicts, which gives no moves, and no node count
// for each case.
func (r *Run) GivesVerdicts() bool {
	return r.Terse && !r.Moves && r.glancesSearch() && r.Heuristic == Auto
}

// VerdictsFrom is the number of cases from which glancing at them together pays.
const VerdictsFrom = 32

// Verdicts is Glance for square boards. It returns the indexes of the cases that it leaves
// undecided, which last until its next call.
func (g *Glancer) Verdicts(cases []puzzle.Case, verdicts []puzzle.SetVerdict) (undecided []int32, nodes uint64) {
	if g.swarm == nil {
		if g.swarm = new(swarmer); swarm.Available() {
			g.swarm.swarm = new(swarm.Swarm)
		}
		g.NoteGlances(puzzle.Sliding)
	}
	s := g.swarm
	// Over half of a judge's sets are too far from their target to need a search, in no pattern.
	s.near = slices.Grow(s.near[:0], len(cases))
	near, count := s.near[:len(cases)], 0
	for i := range cases {
		c := &cases[i]
		verdicts[i], near[count] = puzzle.NotWithin(c.Limit), int32(i)
		count += int(uint32(int32(c.Board.Manhattan)-1-c.Limit) >> 31)
	}

	undecided = near[:0]
	for group := range slices.Chunk(near[:count], swarm.MaxBoards) {
		nodes += s.decide(group, cases, verdicts)
		for _, i := range group {
			if verdicts[i] == puzzle.Undecided {
				undecided = append(undecided, i)
			}
		}
	}
	return undecided, nodes
}

// decide gives the chosen cases their verdicts, which may be Undecided.
func (s *swarmer) decide(chosen []int32, cases []puzzle.Case, verdicts []puzzle.SetVerdict) (nodes uint64) {
	var added [swarm.MaxBoards]int32
	count := 0
	for _, i := range chosen {
		switch c := &cases[i]; {
		case s.swarm != nil && c.Board.Manhattan <= swarm.MaxMoves:
			s.swarm.Add(&c.Board, min(c.Limit, swarm.MaxMoves))
			added[count] = i
			count++
		default:
			verdicts[i] = puzzle.Undecided
		}
	}
	if count == 0 {
		return 0
	}
	results, nodes := s.swarm.Run()
	for j, result := range results {
		i := added[j]
		verdict := verdicts[i]
		if result.Bound <= verdict.Moves() {
			verdict = puzzle.Undecided
		}
		if solved := puzzle.SolvedIn(result.Bound); result.Solved {
			verdict = solved
		}
		verdicts[i] = verdict
	}
	return nodes
}
