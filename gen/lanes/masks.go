package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"example.com/fastsolve/gen/asm"
	"example.com/fastsolve/internal/pattern/lanes"
)

// greater chooses the lanes in which a is above b, as signed numbers.
func (w kernel) greater(a Register, b Op) Register {
	if w.Width == asm.AVX512 {
		return asm.Mask(VPCMPGTD, b, a)
	}
	return w.Apply(VPCMPGTD, b, a)
}

// only zeroes the lanes that a mask does not choose.
func (w kernel) only(mask, value Register) Register {
	if w.Width == asm.AVX512 {
		return w.Apply(VMOVDQA32_Z, value, mask)
	}
	return w.Apply(VPAND, mask, value)
}

// ifAny emits a body that is skipped if a vector is all zero.
func (w kernel) ifAny(vector Register, body func()) {
	if w.Width == asm.AVX512 {
		set := asm.Mask(VPTESTMD, vector, vector)
		KORTESTW(set, set)
	} else {
		VPTEST(vector, vector)
	}
	unless(JZ, body)
}

// laneNumbers is 0, 1, 2 and so on.
func (w kernel) laneNumbers() Mem {
	return asm.Table(int(w.Width), func(i int) byte { return byte(i / 4 >> (i % 4 * 8)) })
}

// liveLanes chooses the lanes of the vector at an index that are within the parameter "count".
func (w kernel) liveLanes(at Register) Register {
	left, low := asm.Pointer("count"), XMM()
	SUBQ(at, left)
	VMOVQ(left, low)
	return w.greater(w.Apply(VPBROADCASTD, low), w.laneNumbers())
}

// bitsOf returns a bit for each chosen lane.
func (w kernel) bitsOf(mask Register) GPVirtual {
	bits := GP64()
	if w.Width == asm.AVX512 {
		KMOVW(mask, bits.As32())
	} else {
		VMOVMSKPS(mask, bits.As32())
	}
	return bits
}

// appendNodes copies the chosen nodes of a vector to the end of a list, and moves that end. The
// fields before the views may be replaced by registers, which are asked for only if they are copied.
func (w kernel) appendNodes(end, nodes, chosen Register, path Op, moves func() [2]Op) {
	var order Register
	bits := w.bitsOf(chosen)
	if w.Width == asm.AVX512 {
		order = w.Apply(VPCOMPRESSD_Z, w.Load(w.laneNumbers()), chosen)
	} else {
		order = w.Apply(VPMOVZXBD, Mem{Base: asm.SetBits(1), Index: bits, Scale: 8})
	}
	copyField := func(f int, from Op) { w.Store(w.Apply(VPERMD, from, order), field(end, f)) }

	CMPL(w.setting("Traced"), Imm(0))
	unless(JE, func() {
		for f, from := range moves() {
			copyField(lanes.EarlyMoves+f, from)
		}
	})
	copyField(lanes.Path, path)
	done := newLabel("copied")
	for f := lanes.FirstView; f < lanes.Fields; f++ {
		if f > lanes.FirstView && (f-lanes.FirstView)%lanes.NarrowFields == 0 {
			CMPL(w.setting("Fields"), Imm(uint64(f)))
			JE(done)
		}
		copyField(f, field(nodes, f))
	}
	Label(string(done))
	POPCNTL(bits.As32(), bits.As32())
	LEAQ(Mem{Base: end, Index: bits, Scale: 4}, end)
}

// appendUnchanged is appendNodes with no field replaced.
func (w kernel) appendUnchanged(end, nodes, chosen Register) {
	w.appendNodes(end, nodes, chosen, field(nodes, lanes.Path), func() [2]Op {
		return [2]Op{field(nodes, lanes.EarlyMoves), field(nodes, lanes.LateMoves)}
	})
}

// length turns the end of the list that a parameter points to into its number of nodes.
func length(parameter string, end Register) Register {
	SUBQ(asm.Pointer(parameter), end)
	SHRQ(Imm(2), end)
	return end
}

// element returns the address of a uint32 of an array.
func element(array, index Register) Register {
	return asm.Word(LEAQ, Mem{Base: array, Index: index, Scale: 4})
}
