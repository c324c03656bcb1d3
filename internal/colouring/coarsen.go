package colouring

import (
	"math"
	"strings"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/puzzle"
)

// distinct reports whether the goal is an ordinary one: each tile has one cell of its own.
func (c *colouring) distinct() bool {
	return int(c.colours()) == c.Cells()-1 && c.leftOver() == [bitboard.MaxCells]uint8{}
}

// lossless returns the merging of colours that makes a table smallest and leaves it exact. Of two
// ordinary boards that differ by a swap of two tiles only one is solvable, so those two can share a
// colour, which halves the table.
func (c *colouring) lossless() palette {
	merge := samePalette()
	if last := c.colours(); c.distinct() {
		merge[last] = last - 1
	}
	return merge
}

// drawn returns the merging that a tier's drawing shows, if the colouring is the one drawn.
func (c *colouring) drawn(drawing string) (merge palette, ok bool) {
	if c.Shape != bitboard.Square(4) || c.metric != puzzle.Multi || c.goal[0] != blank || !c.distinct() || drawing == "" {
		return merge, false
	}
	for cell, letter := range strings.ReplaceAll(drawing, "/", "") {
		merge[c.goal[cell]] = colour(strings.IndexRune(colourLetters, letter))
	}
	return merge, true
}

// cluster is the tiles of one colour, and the mean of the cells that they must reach.
type cluster struct{ tiles, row, column float64 }

func (c *cluster) absorb(other cluster) {
	tiles := c.tiles + other.tiles
	c.row += (other.row - c.row) * other.tiles / tiles
	c.column += (other.column - c.column) * other.tiles / tiles
	c.tiles = tiles
}

func (c *colouring) clusters() []cluster {
	clusters := make([]cluster, c.colours()+1)
	var open cluster
	for cell, wanted := range c.goal[:c.Cells()] {
		row, column := c.Place(bitboard.Cell(cell))
		if here := (cluster{1, float64(row), float64(column)}); wanted == anyColour {
			open.absorb(here)
		} else {
			clusters[wanted].absorb(here)
		}
	}
	for hue, tiles := range c.leftOver() {
		if tiles > 0 {
			clusters[hue].absorb(cluster{float64(tiles), open.row, open.column})
		}
	}
	return clusters
}

// coarsen merges colours until there are at most that many arrangements, or reports false if two
// colours are still too many. Tiles that belong close together lose least by sharing a colour, so
// this is Ward's clustering, with each merge's cost set against what it shrinks the table by.
// columnCost weighs a difference of columns against one of rows, to make colourings that differ.
func (c *colouring) coarsen(arrangements, columnCost float64) (merge palette, ok bool) {
	var logFactorial [bitboard.MaxCells + 1]float64
	for n := 2; n <= c.Cells(); n++ {
		logFactorial[n] = logFactorial[n-1] + math.Log(float64(n))
	}
	merge, clusters := samePalette(), c.clusters()
	excess := math.Log(c.arrangements() / arrangements)
	for colours := c.colours(); excess > 0; colours-- {
		if colours <= 2 {
			return merge, false
		}
		var kept, gone int
		least, shrinking := math.Inf(1), 0.0
		for i := 1; i < len(clusters); i++ {
			for j := i + 1; j < len(clusters) && clusters[i].tiles > 0; j++ {
				a, b := clusters[i], clusters[j]
				if b.tiles == 0 {
					continue
				}
				rows, columns := a.row-b.row, a.column-b.column
				spread := a.tiles * b.tiles / (a.tiles + b.tiles) * (rows*rows + columnCost*columns*columns)
				gain := logFactorial[int(a.tiles+b.tiles)] - logFactorial[int(a.tiles)] - logFactorial[int(b.tiles)]
				// The margin keeps rounding, which differs between CPUs, from breaking ties.
				if cost := spread / gain; cost < least-1e-9 {
					kept, gone, least, shrinking = i, j, cost, gain
				}
			}
		}
		clusters[kept].absorb(clusters[gone])
		clusters[gone], excess = cluster{}, excess-shrinking
		for hue := range merge {
			if int(merge[hue]) == gone {
				merge[hue] = colour(kept)
			}
		}
	}
	return merge, true
}
