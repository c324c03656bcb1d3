package pattern

import (
	"math"
	"sync"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/pattern/lanes"
	"example.com/fastsolve/internal/search"
	"example.com/fastsolve/internal/slide"
)

// batcher is a depth-first search that takes many nodes off its stack at once, so that their table
// reads overlap. It makes all their children, and passes those through one view after another.
// The ones that are still within the bound go back on the stack.
type batcher struct {
	lanes.Search
	kernel *kernel
	views  []*view
	narrow bool

	stack, children *lanes.Block
	height          int
	rootDepth       uint32

	first  bool   // it goes on after a goal, to find the first in move order
	found  bool   // a goal within the bound
	moves  uint64 // that lead to it, if they are traced
	length int
	longer bool // a goal just beyond the bound was found by looking ahead

	scalar scalarRoom
}

var batchers = sync.Pool{New: func() any { return &batcher{stack: new(lanes.Block), children: new(lanes.Block)} }}

const (
	// widestBatch is the generator's knob, as far as the kernels have room.
	widestBatch = min(slide.LaneBatch, lanes.MaxBatch)
	// neverDeep is beyond the depth of every node.
	neverDeep = 1 << 9
	// stepsPerPoll is how many steps pass between two looks at a context: under a millisecond.
	stepsPerPoll = 32
)

// joinMoves returns the moves in a node's two fields as one number, which is less for a path that
// comes earlier in move order.
func joinMoves(early, late uint32) uint64 {
	return (uint64(early)<<32 | uint64(late)) ^ (1<<63 | 1<<31)
}

func splitMoves(moves uint64) (early, late uint32) {
	return uint32(moves>>32) ^ 1<<31, uint32(moves) ^ 1<<31
}

// newBatcher returns a search of a node with left moves, for the caller to release.
func newBatcher(kernel *kernel, n node, left int, want search.Want) *batcher {
	b := batchers.Get().(*batcher)
	b.kernel, b.Walls, b.Rules, b.narrow = kernel, n.walls, (*[1 << 16]uint64)(n.rules), n.narrow
	b.views = append(b.views[:0], n.pair[:min(len(n.pair), len(n.views))]...)
	b.Fields, b.rootDepth = uint32(b.firstField(len(b.views))), uint32(left%2)
	b.setBound(left)
	b.Traced, b.FirstShift = 0, 30+2*b.rootDepth
	if want != search.Length {
		b.Traced = 1
	}
	// No path begins with one move 16 times over, so every path comes before this.
	b.EarlyBefore, b.LateBefore = splitMoves(math.MaxUint64 &^ (1 << 32))
	b.height, b.first, b.found, b.longer = 1, want == search.FirstMoves, false, false

	root := b.stack
	root[lanes.EarlyMoves][0], root[lanes.LateMoves][0] = splitMoves(0)
	root[lanes.Path][0] = b.rootDepth<<lanes.DepthShift | uint32(n.blank)<<lanes.BlankShift | uint32(n.state)
	for v, view := range b.views {
		var fields [lanes.WideFields]uint32
		fields[lanes.LowPlane] = (b.rootDepth + uint32(n.estimateIn(view))) / 2 << lanes.CostShift
		for p, term := range view.terms {
			at := n.placements[term]
			fields[lanes.LowPlane] |= uint32(p%2) * uint32(at.set)
			fields[lanes.HighPlane] |= uint32(p/2)*uint32(at.set) | uint32(at.bit)<<(lanes.WideBitShift+p)
			fields[lanes.LowOrders|p&2] |= uint32(at.order) << (p % 2 * 16)
			if b.narrow {
				fields[lanes.LowPlane] |= uint32(at.bit) << (lanes.NarrowBitShift + p)
			}
		}
		for f := b.firstField(v); f < b.firstField(v+1); f++ {
			root[f][0] = fields[f-b.firstField(v)]
		}
	}
	return b
}

func (b *batcher) setBound(left int) { b.Cost, b.Shallow = (b.rootDepth+uint32(left))/2, neverDeep }

func (b *batcher) release() {
	clear(b.views) // or the pool would keep their tables alive
	batchers.Put(b)
}

// firstField returns where the fields of a view begin.
func (b *batcher) firstField(view int) int {
	if b.narrow {
		return lanes.FirstView + view*lanes.NarrowFields
	}
	return lanes.FirstView + view*lanes.WideFields
}

// over reports whether the search has found what it wants, and need not empty its stack.
func (b *batcher) over() bool { return b.found && !b.first }

// step expands about width nodes, and returns the number of their children. It tops the batch up
// from one fringe, and adds the children that exceed the bound to another. Either may be nil.
func (b *batcher) step(width int, from *reader, to *fringe) (nodes int) {
	// A parent adds at most two nodes to the stack. One at a time, they cannot use up this reserve.
	const capacity = lanes.Stride - lanes.MaxChildren - 2*lanes.MaxLeft
	count := min(b.height, width)
	if b.height < width+lanes.Width {
		count = min(b.height, lanes.MaxBatch)
	} else if b.height > capacity {
		count = 1
	}
	b.height -= count
	top := cursor{b.stack, b.height}
	nodes = b.kernel.expand(b, top, count)

	count, goal := nodes, false
	for view := range b.views {
		kept, drops := cursor{b.children, 0}, 0
		if view == len(b.views)-1 {
			kept = top
		}
		if count > 0 {
			count, drops, goal = b.kernel.advance(b, view, kept, to.end(view, count), count)
			to.add(view, drops)
		}
		if from != nil {
			count += from.take(b, view, kept.plus(count), width-b.height-count)
		}
	}
	if b.height += count; goal {
		b.noteGoals(top, count)
	}
	return nodes
}

func (b *batcher) noteGoals(nodes cursor, count int) {
	for i, path := range nodes.field(lanes.Path)[:count] {
		cost, depth := nodes.field(b.firstField(0))[i]>>lanes.CostShift, path>>lanes.DepthShift
		if 2*cost != depth {
			continue
		}
		b.Shallow = neverDeep
		var moves uint64
		if b.Traced != 0 {
			moves = joinMoves(nodes.field(lanes.EarlyMoves)[i], nodes.field(lanes.LateMoves)[i])
		}
		if cost > b.Cost {
			b.longer = true
		} else if !b.found || moves < b.moves {
			b.found, b.moves, b.length = true, moves, int(depth-b.rootDepth)
			b.EarlyBefore, b.LateBefore = splitMoves(moves)
		}
	}
}

// spellMoves returns as many moves of a solution as were traced.
func spellMoves(traced uint64, length int) []bitboard.Move {
	path := make([]bitboard.Move, min(length, lanes.TracedMoves))
	for i := range path {
		path[i] = slide.Order[traced>>(62-2*i)&3]
	}
	return path
}

// looksAhead reports whether one node near the top of the stack, chosen by a number that varies,
// is there only because the search looks ahead.
func (b *batcher) looksAhead(chance uint64) bool {
	at := b.height - 1 - int(chance%widestBatch)*min(b.height, widestBatch)/widestBatch
	for view := range b.views {
		if b.stack[b.firstField(view)][at]>>lanes.CostShift > b.Cost {
			return true
		}
	}
	return false
}

// widthAfter is how many nodes to expand at once, in a search that may end at any moment. A step
// has a fixed cost, while all but one of a batch are in vain once a goal is near. The sum of the two
// is least when the width grows as the root of the work done.
func widthAfter(nodes uint64) int {
	const widthPerRoot = 0.8 // as measured
	return min(widestBatch, max(lanes.Width, int(widthPerRoot*math.Sqrt(float64(nodes)))&^(lanes.Width-1)))
}
