// Package colouring answers the questions that additive patterns cannot: the multi-tile metric,
// partial goals, identical tiles and the census. It gives tiles colours, and tabulates the distance
// of every arrangement of the colours from the goal. Where such a table would be too large, colours
// are merged, and the coarser table bounds the distance from below. docs/questions.md has the method.
//
// The Library (library.go) turns a case into a Goal, whose Heuristics (plan.go) each look through one
// or two views (view.go) at a table (table.go, build.go). An exact heuristic gives a solution by a
// walk downhill (descend.go). Any other, or none, gives a tree to search (walker.go).
package colouring

import (
	"math"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/puzzle"
)

// colour names a set of tiles that are not told apart. Tiles have colours from 1.
type colour = uint8

const (
	blank     colour = 0
	anyColour colour = 255 // in a goal: whatever the other cells leave over
)

// colouring is a goal in colours. It says wholly what a table holds. Colours are numbered in the
// order in which the goal shows them, so that equal goals compare equal.
type colouring struct {
	bitboard.Shape
	metric puzzle.Metric
	goal   [bitboard.MaxCells]colour // by cell
	counts [bitboard.MaxCells]uint8  // of the tiles of each colour; the blank counts as one
}

// palette gives each colour of one colouring its colour in another.
type palette [bitboard.MaxCells]colour

// samePalette changes no colour.
func samePalette() (p palette) {
	for c := range p {
		p[c] = colour(c)
	}
	return p
}

// then returns the palette that applies p, and then next.
func (p palette) then(next *palette) palette {
	for c := range p {
		p[c] = next[p[c]]
	}
	return p
}

// colourOfHome returns the colour of the tile that a case's board sends to a cell.
func colourOfHome(c *puzzle.Case, home bitboard.Cell) colour {
	switch blankHome := c.Board.BlankHome(); {
	case c.Colours != nil:
		return c.Colours.Of[home]
	case home == blankHome:
		return blank
	case home < blankHome:
		return home + 1
	}
	return home
}

// arrangement is the colour in each cell.
type arrangement [bitboard.MaxCells]colour

// start is the board of a case, in the colours of its goal.
type start struct {
	cells   arrangement
	blankAt bitboard.Cell
}

// set takes a case whose finest colouring is given.
func (s *start) set(c *puzzle.Case, fine *colouring) {
	colourOf := &fine.goal
	if c.Colours != nil {
		colourOf = &c.Colours.Of
	}
	for cell, home := range c.Board.Home[:c.Board.Cells()] {
		s.cells[cell] = colourOf[home]
	}
	s.blankAt = c.Board.Blank
}

// goalOf returns the finest colouring of a case: the one that tells apart all that its goal does.
func goalOf(c *puzzle.Case, metric puzzle.Metric) colouring {
	fine := colouring{Shape: c.Board.Shape, metric: metric}
	for cell := range bitboard.Cell(fine.Cells()) {
		fine.goal[cell] = colourOfHome(c, cell)
		fine.counts[fine.goal[cell]]++
		if c.Colours != nil && c.Colours.Wild[cell] {
			fine.goal[cell] = anyColour
		}
	}
	return fine
}

// colours returns the highest colour.
func (c *colouring) colours() (highest colour) {
	for int(highest)+1 < len(c.counts) && c.counts[highest+1] > 0 {
		highest++
	}
	return highest
}

// leftOver counts the tiles of each colour that the goal shows no cell for.
func (c *colouring) leftOver() [bitboard.MaxCells]uint8 {
	left := c.counts
	for _, wanted := range c.goal[:c.Cells()] {
		if wanted != anyColour {
			left[wanted]--
		}
	}
	return left
}

// blankHome returns the cell where the blank must end, or false if the goal leaves that open.
func (c *colouring) blankHome() (bitboard.Cell, bool) {
	for cell, wanted := range c.goal[:c.Cells()] {
		if wanted == blank {
			return bitboard.Cell(cell), true
		}
	}
	return 0, false
}

// arrangements counts the ways to lay the colours and the blank on the board. It is a float
// because it is asked of goals that no table could hold; below 2^53 it is exact.
func (c *colouring) arrangements() float64 {
	ways, placed := 1.0, 0.0
	for _, count := range c.counts[:c.colours()+1] {
		for i := range count {
			placed++
			ways = math.Round(ways * placed / float64(i+1))
		}
	}
	return ways
}

// image returns the colouring turned or mirrored, with the colours that the palette makes alike
// merged. It also returns what became of each colour, since they are numbered afresh.
func (c *colouring) image(symmetry bitboard.Symmetry, merge *palette) (colouring, palette) {
	image := colouring{Shape: symmetry.Shape(c.Shape), metric: c.metric}
	for cell, wanted := range c.goal[:c.Cells()] {
		image.goal[symmetry.Cell(c.Shape, bitboard.Cell(cell))] = wanted
	}
	var numbers palette
	var used colour
	number := func(old colour) colour {
		if old != blank && numbers[merge[old]] == 0 {
			used++
			numbers[merge[old]] = used
		}
		return numbers[merge[old]]
	}
	for cell, wanted := range image.goal[:c.Cells()] {
		if wanted != anyColour {
			image.goal[cell] = number(wanted)
		}
	}
	var became palette
	for old := range c.colours() + 1 {
		became[old] = number(old)
		image.counts[became[old]] += c.counts[old]
	}
	return image, became
}
