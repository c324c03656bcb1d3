// Package asm lets the assembly generators write vector code as nested formulas.
package asm

import (
	"encoding/binary"
	"fmt"
	"reflect"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// Width is the size of a vector in bytes.
type Width int

// The instruction sets.
const (
	AVX2   Width = 32
	AVX512 Width = 64
)

// Widths lists them, and String names one as the suffix of its functions.
var Widths = []Width{AVX2, AVX512}

func (w Width) String() string { return map[Width]string{AVX2: "AVX2", AVX512: "AVX512"}[w] }

// Operation is an instruction that the two sets spell differently, or that may take a Scalar.
type Operation struct{ avx2, avx512, broadcasting any }

// These work on 32-bit lanes.
var (
	And = Operation{VPAND, VPANDD, VPANDD_BCST}
	Or  = Operation{VPOR, VPORD, VPORD_BCST}
	Xor = Operation{VPXOR, VPXORD, VPXORD_BCST}
	Add = Operation{VPADDD, VPADDD, VPADDD_BCST}
	// AndNot clears in its first operand the bits of its second.
	AndNot = Operation{VPANDN, VPANDND, VPANDND_BCST}
)

// Scalar is a uint32 in memory, as the first operand of an Operation for every lane.
type Scalar struct{ Mem }

// resolve returns the function that emits an instruction.
func (w Width) resolve(instruction any, operands ...Op) any {
	either, ok := instruction.(Operation)
	switch {
	case !ok:
		return instruction
	case w == AVX2:
		return either.avx2
	case len(operands) > 0 && plain(operands[0]) != operands[0]:
		return either.broadcasting
	}
	return either.avx512
}

func plain(operand Op) Op {
	if scalar, ok := operand.(Scalar); ok {
		return scalar.Mem
	}
	return operand
}

// New returns a fresh vector register.
func (w Width) New() VecVirtual {
	if w == AVX2 {
		return YMM()
	}
	return ZMM()
}

// Apply emits an instruction whose last operand is a new vector, and returns that. Operands stand
// in Go's order: Apply(VPSUBD, b, a) is a-b.
func (w Width) Apply(instruction any, operands ...Op) VecVirtual {
	first := plain(operands[0])
	if w == AVX2 && first != operands[0] {
		first = w.Apply(VPBROADCASTD, first)
	}
	return into(w.New(), w.resolve(instruction, operands...), append([]Op{first}, operands[1:]...))
}

// Mask is Apply for an instruction that gives a mask register.
func Mask(instruction any, operands ...Op) Register { return into(K(), instruction, operands) }

// Word is Apply for an instruction that gives a general register.
func Word(instruction any, operands ...Op) GPVirtual { return into(GP64(), instruction, operands) }

// Then emits a two-operand instruction on a copy of its target, and returns the copy.
func Then(instruction any, operand, target Op) GPVirtual {
	return into(Word(MOVQ, target), instruction, []Op{operand})
}

func into[R Op](result R, instruction any, operands []Op) R {
	var arguments []reflect.Value
	for _, operand := range append(operands, result) {
		arguments = append(arguments, reflect.ValueOf(operand))
	}
	reflect.ValueOf(instruction).Call(arguments)
	return result
}

// Pointer loads a parameter of the current function.
func Pointer(parameter string) Register { return Load(Param(parameter), GP64()) }

// Member addresses a field of the struct at base.
func Member[Struct any](base Register, name string) Mem {
	whole := reflect.TypeFor[Struct]()
	field, ok := whole.FieldByName(name)
	if !ok {
		panic("no field " + name)
	}
	member := Mem{Base: base}
	for depth := range field.Index {
		member.Disp += int(whole.FieldByIndex(field.Index[:depth+1]).Offset)
	}
	return member
}

var tables = map[string]Mem{}

// Table returns read-only data whose byte i is at(i). Its size is a multiple of eight.
func Table(size int, at func(i int) byte) Mem {
	data := make([]byte, size)
	for i := range data {
		data[i] = at(i)
	}
	if _, ok := tables[string(data)]; !ok {
		tables[string(data)] = GLOBL(fmt.Sprintf("table%d", len(tables)), RODATA|NOPTR)
		for i := 0; i < size; i += 8 {
			DATA(i, U64(binary.LittleEndian.Uint64(data[i:])))
		}
	}
	return tables[string(data)]
}

// Repeat returns a vector that repeats every 8 or 16 bytes, whose byte i is at(i). The linker
// aligns data to 32 bytes at most, so a wider vector is broadcast lest it straddle cache lines.
func (w Width) Repeat(period int, at func(i int) byte) Op {
	data := Table(int(AVX2), func(i int) byte { return at(i % period) })
	if w == AVX2 {
		return data
	}
	return w.Apply(map[int]any{8: VPBROADCASTQ, 16: VBROADCASTI32X4}[period], data)
}

// Qwords returns a vector that repeats a uint64.
func (w Width) Qwords(value uint64) Op {
	return w.Repeat(8, func(i int) byte { return byte(value >> (8 * i)) })
}

// Dwords returns a vector that repeats a uint32.
func (w Width) Dwords(value uint32) Op { return w.Qwords(uint64(value)<<32 | uint64(value)) }

// Bytes returns a vector that repeats a byte.
func (w Width) Bytes(value byte) Op { return w.Dwords(uint32(value) * 0x01010101) }

// Load reads or copies a vector.
func (w Width) Load(from Op) VecVirtual {
	if w == AVX2 {
		return w.Apply(VMOVDQU, from)
	}
	return w.Apply(VMOVDQU32, from)
}

// Hold is Load for a vector that is used a few times. AVX2 has few registers, so it stays in memory.
func (w Width) Hold(from Mem) Op {
	if w == AVX2 {
		return from
	}
	return w.Load(from)
}

// InRegister is for the operands that an instruction cannot take from memory.
func (w Width) InRegister(operand Op) Register {
	if register, ok := operand.(Register); ok {
		return register
	}
	return w.Load(operand)
}

// Store writes a vector to memory, or to another register.
func (w Width) Store(vector Register, to Op) {
	if w == AVX2 {
		VMOVDQU(vector, to)
	} else {
		VMOVDQU32(vector, to)
	}
}

// Result returns from the current function.
func Result(values ...Register) {
	for i, value := range values {
		Store(value, ReturnIndex(i))
	}
	VZEROUPPER()
	RET()
}
