//go:build !purego

package swarm

import "example.com/fastsolve/internal/cpuinfo"

// Available reports whether this CPU runs a kernel.
func Available() bool { return cpuinfo.Best() >= cpuinfo.AVX2 }

func expand(children, parents *uint64, count int, homes *uint8, goals *uint64) (kept, generated, reached int) {
	if cpuinfo.Best() >= cpuinfo.AVX512 {
		return expandAVX512(children, parents, count, homes, goals)
	}
	return expandAVX2(children, parents, count, homes, goals)
}
