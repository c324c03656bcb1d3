package pattern

import (
	"iter"
	"math/bits"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/pattern/lanes"
)

// grid does bit-parallel geometry on the cells of a shape.
type grid struct {
	bitboard.Shape
	all, hasLeft, hasRight cellSet
}

func newGrid(shape bitboard.Shape) grid {
	g := grid{Shape: shape, all: 1<<shape.Cells() - 1}
	var firstColumn cellSet
	for row := range int(shape.Height) {
		firstColumn |= 1 << shape.At(row, 0)
	}
	g.hasLeft, g.hasRight = g.all&^firstColumn, g.all&^(firstColumn<<(shape.Width-1))
	return g
}

// shifted returns the cells that a move leads to from the given ones.
func (g *grid) shifted(cells cellSet, move bitboard.Move) cellSet {
	switch move {
	case bitboard.Down:
		return cells << (g.Width & 31) & g.all
	case bitboard.Left:
		return cells & g.hasLeft >> 1
	case bitboard.Right:
		return cells & g.hasRight << 1
	}
	return cells >> (g.Width & 31)
}

// step is what a move adds to a cell.
func (g *grid) step(move bitboard.Move) int {
	rows, columns := move.Step()
	return rows*int(g.Width) + columns
}

// region returns the cells that the blank reaches without moving a tile of the set.
func (g *grid) region(set cellSet, blank bitboard.Cell) cellSet {
	for region := cellSet(1) << blank; ; {
		grown := region | (g.shifted(region, bitboard.Down)|g.shifted(region, bitboard.Left)|
			g.shifted(region, bitboard.Right)|g.shifted(region, bitboard.Up))&^set
		if grown == region {
			return region
		}
		region = grown
	}
}

// regions lists the regions that a set leaves, lowest cell first.
func (g *grid) regions(set cellSet) iter.Seq[cellSet] {
	return func(yield func(cellSet) bool) {
		for free := g.all &^ set; free != 0; {
			region := g.region(set, free.first())
			if free &^= region; !yield(region) {
				return
			}
		}
	}
}

// sets lists the sets of a size in rising order, by Gosper's method.
func (g *grid) sets(size int) iter.Seq[cellSet] {
	return func(yield func(cellSet) bool) {
		for set := cellSet(1)<<size - 1; set <= g.all && yield(set); {
			carried := set + set&-set
			set = carried | (set^carried)>>2>>set.first()
		}
	}
}

func (s cellSet) size() int            { return bits.OnesCount32(uint32(s)) }
func (s cellSet) first() bitboard.Cell { return bitboard.Cell(bits.TrailingZeros32(uint32(s))) }

// after counts the cells of the set that come later than one cell.
func (s cellSet) after(cell int) int { return (s >> cell >> 1).size() }

// geometry numbers the places of a pattern of one size. A row of a table is a set of cells with
// one region of the blank; it has a bit for each order in which the tiles can fill the set.
type geometry struct {
	tiles     int
	rowWords  uint32 // the length of a row, in uint32
	highRanks uint32 // offset in the arena
	entries   uint32 // likewise
	rows      uint32
}

// entry says what a set and a blank mean for a lookup; package lanes draws it.
type entry uint32

func (e entry) row() uint32 { return uint32(e) & (1<<lanes.RowBits - 1) }

// cycle returns how the last slide reordered the tiles, given cycleShift of that slide.
func (e entry) cycle(shift uint32) cycle {
	return cycle(uint64(e)>>(shift&63)) & (1<<lanes.CycleBits - 1)
}

// cycleShift finds the cycle for a move of the blank. A sideways slide keeps the order.
func cycleShift(move bitboard.Move) uint32 {
	return [...]uint32{bitboard.Down: lanes.RowBits, bitboard.Up: lanes.RowBits + lanes.CycleBits,
		bitboard.Left: 32, bitboard.Right: 32}[move]
}

// fill computes the ranks and entries of a geometry. The low ranks must be in place.
func (s *shelf) fill(g *geometry) {
	width, cells := int(s.Width), uint32(s.Cells())
	at, row, lastHigh := g.entries, uint32(0), ^cellSet(0)
	for set := range s.sets(g.tiles) {
		if high := set >> s.lowCount; high != lastHigh {
			s.Words[g.highRanks+uint32(high)], lastHigh = at, high
		}
		entries := s.Words[s.firstEntry(g.highRanks, set):][:cells]
		for region := range s.regions(set) {
			for ; region != 0; region &= region - 1 {
				entries[region.first()] = row
			}
			row++
		}
		// The last tile to slide came from the blank's cell, and now lies above or below it.
		for rest := s.shifted(set, bitboard.Down) &^ set; rest != 0; rest &= rest - 1 {
			blank := int(rest.first())
			entries[blank] |= uint32(cycleBetween(set.after(blank), set.after(blank-width))) << cycleShift(bitboard.Down)
		}
		for rest := s.shifted(set, bitboard.Up) &^ set; rest != 0; rest &= rest - 1 {
			blank := int(rest.first())
			entries[blank] |= uint32(cycleBetween(set.after(blank)-1, set.after(blank+width))) << cycleShift(bitboard.Up)
		}
		at += cells
	}
}

// fillLowRanks ranks the low cells of a set among those of the same size.
func (s *shelf) fillLowRanks() {
	var count [MaxCells]uint32
	for low := range cellSet(1) << s.lowCount {
		s.Words[low] = count[low.size()] * uint32(s.Cells())
		count[low.size()]++
	}
}

func factorial(n int) int {
	if n <= 1 {
		return 1
	}
	return n * factorial(n-1)
}

func binomial(n, k int) int {
	if k == 0 {
		return 1
	}
	return binomial(n-1, k-1) * n / k
}
