package engine

import (
	"slices"

	"example.com/fastsolve/internal/puzzle"
	"example.com/fastsolve/internal/swarm"
)

// swarmer glances at many Missing Piece sets together.
type swarmer struct {
	swarm.Swarm
	chosen []int32
}

// swarmFrom is the number of cases from which glancing at them together pays.
const swarmFrom = 32

// Swarms reports whether so many square boards may be given to GlanceAtAll: a swarm gives only
// lengths, and no node count for each case.
func (g *Glancer) Swarms(cases int) bool {
	return cases >= swarmFrom && swarm.Available() && g.Terse && !g.Moves && g.searches && g.Heuristic == Auto
}

// GlanceAtAll is Glance for square boards. It returns the nodes that no answer accounts for, and
// whether it left any answer pending.
func (g *Glancer) GlanceAtAll(cases []puzzle.Case, answers []puzzle.Answer) (nodes uint64, pending bool) {
	if g.swarm == nil {
		g.swarm = new(swarmer)
		g.NoteGlances(puzzle.Sliding)
	}
	s := g.swarm
	// Over half of a judge's sets are too far from their target to need a search, in no pattern.
	chosen, count := slices.Grow(s.chosen[:0], len(cases))[:len(cases)], 0
	for i := range cases {
		c, distance := &cases[i], int32(cases[i].Board.Manhattan)
		answers[i] = puzzle.Answer{Status: puzzle.NotWithinLimit, Limit: c.Limit, LowerBound: distance}
		chosen[count] = int32(i)
		count += int(uint32(distance-1-c.Limit) >> 31)
	}
	s.chosen = chosen

	alone := func(i int32) {
		g.Glance(&cases[i], &answers[i])
		pending = pending || answers[i].Status == puzzle.Pending
	}
	for group := range slices.Chunk(chosen[:count], swarm.MaxBoards) {
		added := group[:0]
		for _, i := range group {
			if c := &cases[i]; c.Limit <= swarm.MaxMoves && !c.Board.Solved() {
				s.Add(&c.Board, c.Limit)
				added = append(added, i)
			} else {
				alone(i)
			}
		}
		results, generated := s.Run()
		nodes += generated
		for j, result := range results {
			a, status := &answers[added[j]], puzzle.NotWithinLimit
			if result.Solved {
				status = puzzle.Solved
			}
			if a.Status, a.Length, a.LowerBound = status, result.Bound, result.Bound; status == puzzle.NotWithinLimit && result.Bound <= a.Limit {
				alone(added[j])
			}
		}
	}
	return nodes, pending
}
