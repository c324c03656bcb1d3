//go:build !purego

package pattern

import "example.com/fastsolve/internal/cpuinfo"

var (
	avx2   = vectorKernel("AVX2", expandAVX2, advanceNarrowAVX2, advanceWideAVX2, chooseAVX2)
	avx512 = vectorKernel("AVX-512", expandAVX512, advanceNarrowAVX512, advanceWideAVX512, chooseAVX512)
)

// avx512From leaves out the CPUs that lower their clock for AVX-512. Much of the kernel is plain loads,
// so there AVX2 was measured to be 8% faster. Tests lower it, to run every kernel.
var avx512From = cpuinfo.VBMI

// bestKernel returns the kernel that this CPU runs.
func bestKernel() *kernel {
	switch level := cpuinfo.Best(); {
	case level == cpuinfo.Portable:
		return &portable
	case level >= avx512From:
		return &avx512
	}
	return &avx2
}

// The generated functions know a structure by the address of its first uint32.
type (
	expandCode  func(children, parents *uint32, count int, search *uint32) int
	advanceCode func(kept, dropped, nodes, fields *uint32, count int, search, view *uint32) (keeps, drops, goals int)
	chooseCode  func(chosen, nodes *uint32, count, wanted int, search *uint32) (taken, passed int)
)

func (c cursor) address() *uint32 {
	if c.Block == nil {
		return nil
	}
	return &c.Block[0][c.at]
}

func vectorKernel(name string, expand expandCode, narrow, wide advanceCode, choose chooseCode) kernel {
	return kernel{
		name: name,
		expand: func(b *batcher, parents cursor, count int) int {
			return expand(&b.children[0][0], parents.address(), count, &b.Open[0])
		},
		advance: func(b *batcher, view int, kept, dropped cursor, count int) (int, int, bool) {
			advance := wide
			if b.narrow {
				advance = narrow
			}
			keeps, drops, goals := advance(kept.address(), dropped.address(), &b.children[0][0],
				&b.children[b.firstField(view)][0], count, &b.Open[0], &b.views[view].constants.Cell[0])
			return keeps, drops, goals != 0
		},
		choose: func(b *batcher, chosen, nodes cursor, count, wanted int) (int, int) {
			return choose(chosen.address(), nodes.address(), count, wanted, &b.Open[0])
		},
	}
}
