package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"example.com/fastsolve/gen/asm"
	"example.com/fastsolve/internal/pattern/lanes"
)

// advancer emits the steps that make each node's last move in one view.
type advancer struct {
	kernel
	wide                 bool
	view                 Register // points to a lanes.View
	kept, dropped, goals Register
}

func advance(width asm.Width, wide bool) {
	w := advancer{wide: wide, kernel: begin(width, map[bool]string{false: "advanceNarrow", true: "advanceWide"}[wide],
		"func(kept, dropped, nodes, fields *uint32, count int, search, view *uint32) (keeps, drops, goals int)",
		"makes each node's last move in the view whose fields are given, and sorts the nodes by their cost. kept may be nodes, and dropped nil.")}
	w.view, w.kept, w.dropped, w.goals = asm.Pointer("view"), asm.Pointer("kept"), asm.Pointer("dropped"), asm.Word(MOVQ, U32(0))
	w.pass(w.slide)
	if wide {
		w.pipeline(step{0, w.rank}, step{0, w.findChanges})
	} else {
		w.pass(w.findChanges)
	}
	w.pass(w.readChanges)
	w.pass(w.readEntries)
	w.pipeline(step{0, w.locate}, step{2 * w.lanes(), w.prefetch})
	w.pass(w.read)
	w.pass(w.sort)
	asm.Result(length("kept", w.kept), length("dropped", w.dropped), w.goals)
}

func (w advancer) constant(name string) Mem { return asm.Member[lanes.View](w.view, name) }

// by looks up each lane in one of the view's short tables.
func (w advancer) by(name string, index Register) Register {
	return w.Apply(VPERMD, w.constant(name), index)
}

// shared returns what addresses the members of the view's lanes.Index.
func (w advancer) shared() func(name string) Mem {
	index := asm.Word(MOVQ, w.constant("Index"))
	return func(name string) Mem { return asm.Member[lanes.Index](index, name) }
}

// slide moves the tile in the planes. It leaves its pattern's new set in Lookup, and in Later the
// cells of that set which follow the earlier of the two cells.
func (w advancer) slide(at Register) {
	fields, room, live, index := element(asm.Pointer("fields"), at), element(w.search, at), w.liveLanes(at), w.shared()
	path := w.Load(field(element(asm.Pointer("nodes"), at), lanes.Path))

	Comment("The tile went from the cell that is now blank to the one that was.")
	cell, move := w.Choose32(w.constant("Cell"), w.shiftRight(lanes.BlankShift, path)), w.shiftRight(lanes.MoveShift, path)
	blank, one := w.and(31, cell), w.splat(1)
	tile, blankBit := w.Apply(VPADDD, w.by("Back", move), blank), w.Apply(VPSLLVD, blank, one)
	both := w.Apply(asm.Or, blankBit, w.Apply(VPSLLVD, tile, one))

	Comment("The planes name its pattern, and give that pattern's new set.")
	set := w.only(live, w.Apply(asm.Xor, asm.Scalar{Mem: index("AllCells")}, blankBit))
	pick := w.Apply(asm.Or, w.by("Rising", move), w.Apply(asm.Xor, blank, cell))
	for bit, f := range []int{lanes.LowPlane, lanes.HighPlane} {
		if f == lanes.LowPlane || w.wide {
			plane := w.Load(field(fields, f))
			in := w.Has(plane, blankBit)
			w.Where(in, asm.Xor, both, plane)
			w.Store(plane, field(fields, f))
			set = w.Apply(asm.And, w.Select(in, plane, w.Apply(asm.Xor, w.Dwords(1<<32-1), plane)), set)
			w.Where(in, asm.Or, w.Dwords(1<<(lanes.PatternShift+bit)), pick)
		}
	}
	w.Store(pick, spare(room, "Pick"))
	w.Store(w.Apply(VPSRLVD, w.Apply(VPADDD, one, w.Apply(VPMINUD, tile, blank)), set), spare(room, "Later"))
	if w.wide {
		highCells := w.Apply(VPADDD, w.by("HighRanks", w.pattern(pick)), w.Apply(VPSRLVD, w.spread(index("LowCount")), set))
		set = w.Apply(asm.Or, w.shiftLeft(16, highCells), w.Apply(asm.And, asm.Scalar{Mem: index("LowCells")}, set))
	}
	w.Store(set, spare(room, "Lookup"))
}

// pattern has other bits above its own two, which the tables by pattern allow for.
func (w advancer) pattern(pick Register) Register { return w.shiftRight(lanes.PatternShift, pick) }

// rank turns a wide view's Lookup into the place of the entry, and asks for that.
// It is safe for a lane out of
// use, whose set is empty.
func (w advancer) rank(at Register) {
	lookup, index := spare(element(w.search, at), "Lookup"), w.shared()
	entries, lowRanks, highRanks := asm.Word(MOVQ, index("Entries")), asm.Word(MOVQ, index("Low")), asm.Word(MOVQ, index("High"))
	for lane := range w.lanes() {
		rank, high := GP64(), GP64()
		MOVWLZX(lookup.Offset(4*lane), rank.As32())
		MOVWLZX(lookup.Offset(4*lane+2), high.As32())
		MOVWLZX(Mem{Base: lowRanks, Index: rank, Scale: 2}, rank.As32())
		ADDL(Mem{Base: highRanks, Index: high, Scale: 4}, rank.As32())
		MOVL(rank.As32(), lookup.Offset(4*lane))
		PREFETCHT0(Mem{Base: entries, Index: rank, Scale: 8})
	}
}

