package colouring

import "example.com/fastsolve/internal/bitboard"

// axis is the line that the blank travels on: its column, or its row.
type axis uint8

const (
	vertical axis = iota
	horizontal
	noAxis // before the first move
)

var (
	axisOf = [bitboard.Slides]axis{bitboard.Left: horizontal, bitboard.Right: horizontal}
	signOf = [bitboard.Slides]int{bitboard.Down: 1, bitboard.Left: -1, bitboard.Right: 1, bitboard.Up: -1}
)

// coordinates say where the blank is on a board.
type coordinates struct {
	cell   int
	along  [2]int // by axis: its row, and its column
	sides  [2]int // the height and the width
	stride [2]int // between neighbouring cells
}

func coordinatesOf(shape bitboard.Shape, cell bitboard.Cell) coordinates {
	row, column := shape.Place(cell)
	return coordinates{int(cell), [2]int{row, column}, [2]int{int(shape.Height), int(shape.Width)}, [2]int{int(shape.Width), 1}}
}

// reach returns how many tiles lie between the blank and the wall in a direction.
func (p *coordinates) reach(direction bitboard.Move) int {
	a := axisOf[direction&3] & 1
	return int(longestRun[p.sides[a]][direction&3][p.along[a]])
}

func (p *coordinates) slide(direction bitboard.Move) {
	a, sign := axisOf[direction&3]&1, signOf[direction&3]
	p.along[a] += sign
	p.cell += sign * p.stride[a]
}
