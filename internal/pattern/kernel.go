package pattern

import (
	"unsafe"

	"example.com/fastsolve/internal/pattern/lanes"
)

// cursor is a place in a block, where a list of nodes begins or ends.
type cursor struct {
	*lanes.Block
	at int
}

func (c cursor) plus(nodes int) cursor { return cursor{c.Block, c.at + nodes} }

// field returns one field of the nodes from the cursor on.
func (c cursor) field(f int) []uint32 { return c.Block[f][c.at:] }

// kernel is the work on batches of nodes, in one instruction set. kernel_portable.go says what each
// function does, and all give the same nodes.
type kernel struct {
	name    string
	expand  func(b *batcher, parents cursor, count int) (children int)
	advance func(b *batcher, view int, kept, dropped cursor, count int) (keeps, drops int, goal bool)
	choose  func(b *batcher, chosen, nodes cursor, count, wanted int) (taken, passed int)
}

// addressOf serves the vector kernels, which add to addresses in their lanes. A table never moves,
// and its view keeps it alive.
func addressOf(bits []uint64) uint64 { return uint64(uintptr(unsafe.Pointer(&bits[0]))) }
