package colouring

import (
	"context"
	"math/bits"
	"sync/atomic"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/parallel"
	"example.com/fastsolve/internal/puzzle"
)

// builder is a breadth-first search from the goal, over sets of sequences: it has a bitset of ranks
// for each cell of the blank. A slide along a row keeps the rank, and so is an OR of two bitsets. A
// slide along a column is a rotation.
type builder struct {
	*colouring
	ranking   *ranking
	entries   entries
	groups    int
	workers   int
	rotations []*rotation // by the upper of their two cells
	recent    []bool      // by group: it has arrangements in the last layer

	// Moves along columns take arrangements of the last layer from leaving to arrived. In the
	// multi-tile metric the two are one, so that each row passes on what it has just received, and
	// the blank goes any number of cells.
	leaving, arrived bitsets
}

// bitsets holds a bitset for each cell of the blank.
type bitsets struct {
	words  []uint64
	stride int
}

func (s *bitsets) of(blankAt bitboard.Cell) bitset { return s.words[int(blankAt)*s.stride:][:s.stride] }

func (s *bitsets) anyIn(group int) bool {
	var all uint64
	for at := group; at < len(s.words); at += s.stride {
		all |= s.words[at]
	}
	return all != 0
}

// scratchWords is what the builder needs beside the entries.
func (c *colouring) scratchWords() uint64 {
	words := (c.groups() + spareWords) * uint64(c.Cells())
	if c.metric == puzzle.Single {
		return 2 * words
	}
	return words
}

// groupsPerPart makes parts that stay in a core's cache, and still dwarf the cost of starting one.
const groupsPerPart = 1 << 12

// build fills the zeroed words of a table, and returns how many arrangements lie at each distance.
// The scratch words must be zeroed too.
func (c *colouring) build(ctx context.Context, words, scratch []uint64, workers int) (census []uint64, err error) {
	b := &builder{colouring: c, ranking: newRanking(c), entries: entries{words, c.Cells()}, groups: int(c.groups()), workers: workers}
	if b.groups < groupsPerPart/4 {
		b.workers = 1 // a layer takes less than waking another worker
	}
	size := (b.groups + spareWords) * c.Cells()
	b.leaving, b.arrived = bitsets{scratch[:size], b.groups + spareWords}, bitsets{scratch[int(c.scratchWords())-size:][:size], b.groups + spareWords}
	b.recent = make([]bool, b.groups)
	b.rotations = make([]*rotation, c.Cells()-int(c.Width))
	parallel.For(workers, len(b.rotations), func(_, upper int) bool {
		b.rotations[upper] = newRotation(b.ranking, c.Shape, bitboard.Cell(upper))
		return true
	})

	cells, left := c.goal, c.leftOver()
	b.seed(cells[:c.Cells()], 0, left[:c.colours()+1])
	for distance := 0; ; distance++ {
		reached := b.settle(ctx, distance)
		if ctx.Err() != nil || reached == 0 {
			return census, ctx.Err()
		}
		census = append(census, reached)
		b.slideAlongColumns(ctx)
	}
}

// seed marks each arrangement that meets the goal, by dealing the tiles that are left over to the
// cells that take any, from a cell on.
func (b *builder) seed(cells []colour, from int, left []uint8) {
	for from < len(cells) && b.goal[from] != anyColour {
		from++
	}
	if from == len(cells) {
		sequence, blankAt := sequenceOf(cells)
		rank := b.ranking.rank(b.ranking.all, sequence[:len(cells)-1])
		b.arrived.of(blankAt)[rank>>6] |= 1 << (rank & 63)
		return
	}
	for hue := range left {
		if left[hue] > 0 {
			left[hue]--
			cells[from] = colour(hue)
			b.seed(cells, from+1, left)
			left[hue]++
		}
	}
}

// inParts calls do for each part of the groups, and each of some lines of the board.
func (b *builder) inParts(ctx context.Context, lines uint8, do func(line, firstGroup, endGroup int)) {
	parts := (b.groups + groupsPerPart - 1) / groupsPerPart
	parallel.For(b.workers, parts*int(lines), func(_, index int) bool {
		first := index / int(lines) * groupsPerPart
		do(index%int(lines), first, min(first+groupsPerPart, b.groups))
		return ctx.Err() == nil
	})
}

// slideAlongColumns sweeps down the rows, and up again.
func (b *builder) slideAlongColumns(ctx context.Context) {
	cross := func(upperRow int, h heading) {
		b.inParts(ctx, b.Width, func(column, firstGroup, endGroup int) {
			cells := [2]bitboard.Cell{downward: b.At(upperRow, column), upward: b.At(upperRow+1, column)}
			t := transfer{b.rotations[cells[downward]], h, b.leaving.of(cells[h]), b.arrived.of(cells[h^1]), 64 * firstGroup, 64 * endGroup}
			t.block(b.ranking.all, 0)
		})
	}
	for row := range int(b.Height) - 1 {
		cross(row, downward)
	}
	for row := int(b.Height) - 2; row >= 0; row-- {
		cross(row, upward)
	}
}

// settle adds the moves along rows to those along columns, enters the arrangements that are new,
// and counts them.
func (b *builder) settle(ctx context.Context, distance int) uint64 {
	var reached atomic.Uint64
	b.inParts(ctx, 1, func(_, firstGroup, endGroup int) {
		var sum uint64
		for group := firstGroup; group < endGroup; group++ {
			if b.recent[group] || b.arrived.anyIn(group) {
				fresh := b.settleGroup(group, distance)
				b.recent[group], sum = fresh > 0, sum+uint64(fresh)
			}
		}
		reached.Add(sum)
	})
	return reached.Load()
}

func (b *builder) settleGroup(group, distance int) (reached int) {
	width, stride := int(b.Width), b.arrived.stride
	words := b.entries.words[b.entries.index(64*group, 0):][:2*b.entries.cells]
	arrived, leaving := b.arrived.words[group:], b.leaving.words[group:]
	low, high := residueOf(distance).spread()
	// The entries with the residue before stand for the last layer. They include older layers, but
	// those have no neighbours left to reach.
	lastLow, lastHigh := nearer[residueOf(distance)].spread()
	last := func(low, high uint64) uint64 { return ^((low ^ lastLow) | (high ^ lastHigh)) }

	for at := 0; len(words) > 0; words = words[2*width:] {
		row := words[:2*width]
		var beside uint64 // in the single-tile metric only the cell to the left, and otherwise all
		if b.metric == puzzle.Multi {
			for i := 1; i < len(row); i += 2 {
				beside |= last(row[i-1], row[i])
			}
		}
		for i := 1; i < len(row); i, at = i+2, at+stride {
			byRow, byColumn := beside, arrived[at]
			again := ^byColumn // the rest of their column has arrived with them
			if b.metric == puzzle.Single {
				if beside = last(row[i-1], row[i]); i+2 < len(row) {
					byRow |= last(row[i+1], row[i+2])
				}
				arrived[at] = 0
			}
			if b.metric == puzzle.Single || distance == 0 {
				again = ^uint64(0)
			}
			fresh := (byRow | byColumn) &^ (row[i-1] | row[i])
			row[i-1] |= fresh & low
			row[i] |= fresh & high
			leaving[at] = fresh & again
			reached += bits.OnesCount64(fresh)
		}
	}
	return reached
}
