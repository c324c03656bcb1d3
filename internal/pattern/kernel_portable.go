package pattern

import (
	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/pattern/lanes"
)

// portable is the twin of the vector kernels. It too works in passes, since only a short loop keeps
// many table reads in flight, and it avoids branches on what the tables say, which are unpredictable.
var portable = kernel{"portable", expandPortable, advancePortable, choosePortable}

// scalarRoom is where the portable kernel keeps what one pass hands to the next.
type scalarRoom struct {
	sources, others [lanes.MaxChildren]uint16 // the nodes to copy to one list, and to another
	entries         [lanes.MaxChildren]uint64
	words           [lanes.MaxChildren]*uint64
}

// within tells the compiler that the number of a child is in range, which spares each use a check.
func within(child int) int { return child & (lanes.MaxChildren - 1) }

// copyNodes copies some fields of the listed nodes. The two lists may be the same.
func copyNodes(to, from cursor, sources []uint16, first, end int) {
	if (end-first)%2 == 1 {
		out, in := to.field(first)[:len(sources)], from.field(first)
		for i, source := range sources {
			out[i] = in[source]
		}
		first++
	}
	// Two at a time, they share the loop's work.
	for f := first; f < end; f += 2 {
		out, nextOut := to.field(f)[:len(sources)], to.field(f + 1)[:len(sources)]
		in := from.field(f)
		nextIn := from.field(f + 1)[:len(in)]
		for i, source := range sources {
			out[i], nextOut[i] = in[source], nextIn[source]
		}
	}
}

// firstUsed returns the first field that the search needs.
func (b *batcher) firstUsed() int {
	if b.Traced != 0 {
		return lanes.EarlyMoves
	}
	return lanes.Path
}

// below is 1 if a < b. Both must be less than 2³¹.
func below(a, b uint32) uint32 { return (a - b) >> 31 }

// expandPortable makes the children that walls and rules allow, still with their parents' views.
func expandPortable(b *batcher, parents cursor, count int) int {
	paths, rows := parents.field(lanes.Path)[:count], b.scalar.entries[:count]
	for i, path := range paths {
		rows[i] = b.Rules[uint16(path)]
	}
	// With the slides of one axis together, it is predictable which of them can change an order.
	n := b.listChildren(0, paths, bitboard.Left, bitboard.Right)
	n = b.listChildren(n, paths, bitboard.Down, bitboard.Up)
	if b.Traced != 0 {
		n = b.traceChildren(parents, b.scalar.sources[:n])
	}
	copyNodes(cursor{b.children, 0}, parents, b.scalar.sources[:n], lanes.FirstView, int(b.Fields))
	return n
}

// listChildren adds to n children the parents and paths of those by two moves, and counts them all.
func (b *batcher) listChildren(n int, paths []uint32, move, opposite bitboard.Move) int {
	sources, childPaths := &b.scalar.sources, &b.children[lanes.Path]
	for i, path := range paths {
		blank, stays, row := path>>lanes.BlankShift&31, path&(31<<lanes.BlankShift|511<<lanes.DepthShift), b.scalar.entries[within(i)]
		state := uint32(uint16(row >> (move & 3 * 16)))
		sources[within(n)], childPaths[within(n)] = uint16(i), stays+b.Step[move&3]|state
		n += int(below(0, state) & (b.Open[move&3] >> blank))
		state = uint32(uint16(row >> (opposite & 3 * 16)))
		sources[within(n)], childPaths[within(n)] = uint16(i), stays+b.Step[opposite&3]|state
		n += int(below(0, state) & (b.Open[opposite&3] >> blank))
	}
	return n
}

// traceChildren records each child's move, and keeps those that come before the search's limit.
func (b *batcher) traceChildren(parents cursor, sources []uint16) (n int) {
	c, limit := b.children, joinMoves(b.EarlyBefore, b.LateBefore)
	early, late := parents.field(lanes.EarlyMoves), parents.field(lanes.LateMoves)
	for i, source := range sources {
		path := c[lanes.Path][i]
		shift := 32 + b.FirstShift - 2*(path>>lanes.DepthShift-1)
		moves := joinMoves(early[source], late[source]) | uint64(b.Place[path>>lanes.MoveShift&3])<<shift
		c[lanes.EarlyMoves][n], c[lanes.LateMoves][n] = splitMoves(moves)
		if sources[n], c[lanes.Path][n] = source, path; moves < limit {
			n++
		}
	}
	return n
}

// advancePortable makes each child's last move in one view. It copies those within the bound to
// kept, which may be the children's own place, and the others to dropped, if that is given.
func advancePortable(b *batcher, view int, kept, dropped cursor, count int) (keeps, drops int, goal bool) {
	children, room, v := cursor{b.children, 0}, &b.scalar, b.views[view]
	fields := (*viewFields)(b.children[b.firstField(view):])
	x := v.tables[0].index
	b.slideTiles(&v.constants, fields, count)
	b.reorder(&v.constants, x, fields, count)
	allEntries, entries := x.Entries, room.entries[:count]
	for i, at := range b.Lookup[:count] {
		entries[i] = allEntries[at]
	}
	for i, entry := range entries {
		pick := b.Pick[within(i)]
		t, spot := v.tables[pick>>lanes.PatternShift%maxPatterns], spotIn(entry, uint8(pick>>lanes.RegionShift))
		order := uint32(uint16(fields[lanes.LowOrders|pick>>lanes.PatternShift&2][within(i)] >> halfOf(pick)))
		room.words[within(i)], b.Lookup[within(i)] = &t.bits[order*t.orderWords+spot/64], spot
	}
	for i, word := range room.words[:count] {
		entries[i] = *word
	}
	keeps, drops, goal = b.sortByCost(fields, count)
	if dropped.Block == nil {
		drops = 0
	} else {
		copyNodes(dropped, children, room.others[:drops], b.firstUsed(), int(b.Fields))
	}
	copyNodes(kept, children, room.sources[:keeps], b.firstUsed(), int(b.Fields))
	return keeps, drops, goal
}

