// Package puzzle holds what all other packages talk about: a case, its goal and its answer. It
// knows no text and no search.
package puzzle

import (
	"math"

	"example.com/fastsolve/internal/bitboard"
)

// Kind says which puzzle a position, a case or a list of moves belongs to.
type Kind uint8

// The puzzles.
const (
	Sliding Kind = iota
	Tobo
	Kinds // how many there are
)

// NoLimit is the limit of a case that has none.
const NoLimit = math.MaxInt32

// Case is one question: a sliding board or a Tobo grid, and the most moves that are of interest.
type Case struct {
	Board bitboard.Board // if Sliding
	Kind  Kind
	Limit int32
	Grid  bitboard.Grid // if Tobo
	// Colours is set if several arrangements meet the goal. The Board then leads to one of them, and
	// its Manhattan distance is no lower bound. See NewCase.
	Colours *Colours
}

// SolvedBy replays moves, and reports whether all are legal and reach the target.
func (c *Case) SolvedBy(moves []bitboard.Move) bool {
	if c.Kind == Tobo {
		return c.Grid.SolvedBy(moves)
	}
	// Every printed solution passes here, so this is Board.Play without the upkeep of a distance.
	board := c.Board
	width, height := uint(board.Width), uint(board.Height)
	row, column := board.Place(board.Blank)
	blank, blankHome := int(board.Blank), board.BlankHome()
	for _, move := range moves {
		rows, columns := move.Step()
		step, tiles := rows*int(width)+columns, move.Tiles()
		if row, column = row+rows*tiles, column+columns*tiles; uint(row) >= height || uint(column) >= width {
			return false
		}
		for ; tiles > 1; tiles-- {
			board.Home[blank], blank = board.Home[blank+step], blank+step
		}
		board.Home[blank], blank = board.Home[blank+step], blank+step
	}
	board.Home[blank] = blankHome
	return c.Colours.MetBy(&board)
}
