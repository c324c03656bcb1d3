package colouring

import (
	"math"
	"math/bits"
	"sync"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/search"
)

// kernel searches a 4x4 board in the multi-tile metric, with two views that are each other's
// transposition. Every move then runs along a row of one view, where all its outcomes lie in one
// cache line of the table. So one read of memory both finishes the estimate of a node, and gives
// half the estimate of each child; and a child that passes needs only its other view read.
//
// Those reads miss the cache. The kernel takes nodes off its stack in batches, and makes all the
// reads of a batch before it uses any, so that many are in flight.
type kernel struct {
	walker
	packed [maxViews]*packedView
	goal   [maxViews]struct{ cells, mask uint64 } // as each view packs it
	stack  []node
	batch  [kernelBatch]node
	lines  [kernelBatch]*[2 * kernelSide]uint64 // the entries of each node's row
	ranks  [kernelBatch]uint8                   // modulo 64
	sink   uint64                               // keeps the compiler from dropping the early reads
}

const (
	kernelSide  = 4
	kernelBatch = 64
)

// node is a board that has just been moved along a row of one view, and passed there.
type node struct {
	board uint64 // as that view sees it
	nodeState
}

type nodeState struct {
	blankAt bitboard.Cell
	view    uint8
	left    uint8 // the moves that remain
	known   uint8 // the distance in that view
	before  uint8 // the distance in the other view, a move ago
}

// distanceAfter holds the distance after a move, by the distance before it and the residue after.
var distanceAfter = func() (after [256][4]uint8) {
	for before := range after {
		for residue, change := range distanceChange[residueOf(before)] {
			after[before][residue] = uint8(before + int(change))
		}
	}
	return after
}()

// transposed mirrors a packed 4x4 board in its main diagonal.
func transposed(board uint64) uint64 {
	swap := (board ^ board>>12) & 0x0000F0F00000F0F0
	board ^= swap ^ swap<<12
	swap = (board ^ board>>24) & 0x00000000FF00FF00
	return board ^ swap ^ swap<<24
}

var kernels = sync.Pool{New: func() any { return new(kernel) }}

func openKernel(root *position) search.Walker {
	k := kernels.Get().(*kernel)
	k.reset(root)
	for i := range k.cursors {
		c, goal := &k.cursors[i], &k.goal[i]
		k.packed[i], goal.cells, goal.mask = c.packed(), 0, 0
		for cell, wanted := range k.fine.goal[:kernelSide*kernelSide] {
			if wanted != anyColour {
				goal.cells |= uint64(wanted) << (4 * c.cellOf[cell])
				goal.mask |= 15 << (4 * c.cellOf[cell])
			}
		}
	}
	return k
}

func (k *kernel) Close() { kernels.Put(k) }

func (k *kernel) Push(move bitboard.Move) bool { return k.playRun(move) }

// Estimate leaves out the crossings, which the tables nearly always exceed.
func (k *kernel) Estimate() int { return max(k.tableBound(), min(k.misplaced, 1)) }

func (k *kernel) Search(left int) bool {
	// The root is a node of each view whose rows the last move may have run along.
	k.stack = k.stack[:0]
	for i := range k.cursors {
		c, other := &k.cursors[i], &k.cursors[i^1]
		if last := k.lastAxis(); last == noAxis || last == axisOf[c.directionOf[bitboard.Right]] {
			board, blankAt := k.packed[i].pack(&k.board), c.blankAt
			// No 4x4 board needs nearly as many moves as a byte can count.
			k.stack = append(k.stack, node{board, nodeState{blankAt, uint8(i), uint8(min(left, math.MaxUint8)), uint8(c.distance), uint8(other.distance)}})
		}
	}
	for len(k.stack) > 0 {
		if k.Due() && k.Halt() {
			return true
		}
		count := copy(k.batch[:], k.stack[max(len(k.stack)-kernelBatch, 0):])
		k.stack = k.stack[:len(k.stack)-count]
		k.locate(count)
		var sum uint64
		for _, line := range k.lines[:count] {
			sum += line[0]
		}
		k.sink = sum
		if k.expand(count) {
			return true
		}
	}
	return false
}

// locate turns the batch to its other views, and finds the lines to read.
func (k *kernel) locate(count int) {
	for i := range k.batch[:count] {
		n := &k.batch[i]
		n.board, n.blankAt, n.view = transposed(n.board), n.blankAt>>2|n.blankAt&3<<2, n.view^1
		v := k.packed[n.view&1]
		rank := v.rank(n.board, n.blankAt)
		k.lines[i], k.ranks[i] = (*[2 * kernelSide]uint64)(v.words[v.index(rank, n.blankAt&^3):]), uint8(rank)
	}
}

// expand puts the children that pass on the stack, and reports whether the batch holds the goal.
func (k *kernel) expand(count int) bool {
	const children = kernelSide - 1
	top := len(k.stack)
	if cap(k.stack) < top+children*kernelBatch {
		k.stack = append(k.stack, make([]node, children*kernelBatch)...)
	}
	stack, expanded := k.stack[:top+children*kernelBatch], 0
	for i := range k.batch[:count] {
		n, line, rank := &k.batch[i], k.lines[i], uint(k.ranks[i])
		column := n.blankAt & 3
		after := &distanceAfter[n.before]
		distance := after[residueIn(line[2*column], line[2*column+1], rank)&3]
		if distance > n.left {
			continue
		}
		if goal := &k.goal[n.view&1]; n.board&goal.mask == goal.cells {
			k.Nodes += uint64(children * expanded)
			return true
		}
		if n.left == 0 {
			continue
		}
		expanded++
		after = &distanceAfter[distance]
		for j := range &rowRuns4x4[n.blankAt&15] {
			run := &rowRuns4x4[n.blankAt&15][j]
			column := run.to & 3
			known := after[residueIn(line[2*column], line[2*column+1], rank)&3]
			stack[top] = node{run.apply(n.board), nodeState{run.to, n.view, n.left - 1, known, n.known}}
			// Whether a child passes cannot be predicted, so it is written either way.
			top += int(uint(int(known)-int(n.left)) >> (bits.UintSize - 1))
		}
	}
	k.Nodes += uint64(children * expanded)
	k.stack = stack[:top]
	return false
}
