package pattern

import (
	"slices"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/pattern/lanes"
	"example.com/fastsolve/internal/slide"
)

// scalarKernel is the portable twin of the vector kernel. It too works on a batch in passes, since
// only a short loop keeps many table reads in flight. A node is copied only if it is kept.
type scalarKernel struct {
	stack    []node
	parents  [slide.LaneBatch]node
	rows     [slide.LaneBatch]uint64 // of the rules
	children [maxChildren]child
	live     [maxChildren]*child
	words    [maxChildren]uint32 // for each live child, an offset in the arena and then its word
}

const maxChildren = bitboard.Slides * slide.LaneBatch

type node struct {
	places    [lanes.Views][maxPatterns]place
	estimates [lanes.Views]int16
	left      int16
	state     slide.State
	blank     bitboard.Cell
}

// child is a slide from a node, and what it changes in each view.
type child struct {
	parent *node
	exit   *exit
	state  slide.State
	views  [lanes.Views]struct {
		place
		estimate int16
		pattern  uint8
	}
}

func (w *walker) searchScalar(here *sights, left int) bool {
	if w.scalar == nil {
		w.scalar = new(scalarKernel)
	}
	k, root := w.scalar, node{left: int16(left), state: w.State, blank: w.Board.Blank}
	for v, sight := range here {
		root.places[v], root.estimates[v] = sight.places, int16(sight.estimate)
	}
	k.stack = append(k.stack[:0], root)
	for begun := w.Nodes; len(k.stack) > 0; {
		if w.Due() && w.Halt() {
			return true
		}
		height := max(0, len(k.stack)-batchAfter(w.Nodes-begun))
		live := k.expand(k.parents[:copy(k.parents[:], k.stack[height:])], w.Rules, &w.exits)
		w.Nodes += uint64(len(live))
		for v := len(w.views) - 1; v >= 0; v-- {
			words := k.words[:len(live)]
			live.slide(words, v, w.shelf, &w.constants[v])
			w.shelf.readWords(words)
			live.reorder(words, v, w.shelf, &w.constants[v])
			w.shelf.readWords(words)
			live = live.keep(words, v)
		}
		if k.stack = slices.Grow(k.stack[:height], len(live))[:height+len(live)]; live.push(k.stack[height:]) {
			return true
		}
	}
	return false
}

// brood is the children of a batch that are still within the bound.
type brood []*child

// expand lists the slides that walls and rules allow, without a branch on either.
func (k *scalarKernel) expand(parents []node, rules *slide.Rules, exits *[32][bitboard.Slides]exit) brood {
	for i := range parents {
		k.rows[i] = rules[parents[i].state]
	}
	count := 0
	for i := range parents {
		parent, row := &parents[i], k.rows[i]
		for move := range bitboard.Slides {
			c, e := &k.children[count], &exits[parent.blank&31][move]
			state := uint16(row) & e.open
			c.parent, c.exit, c.state, k.live[count] = parent, e, slide.State(state), c
			count, row = count+(int(state)+0xFFFF)>>16, row>>16
		}
	}
	return k.live[:count]
}

// slide finds the moved tile's pattern, its new set, and where their entry lies.
func (b brood) slide(offsets []uint32, v int, s *shelf, constants *lanes.View) {
	for i, c := range b {
		places, e, seen := &c.parent.places[v], &c.exit.views[v], &c.views[v]
		to := e.to & 31
		p := (places[1].set|places[3].set)>>to&1 | (places[2].set|places[3].set)>>to&1<<1
		set := places[p].set ^ e.both
		seen.pattern, seen.place = uint8(p), place{set, places[p].order, places[p].bit}
		offsets[i] = s.firstEntry(constants.HighRanks[p], set) + uint32(to)
	}
}

// readWords replaces offsets by the words that they name.
//
//go:noinline
func (s *shelf) readWords(offsets []uint32) {
	words := s.Words
	for i, offset := range offsets {
		offsets[i] = words[offset]
	}
}

// reorder goes from each entry to the new order, and to where its bit lies.
func (b brood) reorder(words []uint32, v int, s *shelf, constants *lanes.View) {
	halves := s.Halves
	for i, c := range b {
		seen, found := &c.views[v], entry(words[i])
		order := reordered(&constants.Windows, halves, seen.order, found.cycle(uint32(c.exit.views[v].cycleShift)))
		p := seen.pattern % maxPatterns
		seen.order, words[i] = order, constants.Table[p]+found.row()*constants.RowWords[p]+uint32(order/32)
	}
}

// keep takes each bit from its word, and drops the children that exceed the bound.
func (b brood) keep(words []uint32, v int) brood {
	kept := 0
	for i, c := range b {
		seen := &c.views[v]
		bit := uint16(words[i] >> (seen.order % 32) & 1)
		estimate := c.parent.estimates[v] + 2*int16(bit^seen.bit^c.exit.views[v].rising) - 1
		seen.estimate, seen.bit, b[kept] = estimate, bit, c
		kept += int(uint16(estimate-c.parent.left) >> 15)
	}
	return b[:kept]
}

// push makes nodes of the children, and reports whether one is the goal.
func (b brood) push(nodes []node) (goal bool) {
	for i, c := range b {
		if c.views[0].estimate == 0 {
			return true
		}
		n := &nodes[i]
		n.places, n.left, n.state, n.blank = c.parent.places, c.parent.left-1, c.state, c.exit.to
		for v := range c.views {
			seen := &c.views[v]
			n.places[v][seen.pattern%maxPatterns], n.estimates[v] = seen.place, seen.estimate
		}
	}
	return false
}
