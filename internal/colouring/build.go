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
	frontier  []bitset    // the arrangements at the last distance
	column    []bitset    // those that a move along a column leads to from them
}

// groupsPerTask makes tasks that stay in a core's cache, and still dwarf the cost of starting one.
const groupsPerTask = 1 << 12

// build fills the zeroed words of a table, and returns how many arrangements lie at each distance.
// The scratch words must be zeroed too.
func (c *colouring) build(ctx context.Context, words, scratch []uint64, workers int) (census []uint64, err error) {
	b := &builder{colouring: c, ranking: newRanking(c), entries: entries{words, c.Cells()}, groups: int(c.groups()), workers: workers}
	if b.groups < groupsPerTask/4 {
		b.workers = 1
	}
	for range c.Cells() {
		b.frontier = append(b.frontier, scratch[:b.groups+1])
		b.column = append(b.column, scratch[b.groups+1:][:b.groups+1])
		scratch = scratch[2*(b.groups+1):]
	}
	b.rotations = make([]*rotation, c.Cells()-int(c.Width))
	parallel.For(b.workers, len(b.rotations), func(_, upper int) bool {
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
		b.column[blankAt][rank>>6] |= 1 << (rank & 63)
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
	parts := (b.groups + groupsPerTask - 1) / groupsPerTask
	parallel.For(b.workers, parts*int(lines), func(_, task int) bool {
		first := task / int(lines) * groupsPerTask
		do(task%int(lines), first, min(first+groupsPerTask, b.groups))
		return ctx.Err() == nil
	})
}

// slideAlongColumns sweeps down the rows, and up again. In the multi-tile metric each row passes on
// what it has just received, so that the blank goes any number of cells.
func (b *builder) slideAlongColumns(ctx context.Context) {
	source := b.frontier
	if b.metric == puzzle.Multi {
		source = b.column
	}
	cross := func(upperRow int, h heading) {
		b.inParts(ctx, b.Width, func(column, firstGroup, endGroup int) {
			cells := [2]bitboard.Cell{downward: b.At(upperRow, column), upward: b.At(upperRow+1, column)}
			t := transfer{b.rotations[cells[downward]], h, source[cells[h]], b.column[cells[h^1]], 64 * firstGroup, 64 * endGroup}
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
// makes them the frontier, and counts them.
func (b *builder) settle(ctx context.Context, distance int) uint64 {
	var reached atomic.Uint64
	b.inParts(ctx, b.Height, func(row, firstGroup, endGroup int) {
		reached.Add(b.settleRow(row, firstGroup, endGroup, distance))
	})
	return reached.Load()
}

func (b *builder) settleRow(row, firstGroup, endGroup, distance int) (reached uint64) {
	width, first := int(b.Width), b.At(row, 0)
	frontier, column := b.frontier[first:][:width], b.column[first:][:width]
	low, high := -uint64(residueOf(distance)&1), -uint64(residueOf(distance)>>1)
	multi := b.metric == puzzle.Multi
	var old [bitboard.MaxSide + 2]uint64 // the frontier, with an empty word at each end
	for group := firstGroup; group < endGroup; group++ {
		var inRow, inColumns uint64
		for i := range frontier {
			old[i+1] = frontier[i][group]
			inRow, inColumns = inRow|old[i+1], inColumns|column[i][group]
		}
		if inRow|inColumns == 0 {
			continue
		}
		words := b.entries.words[b.entries.index(64*group, first):][:2*width]
		for i := range frontier {
			byRow, byColumn := old[i]|old[i+2], column[i][group]
			if multi {
				byRow = inRow
			}
			fresh := (byRow | byColumn) &^ (words[2*i] | words[2*i+1])
			words[2*i] |= fresh & low
			words[2*i+1] |= fresh & high
			reached += uint64(bits.OnesCount64(fresh))
			frontier[i][group], column[i][group] = fresh, 0
			// The next sweep starts from these. What came along a column has swept it already.
			if multi && distance == 0 {
				column[i][group] = fresh
			} else if multi {
				column[i][group] = fresh &^ byColumn
			}
		}
	}
	return reached
}
