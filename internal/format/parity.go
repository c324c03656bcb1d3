package format

import (
	"fmt"
	"strings"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/puzzle"
)

// Parity watches for an input that was made for another goal: none of its sliding boards can be
// solved, and all can reach one standard goal. The first solvable board ends the watch.
type Parity struct {
	settled     bool
	boards      int64
	unreachable [len(puzzle.StandardGoals)]bool // by some board
}

func (y *Parity) add(start *bitboard.Layout, board *bitboard.Board) {
	if y.settled = board.Solvable(); y.settled {
		return
	}
	y.boards++
	for i, standard := range puzzle.StandardGoals {
		if !y.unreachable[i] {
			target := standard.Layout(start.Shape)
			other := bitboard.NewBoard(start, &target)
			y.unreachable[i] = !other.Solvable()
		}
	}
}

// Add takes in what was found in the next chunk of the input.
func (y *Parity) Add(next *Parity) {
	y.settled, y.boards = y.settled || next.settled, y.boards+next.boards
	for i, unreachable := range next.unreachable {
		y.unreachable[i] = y.unreachable[i] || unreachable
	}
}

// Hint names the goals that would work, or returns "".
func (y *Parity) Hint() string {
	var flags []string
	for i, standard := range puzzle.StandardGoals {
		if !y.unreachable[i] {
			flags = append(flags, "--goal "+standard.Name)
		}
	}
	switch {
	case y.settled || y.boards == 0 || len(flags) == 0:
		return ""
	case y.boards == 1:
		return "the board cannot reach the goal, but " + strings.Join(flags, " or ") + " works"
	}
	return fmt.Sprintf("none of the %d boards can reach the goal, but %s works for all", y.boards, strings.Join(flags, " or "))
}
