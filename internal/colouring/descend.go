package colouring

import (
	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/puzzle"
	"example.com/fastsolve/internal/slide"
)

// Solve appends the first shortest solution of a solvable case. The heuristic must be exact and
// ready. All the capacity of moves may be written to.
func (h *Heuristic) Solve(moves []bitboard.Move, c *puzzle.Case) []bitboard.Move {
	var board start
	board.set(c, h.fine)
	return h.views[0].descend(moves, c.Board.Shape, &board)
}

// descend appends the first shortest way to the table's goal: it takes the first move to an entry
// one nearer, until there is none.
func (v *view) descend(moves []bitboard.Move, shape bitboard.Shape, board *start) []bitboard.Move {
	if shape.Cells() <= bitboard.NibbleCells {
		return v.packed().descend(moves, board)
	}
	return v.descendPlainly(moves, shape, board)
}

func (v *view) descendPlainly(moves []bitboard.Move, shape bitboard.Shape, board *start) []bitboard.Move {
	c := v.cursorAt(&board.cells)
	at := coordinatesOf(shape, board.blankAt)
step:
	for {
		for _, direction := range slide.Order {
			longest := at.reach(direction)
			if v.metric == puzzle.Single {
				longest = min(longest, 1)
			}
			for tiles := 1; tiles <= longest; tiles++ {
				c.slide(direction)
				if at.slide(direction); c.at(c.rank, c.blankAt) == nearer[c.residue] {
					moves, c.residue = append(moves, bitboard.Run(direction, tiles)), nearer[c.residue]
					continue step
				}
			}
			for range longest {
				c.slide(direction.Opposite())
				at.slide(direction.Opposite())
			}
		}
		return moves
	}
}
