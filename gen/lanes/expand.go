package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"example.com/fastsolve/gen/asm"
	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/pattern/lanes"
)

func expand(width asm.Width) {
	w := begin(width, "expand", "func(children, parents *uint32, count int, search *uint32) int",
		"makes the children that walls and rules allow, still with their parents' views, and counts them.")
	end, parents := asm.Pointer("children"), asm.Pointer("parents")
	w.pass(func(at Register) { w.readRules(element(parents, at), element(w.search, at)) })
	// With the slides of one axis together, a view finds whole vectors in which no order changes.
	for _, moves := range [][]bitboard.Move{{bitboard.Left, bitboard.Right}, {bitboard.Down, bitboard.Up}} {
		w.pass(func(at Register) { w.makeChildren(end, element(parents, at), at, moves) })
	}
	asm.Result(length("children", end))
}

// readRules needs no mask, since every uint16 is a state.
func (w kernel) readRules(parents, room Register) {
	rules := asm.Word(MOVQ, w.setting("Rules"))
	for lane := range w.lanes() {
		state := GP64()
		MOVWLZX(field(parents, lanes.Path).Offset(4*lane), state.As32())
		MOVQ(asm.Word(MOVQ, Mem{Base: rules, Index: state, Scale: 8}), wideLane(room, lane))
	}
}

func (w kernel) makeChildren(end, parents, at Register, moves []bitboard.Move) {
	live, path := w.liveLanes(at), w.Load(field(parents, lanes.Path))
	blankBit := w.Apply(VPSLLVD, w.and(31, w.shiftRight(lanes.BlankShift, path)), w.splat(1))
	stays := w.and(31<<lanes.BlankShift|511<<lanes.DepthShift, path)
	rules := w.halves(element(w.search, at))
	for _, move := range moves {
		ofMove := func(name string) Mem { return w.setting(name).Offset(4 * int(move)) }
		var next Register
		if move%2 == 0 {
			next = w.and(0xFFFF, rules[move/2])
		} else {
			next = w.shiftRight(16, rules[move/2])
		}
		allowed := w.Positive(next, w.Has(asm.Scalar{Mem: ofMove("Open")}, blankBit, live))

		early, late := w.splat(0), w.splat(0)
		CMPL(w.setting("Traced"), Imm(0))
		unless(JE, func() {
			Comment("A shift that is out of range gives zero.")
			depth, place := w.shiftRight(lanes.DepthShift, path), w.spread(ofMove("Place"))
			shift := w.Apply(VPSUBD, w.Apply(VPADDD, depth, depth), w.spread(w.setting("FirstShift")))
			w.Store(w.Apply(asm.Xor, field(parents, lanes.EarlyMoves), w.Apply(VPSLLVD, shift, place)), early)
			shift = w.Apply(VPADDD, w.Dwords(32), shift)
			w.Store(w.Apply(asm.Xor, field(parents, lanes.LateMoves), w.Apply(VPSLLVD, shift, place)), late)
			w.dropUnlessBefore(early, late, allowed)
		})
		child := w.Apply(asm.Or, next, w.Apply(asm.Add, asm.Scalar{Mem: ofMove("Step")}, stays))
		w.appendNodes(end, parents, allowed, child, func() [2]Op { return [2]Op{early, late} })
	}
}

func (w kernel) dropUnlessBefore(early, late, allowed Register) {
	Comment("Where the late moves come before the limit's, the early ones may equal its own.")
	limit := w.spread(w.setting("EarlyBefore"))
	w.Where(w.greater(w.spread(w.setting("LateBefore")), late), VPADDD, w.Dwords(1), limit)
	if before := w.greater(limit, early); w.Width == asm.AVX512 {
		KANDW(before, allowed, allowed)
	} else {
		VPAND(before, allowed, allowed)
	}
}

func choose(width asm.Width) {
	w := begin(width, "choose", "func(chosen, nodes *uint32, count, wanted int, search *uint32) (taken, passed int)",
		"copies the nodes within a range of depths and before the limit of moves, until it has as many as are wanted. It may pass more than count.")
	end, list, at := asm.Pointer("chosen"), asm.Pointer("nodes"), asm.Word(MOVQ, U32(0))
	enough := element(end, asm.Pointer("wanted"))
	above, below := w.spread(w.setting("Above")), w.spread(w.setting("Below"))
	Label("next")
	nodes := element(list, at)
	depth := w.shiftRight(lanes.DepthShift, field(nodes, lanes.Path))
	chosen := w.Except(w.Narrowed(w.greater(depth, above), w.liveLanes(at)), w.greater(depth, below))
	CMPL(w.setting("Traced"), Imm(0))
	unless(JE, func() {
		w.dropUnlessBefore(w.Load(field(nodes, lanes.EarlyMoves)), w.Load(field(nodes, lanes.LateMoves)), chosen)
	})
	Comment("Neighbours are mostly of one depth, so the other fields of most vectors stay unread.")
	bits := w.bitsOf(chosen)
	TESTL(bits.As32(), bits.As32())
	unless(JZ, func() { w.appendUnchanged(end, nodes, chosen) })
	ADDQ(Imm(uint64(w.lanes())), at)
	CMPQ(end, enough)
	unless(JAE, func() {
		CMPQ(at, asm.Pointer("count"))
		JL(LabelRef("next"))
	})
	asm.Result(length("chosen", end), at)
}
