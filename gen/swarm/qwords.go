package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"example.com/fastsolve/gen/asm"
)

// qwords is what the two instruction sets spell differently for 64-bit lanes. As in package asm, a
// comparison gives a mask, of the lanes within another if one is given.
type qwords struct{ asm.Width }

// lacking chooses the lanes that have none of some bits.
func (w qwords) lacking(bits uint64, value Register, within ...Op) Register {
	if w.Width == asm.AVX512 {
		return asm.Mask(VPTESTNMQ, append([]Op{w.Qwords(bits), value}, within...)...)
	}
	return w.Narrowed(w.Apply(VPCMPEQQ, value, w.Apply(asm.And, w.Qwords(^bits), value)), within...)
}

// having chooses the lanes that have any of some bits.
func (w qwords) having(bits uint64, value, within Register) Register {
	if w.Width == asm.AVX512 {
		return asm.Mask(VPTESTMQ, w.Qwords(bits), value, within)
	}
	return w.Except(within, w.lacking(bits, value))
}

// words compares 16-bit words, and gives a vector in both instruction sets.
func (w qwords) words(comparison any, a Op, b Register) Register {
	if w.Width == asm.AVX512 {
		return w.Apply(VPMOVM2W, asm.Mask(comparison, a, b))
	}
	return w.Apply(comparison, a, b)
}

// laneLoader returns what loads a dword into the low half of one lane. Lane 0 begins a new vector.
func (w qwords) laneLoader(lane int) func(from Mem, into Register) Register {
	low := uint64(1) << (2 * lane)
	switch {
	case lane == 0:
		return func(from Mem, _ Register) Register { return w.Apply(VPBROADCASTD, from) }
	case w.Width == asm.AVX512:
		mask := asm.Mask(KMOVW, asm.Table(8, func(i int) byte { return byte(low >> (8 * i)) }))
		return func(from Mem, into Register) Register {
			VPBROADCASTD(from, mask, into)
			return into
		}
	}
	return func(from Mem, into Register) Register {
		return w.Apply(VPBLENDD, Imm(low), w.Apply(VPBROADCASTD, from), into)
	}
}

// sum adds up the bytes of each lane.
func (w qwords) sum(bytes Register) Register { return w.Apply(VPSADBW, w.Bytes(0), bytes) }

// matching keeps the bytes of values at which a and b agree, and zeroes the others.
func (w qwords) matching(values, a Op, b Register) Register {
	if w.Width == asm.AVX512 {
		return w.Apply(VMOVDQU8_Z, values, asm.Mask(VPCMPEQB, a, b))
	}
	return w.Apply(asm.And, values, w.Apply(VPCMPEQB, a, b))
}

// selector is byte i of a shuffle that takes a byte of the same lane if wanted, and else gives zero.
func (qwords) selector(i int, wanted bool, index int) byte {
	if !wanted {
		return asm.Zeroed
	}
	return byte(i&8 + index)
}

// spread copies one byte of each lane into its lowest bytes, and zeroes the others.
func (w qwords) spread(lanes Register, index, bytes int) Register {
	return w.Apply(VPSHUFB, w.Repeat(16, func(i int) byte { return w.selector(i, i%8 < bytes, index) }), lanes)
}