// viewFields is the fields of one view, in a block.
type viewFields = [lanes.WideFields][lanes.Stride]uint32

// halfOf returns how far up its field the order of the picked pattern lies.
func halfOf(pick uint32) uint32 { return pick >> (lanes.PatternShift - 4) & 16 }

// slideTiles changes the planes. It leaves each new set in Later, and in Lookup where its entry lies.
func (b *batcher) slideTiles(c *lanes.View, fields *viewFields, count int) {
	all, narrow := c.Index.AllCells, b.narrow
	for i, path := range b.children[lanes.Path][:count] {
		i := within(i)
		cell, move := c.Cell[path>>lanes.BlankShift&31], path>>lanes.MoveShift&3
		from := cell & 31
		both := uint32(1)<<from | 1<<((from+c.Back[move])&31)

		pattern := fields[lanes.LowPlane][i] >> from & 1
		plane := fields[lanes.LowPlane][i] ^ both&-pattern
		set := (all ^ 1<<from) & (plane ^ (pattern - 1))
		fields[lanes.LowPlane][i] = plane
		if !narrow {
			high := fields[lanes.HighPlane][i] >> from & 1
			plane = fields[lanes.HighPlane][i] ^ both&-high
			fields[lanes.HighPlane][i], set, pattern = plane, set&(plane^(high-1)), pattern|high<<1
		}
		b.Later[i], b.Lookup[i], b.Pick[i] = set, set, cell^from|c.Rising[move]|pattern<<lanes.PatternShift
	}
	if x := c.Index; !narrow {
		low, high, lowCount, lowCells := x.Low, x.High, x.LowCount&31, x.LowCells
		for i, set := range b.Later[:count] {
			b.Lookup[within(i)] = high[c.HighRanks[b.Pick[within(i)]>>lanes.PatternShift&3]+set>>lowCount] + uint32(low[set&lowCells])
		}
	}
}

// reorder changes the orders of the tiles that slid up or down.
func (b *batcher) reorder(c *lanes.View, x *index, fields *viewFields, count int) {
	for i, path := range b.children[lanes.Path][:count] {
		move := path >> lanes.MoveShift & 3
		if c.Between[move] == 0 {
			continue
		}
		from, pick := c.Cell[path>>lanes.BlankShift&31]&31, b.Pick[within(i)]
		later := b.Later[within(i)] >> (min(from, from+c.Back[move]) & 31) >> 1
		passed, after := uint32(x.sizeOf(later&c.Between[move])), later>>(x.Columns&31)
		window := (x.First[passed%lanes.Width] + uint32(x.sizeOf(after)+x.sizeOf(after>>sizedCells))) & -below(0, passed)
		orders := &fields[lanes.LowOrders|pick>>lanes.PatternShift&2][within(i)]
		before := uint16(*orders >> halfOf(pick))
		*orders ^= uint32(before^x.reordered(before, cycle(window<<1|pick/lanes.Rising&1))) << halfOf(pick)
	}
}

// sortByCost takes the new table bits and costs, and lists the nodes within the bound and the others.
func (b *batcher) sortByCost(fields *viewFields, count int) (keeps, drops int, goal bool) {
	room, tableBits, firstBit := &b.scalar, &fields[lanes.HighPlane], uint32(lanes.WideBitShift)
	if b.narrow {
		tableBits, firstBit = &fields[lanes.LowPlane], lanes.NarrowBitShift
	}
	for i, pick := range b.Pick[:count] {
		i := within(i)
		place := (firstBit + pick>>lanes.PatternShift&3) & 31
		changed := (uint32(room.entries[i]>>(b.Lookup[i]%64)) ^ tableBits[i]>>place) & 1
		tableBits[i] ^= changed << place
		fields[lanes.LowPlane][i] += (changed ^ pick/lanes.Rising&1) << lanes.CostShift
	}
	for i, path := range b.children[lanes.Path][:count] {
		cost, depth := fields[lanes.LowPlane][within(i)]>>lanes.CostShift, path>>lanes.DepthShift
		over := below(b.Cost+below(b.Shallow, depth), cost)
		room.sources[within(keeps)], room.others[within(drops)] = uint16(i), uint16(i)
		keeps, drops = keeps+int(1-over), drops+int(over&below(b.Remote, depth))
		if 2*cost == depth && over == 0 {
			goal = true
		}
	}
	return keeps, drops, goal
}

// choosePortable copies the nodes within the search's range of depths and before its limit of
// moves, until it has enough.
func choosePortable(b *batcher, chosen, nodes cursor, count, wanted int) (taken, passed int) {
	early, late, limit := nodes.field(lanes.EarlyMoves), nodes.field(lanes.LateMoves), joinMoves(b.EarlyBefore, b.LateBefore)
	for paths := nodes.field(lanes.Path)[:count]; passed < count && taken < wanted; passed++ {
		if b.Traced == 0 || joinMoves(early[passed], late[passed]) < limit {
			depth := paths[passed] >> lanes.DepthShift
			b.scalar.sources[within(taken)] = uint16(passed)
			taken += int(below(b.Above, depth) &^ below(b.Below, depth))
		}
	}
	copyNodes(chosen, nodes, b.scalar.sources[:taken], b.firstUsed(), int(b.Fields))
	return taken, passed
}
