package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"example.com/fastsolve/gen/asm"
	"example.com/fastsolve/internal/pattern/lanes"
)

// step is work on the vector of nodes at an index. It runs so many nodes behind the first step.
type step struct {
	lag  int
	emit func(at Register)
}

// pipeline runs each step over as many nodes as the parameter "count" says. Steps that wait for
// memory then overlap with those that compute.
func (w kernel) pipeline(steps ...step) {
	next, lead := newLabel("next"), asm.Word(MOVQ, U32(0))
	Label(string(next))
	for _, s := range steps {
		at := asm.Word(LEAQ, Mem{Base: lead, Disp: -s.lag})
		CMPQ(at, asm.Pointer("count"))
		unless(JAE, func() { s.emit(at) }) // unsigned, so also before the first node
	}
	ADDQ(Imm(uint64(w.lanes())), lead)
	CMPQ(asm.Word(LEAQ, Mem{Base: lead, Disp: -steps[len(steps)-1].lag}), asm.Pointer("count"))
	JL(next)
}

// pass runs one step over the nodes. Short loops are the fastest: the CPU then works on several
// vectors at once, and no load has to wait for a store of another size.
func (w kernel) pass(emit func(at Register)) {
	next, at := newLabel("next"), asm.Word(MOVQ, U32(0))
	Label(string(next))
	emit(at)
	ADDQ(Imm(uint64(w.lanes())), at)
	CMPQ(at, asm.Pointer("count"))
	JL(next)
}

// spare addresses a vector of one of the spare arrays. room is the search, moved on to that vector.
func spare(room Register, name string) Mem { return asm.Member[lanes.Search](room, name) }

// wideLane addresses a lane's uint64. They lie as the unpacking instructions leave them.
func wideLane(room Register, lane int) Mem {
	return spare(room, [2]string{"Even", "Odd"}[lane/2%2]).Offset(lane/4*16 + lane%2*8)
}

// halves returns the low and the high uint32 of every wideLane.
func (w kernel) halves(room Register) [2]Register {
	even, odd := w.Load(spare(room, "Even")), w.Load(spare(room, "Odd"))
	return [2]Register{w.Apply(VSHUFPS, Imm(0x88), odd, even), w.Apply(VSHUFPS, Imm(0xDD), odd, even)}
}
