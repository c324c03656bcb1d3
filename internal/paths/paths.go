// Package paths counts and lists all the shortest solutions of a case.
//
// The solutions can be astronomically many, but they share their positions. So it gathers the
// distinct positions that lie on any of them, layer by layer from the start, and adds up the ways
// that lead to each. It does no search of its own: an oracle says which neighbours are a move nearer.
package paths

import (
	"fmt"
	"iter"
	"math/big"
	"slices"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/puzzle"
)

// MaxPositions bounds the positions on shortest solutions, and with them the memory.
const MaxPositions = 1 << 21

// ErrTooWide is the error for a case that has more.
var ErrTooWide = fmt.Errorf("its shortest solutions pass through more than %d positions, which is too many to count", MaxPositions)

// Oracle answers cases exactly, each within its limit.
type Oracle func([]puzzle.Case) ([]puzzle.Answer, error)

// Graph is the shortest solutions of one case.
type Graph struct {
	Count *big.Int
	// steps has the moves that lead on from each position, in move order. The start is position 0.
	steps [][]step
}

type step struct {
	move bitboard.Move
	to   int32
}

// layer is the positions at one distance from the start.
type layer struct {
	first int // the number of the first in the graph
	cases []puzzle.Case
	ways  []big.Int
	// index has the place in cases of every position that was tried for this layer, or offPath.
	index map[string]int32
}

const offPath = -1

// Shortest finds the solutions of a case whose optimum is the given length.
func Shortest(start *puzzle.Case, length int, order []bitboard.Move, oracle Oracle) (*Graph, error) {
	g := &Graph{Count: new(big.Int)}
	before, here := &layer{}, &layer{cases: []puzzle.Case{*start}, ways: []big.Int{*big.NewInt(1)},
		index: map[string]int32{string(start.AppendKey(nil)): 0}}
	for left := length - 1; left >= 0; left-- {
		next := &layer{first: here.first + len(here.cases), index: map[string]int32{}}
		// A few thousand at a time keep the oracle's workers busy, and the untried positions few.
		for parents := range slices.Chunk(here.cases, 1<<10) {
			if err := next.admit(next.untried(parents, order, left, before, here), oracle); err != nil {
				return nil, err
			}
		}
		g.link(here, next, order)
		before, here = here, next
	}
	for i := range here.ways {
		g.Count.Add(g.Count, &here.ways[i])
	}
	return g, nil
}

// neighbours lists each legal move with the position that it leads to and that position's key.
func neighbours(c *puzzle.Case, order []bitboard.Move, visit func(move bitboard.Move, child *puzzle.Case, key []byte)) {
	var key []byte
	for _, move := range order {
		if child := *c; child.Play(move) {
			key = child.AppendKey(key[:0])
			visit(move, &child, key)
		}
	}
}

// untried returns the neighbours of some parents that might belong to the layer, each once, as the
// question whether it can be solved in the moves that are left.
func (l *layer) untried(parents []puzzle.Case, order []bitboard.Move, left int, earlier ...*layer) (questions []puzzle.Case) {
	for i := range parents {
		neighbours(&parents[i], order, func(_ bitboard.Move, child *puzzle.Case, key []byte) {
			// What was tried for an earlier layer needs at least as many moves as that layer had left.
			tried := func(l *layer) bool { _, found := l.index[string(key)]; return found }
			if !tried(l) && !slices.ContainsFunc(earlier, tried) {
				l.index[string(key)], child.Limit = offPath, int32(left)
				questions = append(questions, *child)
			}
		})
	}
	return questions
}

// admit adds to the layer the positions that the oracle solves.
func (l *layer) admit(questions []puzzle.Case, oracle Oracle) error {
	answers, err := oracle(questions)
	if err != nil {
		return err
	}
	for i := range questions {
		if answers[i].Status == puzzle.Solved {
			l.index[string(questions[i].AppendKey(nil))] = int32(len(l.cases))
			l.cases = append(l.cases, questions[i])
		}
	}
	if l.first+len(l.cases) > MaxPositions {
		return ErrTooWide
	}
	return nil
}

// link notes the steps from one layer to the next, and passes the ways on along them.
func (g *Graph) link(here, next *layer, order []bitboard.Move) {
	next.ways = make([]big.Int, len(next.cases))
	for i := range here.cases {
		var steps []step
		neighbours(&here.cases[i], order, func(move bitboard.Move, _ *puzzle.Case, key []byte) {
			if to, tried := next.index[string(key)]; tried && to != offPath {
				steps = append(steps, step{move, int32(next.first) + to})
				next.ways[to].Add(&next.ways[to], &here.ways[i])
			}
		})
		g.steps = append(g.steps, steps)
	}
}

// First lists up to so many solutions, in move order. Each lasts only until the next.
func (g *Graph) First(most int) iter.Seq[[]bitboard.Move] {
	return func(yield func([]bitboard.Move) bool) {
		listed := 0
		var walk func(position int32, path []bitboard.Move) bool
		walk = func(position int32, path []bitboard.Move) bool {
			if int(position) >= len(g.steps) { // the last layer has no steps
				listed++
				return yield(path) && listed < most
			}
			for _, s := range g.steps[position] {
				if !walk(s.to, append(path, s.move)) {
					return false
				}
			}
			return true
		}
		walk(0, nil)
	}
}
