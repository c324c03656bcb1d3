// Lanes writes the vector pattern kernel, for AVX2 and for AVX-512. Package lanes draws the fields
// that it works on, and kernel_portable.go in package pattern is the same code for one node at a time.
//
// Vectors do the arithmetic, and plain loads read the tables. A gather took twice as long on a Skylake
// with current microcode.
package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"example.com/fastsolve/gen/asm"
	"example.com/fastsolve/gen/knobs"
	"example.com/fastsolve/internal/pattern/lanes"
)

func main() {
	knobs.MustBeValid()
	ConstraintExpr("amd64,!purego")
	for _, width := range []asm.Width{asm.AVX512, asm.AVX2} {
		expand(width)
		advance(width, false)
		advance(width, true)
		choose(width)
	}
	Generate()
	knobs.StampAssembly()
}

// kernel emits one function.
type kernel struct {
	asm.Width
	search Register // points to a lanes.Search
}

func begin(width asm.Width, name, signature, doc string) kernel {
	TEXT(name+width.String(), NOSPLIT, signature)
	Doc(name + width.String() + " " + doc)
	Pragma("noescape")
	return kernel{width, asm.Pointer("search")}
}

func (w kernel) lanes() int { return int(w.Width) / 4 }

func (w kernel) setting(name string) Mem { return asm.Member[lanes.Search](w.search, name) }

func (w kernel) splat(value uint32) Register { return w.InRegister(w.Dwords(value)) }

func (w kernel) spread(from Mem) Register { return w.Apply(VPBROADCASTD, from) }

func (w kernel) shiftRight(count int, value Op) Register {
	return w.Apply(VPSRLD, Imm(uint64(count)), w.InRegister(value))
}

func (w kernel) shiftLeft(count int, value Register) Register {
	return w.Apply(VPSLLD, Imm(uint64(count)), value)
}

func (w kernel) and(bits uint32, value Register) Register {
	return w.Apply(asm.And, w.Dwords(bits), value)
}

func field(nodes Register, f int) Mem { return Mem{Base: nodes, Disp: 4 * f * lanes.Stride} }

var labels int

func newLabel(name string) LabelRef {
	labels++
	return LabelRef(fmt.Sprint(name, labels))
}

// unless emits a body that is skipped if the jump, such as JZ, is taken.
func unless(jump func(Op), body func()) {
	end := newLabel("skip")
	jump(end)
	body()
	Label(string(end))
}