func (w advancer) readEntries(at Register) {
	room, entries := element(w.search, at), asm.Word(MOVQ, w.shared()("Entries"))
	for lane := range w.lanes() {
		rank := GP64()
		MOVL(spare(room, "Lookup").Offset(4*lane), rank.As32())
		MOVQ(asm.Word(MOVQ, Mem{Base: entries, Index: rank, Scale: 8}), wideLane(room, lane))
	}
}

// locate changes the order, and turns the entry into the address of the table word.
func (w advancer) locate(at Register) {
	fields, room := element(asm.Pointer("fields"), at), element(w.search, at)
	pick := w.Load(spare(room, "Pick"))
	change := w.Apply(VPSLLVD, w.half(pick), w.Load(spare(room, "Change")))
	add := func(f int, change Register) Register {
		orders := w.Apply(VPADDW, field(fields, f), change)
		w.Store(orders, field(fields, f))
		return orders
	}
	var orders Register
	if w.wide {
		high := w.inHighOrders(pick)
		highChange := w.only(high, change)
		orders = w.Select(high, add(lanes.HighOrders, highChange), add(lanes.LowOrders, w.Apply(asm.Xor, highChange, change)))
	} else {
		orders = add(lanes.LowOrders, change)
	}
	order := w.orderIn(orders, pick)

	entry, shift := w.halves(room), w.shiftRight(lanes.RegionShift, pick)
	region := w.Apply(asm.Or, w.Apply(VPSRLVD, shift, entry[0]), w.Apply(VPSRLVD, w.Apply(VPSUBD, w.Dwords(32), shift), entry[1]))
	spot, pattern := w.Apply(VPADDD, w.and(1<<lanes.RegionBits-1, region), w.shiftRight(lanes.FirstSpotShift-32, entry[1])), w.pattern(pick)
	w.Store(w.Apply(asm.Or, w.and(31, spot), pick), spare(room, "Pick"))
	offset := w.Apply(VPADDD, w.Apply(VPMULLD, w.by("OrderBytes", pattern), order), w.shiftLeft(2, w.shiftRight(5, spot)))
	w.Store(w.only(w.liveLanes(at), offset), offset)
	low, high, zero := w.by("AddressLow", pattern), w.by("AddressHigh", pattern), w.splat(0)
	w.Store(w.Apply(VPADDQ, w.Apply(VPUNPCKLDQ, zero, offset), w.Apply(VPUNPCKLDQ, high, low)), spare(room, "Even"))
	w.Store(w.Apply(VPADDQ, w.Apply(VPUNPCKHDQ, zero, offset), w.Apply(VPUNPCKHDQ, high, low)), spare(room, "Odd"))
}

func (w advancer) prefetch(at Register) {
	room := element(w.search, at)
	for lane := range w.lanes() {
		PREFETCHT0(Mem{Base: asm.Word(MOVQ, wideLane(room, lane))})
	}
}

// read leaves the table words in Lookup.
func (w advancer) read(at Register) {
	room := element(w.search, at)
	for lane := range w.lanes() {
		word := asm.Word(MOVQ, wideLane(room, lane))
		MOVL(Mem{Base: word}, word.As32())
		MOVL(word.As32(), spare(room, "Lookup").Offset(4*lane))
	}
}

// sort takes the new table bit and cost, and appends each node to one of the lists.
func (w advancer) sort(at Register) {
	fields, room := element(asm.Pointer("fields"), at), element(w.search, at)
	pick, low := w.Load(spare(room, "Pick")), w.Load(field(fields, lanes.LowPlane))
	tableBits, firstBit := low, uint32(1<<lanes.NarrowBitShift)
	if w.wide {
		tableBits, firstBit = w.Load(field(fields, lanes.HighPlane)), 1<<lanes.WideBitShift
	}
	flag := w.Apply(VPSLLVD, w.and(3, w.pattern(pick)), w.splat(firstBit))
	changed := w.Differ(w.Has(w.ShiftDown(pick, w.Load(spare(room, "Lookup"))), w.splat(1)), w.Has(tableBits, flag))
	w.Where(changed, asm.Xor, flag, tableBits)
	Comment("A slide that raises the estimate raises the cost, and any other keeps it.")
	w.Where(w.Differ(changed, w.Has(pick, w.splat(lanes.Rising))), VPADDD, w.Dwords(1<<lanes.CostShift), low)
	w.Store(low, field(fields, lanes.LowPlane))
	if w.wide {
		w.Store(tableBits, field(fields, lanes.HighPlane))
	}

	nodes, live := element(asm.Pointer("nodes"), at), w.liveLanes(at)
	cost, depth := w.shiftRight(lanes.CostShift, low), w.shiftRight(lanes.DepthShift, field(nodes, lanes.Path))
	bound := w.spread(w.setting("Cost"))
	w.Where(w.greater(depth, w.spread(w.setting("Shallow"))), VPADDD, w.Dwords(1), bound)
	over := w.greater(cost, bound)
	within := w.Except(live, over)
	ORQ(w.bitsOf(w.Equal(w.Apply(VPADDD, cost, cost), depth, within)), w.goals)
	TESTQ(w.dropped, w.dropped)
	unless(JZ, func() {
		w.appendUnchanged(w.dropped, nodes, w.Narrowed(w.Narrowed(over, live), w.greater(depth, w.spread(w.setting("Remote")))))
		Comment("A large fringe is written to memory that no cache holds.")
		viewFields := map[bool]int{false: lanes.NarrowFields, true: lanes.WideFields}[w.wide]
		for f := lanes.Path; f < lanes.FirstView+lanes.MaxViews*viewFields; f++ {
			PREFETCHT0(field(w.dropped, f).Offset(4 * 64))
		}
	})
	w.appendUnchanged(w.kept, nodes, within)
}
