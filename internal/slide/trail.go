// Package slide holds what all sliding kernels share: the order of moves, the automaton that prunes
// duplicate paths, and the trail that a walker leaves.
package slide

import "example.com/fastsolve/internal/bitboard"

// State is a state of the pruning automaton: what it remembers of the last slides.
type State uint16

// No slide leads to Forbidden unless it ends a duplicate sequence.
const (
	Forbidden State = iota
	Start
)

// Rules is a pruning automaton. Each row holds the next state for each slide:
//
//	bit 63                    bit 0
//	|  Up  | Right | Left | Down |
type Rules [1 << 16]uint64

// Next returns the state after a slide.
func (r *Rules) Next(state State, move bitboard.Move) State {
	return State(r[state] >> (16 * (move & 3)))
}

// Trail is the part of a search.Walker that all sliding kernels share: the board and how it was reached.
type Trail struct {
	Board bitboard.Board
	State State
	Rules *Rules
	steps []step
}

type step struct {
	move   bitboard.Move
	before State
}

// Reset puts the trail at a root.
func (t *Trail) Reset(root *bitboard.Board, rules *Rules) {
	*t = Trail{Board: *root, State: Start, Rules: rules, steps: t.steps[:0]}
}

// Push implements search.Walker.
func (t *Trail) Push(move bitboard.Move) bool {
	next := t.Rules.Next(t.State, move)
	if next == Forbidden || !t.Board.Slide(move) {
		return false
	}
	t.steps = append(t.steps, step{move, t.State})
	t.State = next
	return true
}

// Pop implements search.Walker.
func (t *Trail) Pop() {
	last := t.steps[len(t.steps)-1]
	t.steps = t.steps[:len(t.steps)-1]
	t.Board.Slide(last.move.Opposite())
	t.State = last.before
}
