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
	sources, others [lanes.MaxChildren + 1]uint32 // the nodes to copy to one list, and to another
	entries         [lanes.MaxChildren]uint64
	words           [lanes.MaxChildren]*uint64
}

// copyNodes copies the listed nodes, from the field first on. The two lists may be the same.
func (b *batcher) copyNodes(to, from cursor, sources []uint32, first int) {
	for f := first; f < int(b.Fields); f++ {
		out, in := to.field(f)[:len(sources)], from.field(f)
		for i, source := range sources {
			out[i] = in[source]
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
	sources, childPaths, n := &b.scalar.sources, &b.children[lanes.Path], uint32(0)
	for i, path := range paths {
		blank, stays, row := path>>lanes.BlankShift&31, path&(31<<lanes.BlankShift|511<<lanes.DepthShift), rows[i]
		for move := range bitboard.Slides {
			state := uint32(uint16(row))
			sources[n], childPaths[n] = uint32(i), stays+b.Step[move]|state
			n, row = n+below(0, state)&(b.Open[move]>>blank), row>>16
		}
	}
	if b.Traced != 0 {
		n = b.traceChildren(parents, sources[:n])
	}
	b.copyNodes(cursor{b.children, 0}, parents, sources[:n], lanes.FirstView)
	return int(n)
}

// traceChildren records each child's move, and keeps those that come before the search's limit.
func (b *batcher) traceChildren(parents cursor, sources []uint32) (n uint32) {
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
	fields := (*[lanes.WideFields][lanes.Stride]uint32)(b.children[b.firstField(view):])
	b.slideTiles(v, fields, count)
	x, entries := v.tables[0].index, room.entries[:count]
	for i, at := range b.Lookup[:count] {
		entries[i] = x.Entries[at]
	}
	for i, pick := range b.Pick[:count] {
		t := v.tables[pick>>lanes.PatternShift%maxPatterns]
		spot := spotIn(entries[i], uint8(pick>>lanes.RegionShift))
		room.words[i], b.Lookup[i] = &t.bits[b.Change[i]*t.orderWords+spot/64], spot
	}
	for i, word := range room.words[:count] {
		entries[i] = *word
	}
	keeps, drops, goal = b.sortByCost(fields, count)
	if dropped.Block == nil {
		drops = 0
	} else {
		b.copyNodes(dropped, children, room.others[:drops], b.firstUsed())
	}
	b.copyNodes(kept, children, room.sources[:keeps], b.firstUsed())
	return keeps, drops, goal
}

// slideTiles changes the planes and orders. It leaves each new order in Change, and in Lookup where
// the entry of the new set lies.
func (b *batcher) slideTiles(v *view, fields *[lanes.WideFields][lanes.Stride]uint32, count int) {
	c, x := &v.constants, v.tables[0].index
	for i, path := range b.children[lanes.Path][:count] {
		cell, move := c.Cell[path>>lanes.BlankShift&31], path>>lanes.MoveShift&3
		from := cell & 31
		to := (from + c.Back[move]) & 31
		both := uint32(1)<<from | 1<<to

		pattern := fields[lanes.LowPlane][i] >> from & 1
		plane := fields[lanes.LowPlane][i] ^ both&-pattern
		set := (x.AllCells ^ 1<<from) & (plane ^ (pattern - 1))
		fields[lanes.LowPlane][i] = plane
		if !b.narrow {
			high := fields[lanes.HighPlane][i] >> from & 1
			plane = fields[lanes.HighPlane][i] ^ both&-high
			fields[lanes.HighPlane][i], set, pattern = plane, set&(plane^(high-1)), pattern|high<<1
		}
		b.Lookup[i] = x.High[c.HighRanks[pattern]+set>>(x.LowCount&31)] + uint32(x.Low[set&x.LowCells])
		b.Pick[i] = cell ^ from | c.Rising[move] | pattern<<lanes.PatternShift

		orders, half := &fields[lanes.LowOrders|pattern&2][i], pattern&1*16
		before := uint16(*orders >> half)
		later := cellSet(set) >> (min(from, to) & 31) >> 1
		passed := uint32((later & cellSet(c.Between[move])).size())
		window := (x.First[passed%lanes.Width] + uint32((later >> (x.Columns & 31)).size())) & -below(0, passed)
		order := x.reordered(before, cycle(window<<1|c.Rising[move]/lanes.Rising))
		*orders, b.Change[i] = *orders^uint32(order^before)<<half, uint32(order)
	}
}

// sortByCost takes the new table bits and costs, and lists the nodes within the bound and the others.
func (b *batcher) sortByCost(fields *[lanes.WideFields][lanes.Stride]uint32, count int) (keeps, drops int, goal bool) {
	room, tableBits, firstBit := &b.scalar, &fields[lanes.HighPlane], uint32(lanes.WideBitShift)
	if b.narrow {
		tableBits, firstBit = &fields[lanes.LowPlane], lanes.NarrowBitShift
	}
	for i, pick := range b.Pick[:count] {
		place := (firstBit + pick>>lanes.PatternShift&3) & 31
		changed := (uint32(room.entries[i]>>(b.Lookup[i]%64)) ^ tableBits[i]>>place) & 1
		tableBits[i] ^= changed << place
		fields[lanes.LowPlane][i] += (changed ^ pick/lanes.Rising&1) << lanes.CostShift

		cost, depth := fields[lanes.LowPlane][i]>>lanes.CostShift, b.children[lanes.Path][i]>>lanes.DepthShift
		over := below(b.Cost+below(b.Shallow, depth), cost)
		room.sources[keeps], room.others[drops] = uint32(i), uint32(i)
		keeps, drops = keeps+int(1-over), drops+int(over&below(b.Hopeless, depth))
		if 2*cost == depth && over == 0 {
			goal = true
		}
	}
	return keeps, drops, goal
}

// choosePortable copies the nodes within the search's range of depths, until it has enough.
func choosePortable(b *batcher, chosen, nodes cursor, count, wanted int) (taken, passed int) {
	for paths := nodes.field(lanes.Path)[:count]; passed < count && taken < wanted; passed++ {
		depth := paths[passed] >> lanes.DepthShift
		b.scalar.sources[taken] = uint32(passed)
		taken += int(below(b.Above, depth) &^ below(b.Below, depth))
	}
	b.copyNodes(chosen, nodes, b.scalar.sources[:taken], b.firstUsed())
	return taken, passed
}
