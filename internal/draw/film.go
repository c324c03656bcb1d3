// Package draw pictures moves of either puzzle: as text, or as an SVG that holds both an animation
// and still frames. Tiles are coloured by the row in which they belong.
package draw

import (
	"slices"
	"strconv"

	"example.com/fastsolve/internal/bitboard"
)

// Film holds the frames of one sequence of moves. Make it with Slides or Turns.
type Film struct {
	Title, Legend string // head the SVG, each in one line

	start, goal bitboard.Layout
	steps       []step
	dials       bool // the puzzle is Tobo
}

// step is one move: its name, and the tiles that it shifts at once.
type step struct {
	name     string
	shifts   []shift
	wasteful bool
}

type shift struct{ from, to bitboard.Cell }

// Slides films slides or runs. The caption of move i is names[i], if there is one. A move stops
// at a wall. The goal only colours the tiles.
func Slides(start, goal bitboard.Layout, moves []bitboard.Move, names []string) Film {
	blank := start.Blank()
	return record(start, goal, moves, names, func(move bitboard.Move) (shifts []shift) {
		for range move.Tiles() {
			if from, ok := start.Neighbour(blank, move.Direction()); ok {
				shifts, blank = append(shifts, shift{from, blank}), from
			}
		}
		return shifts
	})
}

// Turns films Tobo's moves. Names are as for Slides.
func Turns(start bitboard.Grid, moves []bitboard.Move, names []string) Film {
	film := record(layoutOfGrid(start), layoutOfGrid(bitboard.SolvedGrid), moves, names, func(move bitboard.Move) (shifts []shift) {
		ring := move.Ring()
		for i, from := range ring {
			shifts = append(shifts, shift{from, ring[(i+1)%len(ring)]})
		}
		return shifts
	})
	film.dials = true
	return film
}

func layoutOfGrid(grid bitboard.Grid) bitboard.Layout {
	layout := bitboard.Layout{Shape: bitboard.Square(3)}
	for cell := range bitboard.Cell(bitboard.GridCells) {
		layout.Numbers[cell] = grid.Home(cell) + 1
	}
	return layout
}

func record(start, goal bitboard.Layout, moves []bitboard.Move, names []string, shiftsOf func(bitboard.Move) []shift) Film {
	steps := make([]step, len(moves))
	for i, move := range moves {
		steps[i].shifts = shiftsOf(move)
		if i < len(names) {
			steps[i].name = names[i]
		}
	}
	return Film{start: start, goal: goal, steps: steps}
}

// MarkWasteful marks the moves from one index up to, but without, another as having lost ground.
func (f *Film) MarkWasteful(from, to int) {
	for i := from; i < to; i++ {
		f.steps[i].wasteful = true
	}
}

// apply moves whatever stands for the tiles, and leaves 0 in a cell that becomes empty.
func (s step) apply(cells *[bitboard.MaxCells]uint8) {
	before := *cells
	for _, shift := range s.shifts {
		cells[shift.from] = 0
	}
	for _, shift := range s.shifts {
		cells[shift.to] = before[shift.from]
	}
}

// fills reports whether the move puts a tile into a cell.
func (s step) fills(cell bitboard.Cell) bool {
	return slices.ContainsFunc(s.shifts, func(shift shift) bool { return shift.to == cell })
}

// label is the move's name. As in chess, a question mark follows a poor one.
func (s step) label() string {
	if s.wasteful {
		return s.name + "?"
	}
	return s.name
}

// caption names a frame. Frame 0 is the start, and frame n shows the board after n moves.
func (f *Film) caption(frame int) string {
	if frame == 0 {
		return "start"
	}
	number, label := strconv.Itoa(frame)+".", f.steps[frame-1].label()
	if label == "" {
		return number
	}
	return number + " " + label
}
