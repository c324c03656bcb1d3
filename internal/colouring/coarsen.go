package colouring

import (
	"math"

	"example.com/fastsolve/internal/bitboard"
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

// logBinomial is the logarithm of how many times a table shrinks when two colours with so many
// tiles become one.
func logBinomial(a, b float64) float64 {
	logFactorial := func(n float64) float64 { value, _ := math.Lgamma(n + 1); return value }
	return logFactorial(a+b) - logFactorial(a) - logFactorial(b)
}

// tie keeps rounding, which differs between CPUs, from deciding between equal choices.
const tie = 1e-9

// coarsen merges colours until there are at most that many arrangements, or reports false if two
// colours are still too many. Tiles that belong close together lose least by sharing a colour, so
// this is Ward's clustering, with each merge's cost set against as much of its gain as is needed.
// columnCost weighs a difference of columns against one of rows.
func (c *colouring) coarsen(arrangements, columnCost float64) (merge palette, ok bool) {
	merge, clusters := samePalette(), c.clusters()
	excess := math.Log(c.arrangements() / arrangements)
	for colours := c.colours(); excess > 0; colours-- {
		if colours <= 2 {
			return merge, false
		}
		kept, gone := closest(clusters, excess, columnCost)
		excess -= logBinomial(clusters[kept].tiles, clusters[gone].tiles)
		clusters[kept].absorb(clusters[gone])
		clusters[gone] = cluster{}
		for hue := range merge {
			if int(merge[hue]) == gone {
				merge[hue] = colour(kept)
			}
		}
	}
	c.spend(&merge, clusters, -excess)
	return merge, true
}

// closest returns the two clusters to merge next, the lower first.
func closest(clusters []cluster, excess, columnCost float64) (first, second int) {
	least := math.Inf(1)
	for i := 1; i < len(clusters); i++ {
		for j := i + 1; j < len(clusters) && clusters[i].tiles > 0; j++ {
			a, b := clusters[i], clusters[j]
			if b.tiles == 0 {
				continue
			}
			rows, columns := a.row-b.row, a.column-b.column
			spread := a.tiles * b.tiles / (a.tiles + b.tiles) * (rows*rows + columnCost*columns*columns)
			if spread >= least*excess {
				continue // spares the logarithms
			}
			if cost := spread / min(logBinomial(a.tiles, b.tiles), excess); cost < least-tie {
				first, second, least = i, j, cost
			}
		}
	}
	return first, second
}

// spend uses the room that the last merge has left, since that may have shrunk the table far more
// than was needed. It splits off the last colours of whichever cluster fills the room best.
func (c *colouring) spend(merge *palette, clusters []cluster, room float64) {
	var from colour // the first that is split off
	var best float64
	var splitOff [bitboard.MaxCells]float64 // tiles, by cluster
	for hue := c.colours(); hue > blank; hue-- {
		whole := merge[hue]
		splitOff[whole] += float64(c.counts[hue])
		if growth := logBinomial(splitOff[whole], clusters[whole].tiles-splitOff[whole]); growth <= room && growth > best+tie {
			from, best = hue, growth
		}
	}
	if from == blank {
		return
	}
	for hue, whole := from, merge[from]; hue <= c.colours(); hue++ {
		if merge[hue] == whole {
			merge[hue] = from
		}
	}
}
