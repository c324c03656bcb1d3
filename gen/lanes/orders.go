package main

import (
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"example.com/fastsolve/gen/asm"
	"example.com/fastsolve/internal/pattern/lanes"
)

// This file has the steps that change the order of a pattern's tiles, as pattern.reordered does.

// half is how far up its field the order of the picked pattern lies.
func (w advancer) half(pick Register) Register {
	return w.and(16, w.shiftRight(lanes.PatternShift-4, pick))
}

func (w advancer) inHighOrders(pick Register) Register {
	return w.Has(pick, w.splat(2<<lanes.PatternShift))
}

func (w advancer) order(fields, pick Register) Register {
	orders := w.Load(field(fields, lanes.LowOrders))
	if w.wide {
		return w.orderIn(w.Select(w.inHighOrders(pick), w.Load(field(fields, lanes.HighOrders)), orders), pick)
	}
	return w.orderIn(orders, pick)
}

func (w advancer) orderIn(orders, pick Register) Register {
	return w.and(0xFFFF, w.Apply(VPSRLVD, w.half(pick), orders))
}

// findChanges finds where to read what a slide adds to the order, from the tiles that it passes and
// those after. The first change is zero.
func (w advancer) findChanges(at Register) {
	room, index := element(w.search, at), w.shared()
	move, later := w.shiftRight(lanes.MoveShift, field(element(asm.Pointer("nodes"), at), lanes.Path)), w.Load(spare(room, "Later"))
	passedTiles := w.Apply(asm.And, later, w.by("Between", move))
	w.Store(passedTiles, spare(room, "Change"))
	w.ifAny(passedTiles, func() {
		pick := w.Load(spare(room, "Pick"))
		order := w.order(element(asm.Pointer("fields"), at), pick)
		passed, after := w.population(passedTiles), w.population(w.Apply(VPSRLVD, w.spread(index("Columns")), later))
		window := w.Choose32(index("Window"), w.Apply(VPADDD, w.Apply(VPERMD, index("First"), passed), after))
		reciprocal := w.Apply(VPERMD, index("Reciprocal"), w.Apply(VPADDD, passed, after))
		fraction := w.Apply(VPADDD, w.Dwords(1), w.shiftRight(16, w.Apply(VPMULLD, reciprocal, order)))
		digits := w.shiftRight(16, w.Apply(VPMULLD, w.and(0xFFFF, window), fraction))
		first := w.shiftLeft(bits.TrailingZeros(lanes.ChangesUnit), w.shiftRight(16, window))
		first = w.Apply(VPADDD, first, w.and(1, w.shiftRight(bits.TrailingZeros(lanes.Rising), pick)))
		w.Store(w.only(w.greater(passed, w.Dwords(0)), w.Apply(VPADDD, first, w.Apply(VPADDD, digits, digits))), spare(room, "Change"))
	})
}

func (w advancer) readChanges(at Register) {
	change := spare(element(w.search, at), "Change")
	w.ifAny(w.Load(change), func() {
		changes := asm.Word(MOVQ, w.shared()("Changes"))
		for lane := range w.lanes() {
			at := GP64()
			MOVL(change.Offset(4*lane), at.As32())
			MOVWLZX(Mem{Base: changes, Index: at, Scale: 2}, at.As32())
			MOVL(at.As32(), change.Offset(4*lane))
		}
	})
}

func (w kernel) population(cells Register) Register {
	counts := w.InRegister(w.Repeat(16, func(i int) byte { return byte(bits.OnesCount(uint(i))) }))
	ofNibbles := func(low Register) Register { return w.Apply(VPSHUFB, w.and(0x0F0F0F0F, low), counts) }
	ofBytes := w.Apply(VPADDB, ofNibbles(cells), ofNibbles(w.shiftRight(4, cells)))
	return w.Apply(VPMADDWD, w.Dwords(0x00010001), w.Apply(VPMADDUBSW, w.Bytes(1), ofBytes))
}
