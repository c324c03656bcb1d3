package asm

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// This file makes choices between lanes. A mask is a K register in AVX-512, and in AVX2 a vector
// with every bit set in the chosen lanes. The comparisons are of 32-bit lanes.

// Has chooses the lanes of value that have a bit, of those within a mask if one is given.
func (w Width) Has(value Op, bit Register, within ...Op) Register {
	if w == AVX512 {
		return into(K(), w.resolve(test, value), append([]Op{plain(value), bit}, within...))
	}
	return w.Narrowed(w.Apply(VPCMPEQD, bit, w.Apply(And, value, bit)), within...)
}

var test = Operation{avx512: VPTESTMD, broadcasting: VPTESTMD_BCST}

// Positive chooses the lanes within a mask that are above zero. None may be below.
func (w Width) Positive(value, within Register) Register {
	if w == AVX512 {
		return Mask(VPTESTMD, value, value, within)
	}
	return w.Apply(And, within, w.Apply(VPCMPGTD, w.Dwords(0), value))
}

// Equal chooses the lanes within a mask in which two vectors agree.
func (w Width) Equal(a, b, within Register) Register {
	if w == AVX512 {
		return Mask(VPCMPEQD, a, b, within)
	}
	return w.Apply(And, within, w.Apply(VPCMPEQD, a, b))
}

// Below chooses the lanes within a mask that are less than a power of two.
func (w Width) Below(power uint32, value, within Register) Register {
	if w == AVX512 {
		const less = 1
		return Mask(VPCMPUD, Imm(less), w.Dwords(power), value, within)
	}
	return w.Apply(And, within, w.Apply(VPCMPEQD, value, w.Apply(And, w.Dwords(power-1), value)))
}

// Narrowed chooses the lanes of a mask that are within others.
func (w Width) Narrowed(mask Register, within ...Op) Register {
	for _, other := range within {
		if w == AVX512 {
			mask = Mask(KANDW, mask, other)
		} else {
			mask = w.Apply(And, other, mask)
		}
	}
	return mask
}

// Differ chooses the lanes of exactly one of two masks.
func (w Width) Differ(a, b Register) Register {
	if w == AVX512 {
		return Mask(KXORW, a, b)
	}
	return w.Apply(VPXOR, a, b)
}

// Except chooses the lanes of one mask that are not in another.
func (w Width) Except(mask, not Register) Register {
	if w == AVX512 {
		return Mask(KANDNW, mask, not)
	}
	return w.Apply(VPANDN, mask, not)
}

// Where changes the chosen lanes of a target, by an instruction for which a zero operand is idle.
func (w Width) Where(mask Register, instruction any, operand Op, target Register) {
	if w == AVX512 {
		into(target, w.resolve(instruction), []Op{operand, target, mask})
	} else {
		into(target, w.resolve(instruction), []Op{w.Apply(And, operand, mask), target})
	}
}

// Select takes the chosen lanes from one vector, and the rest from another.
func (w Width) Select(mask, chosen, rest Register) Register {
	if w == AVX512 {
		return w.Apply(VPBLENDMD, chosen, rest, mask)
	}
	return w.Apply(VBLENDVPS, mask, chosen, rest)
}

// JumpIfAny jumps if a mask chooses any lane.
func (w Width) JumpIfAny(mask Register, to LabelRef) {
	if w == AVX512 {
		KORTESTW(mask, mask)
	} else {
		VPTEST(mask, mask)
	}
	JNZ(to)
}
