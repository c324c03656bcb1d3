//go:build !purego

package swarm

import "example.com/fastsolve/internal/cpuinfo"

// Available reports whether this CPU runs a kernel.
func Available() bool { return cpuinfo.Best() >= cpuinfo.AVX2 }

func advance(children, waiting, parents *uint64, count int, homes *uint8, drafts, goals *uint64) (kept, waits, reached int) {
	if cpuinfo.Best() >= cpuinfo.AVX512 {
		return advanceAVX512(children, waiting, parents, count, homes, drafts, goals)
	}
	return advanceAVX2(children, waiting, parents, count, homes, drafts, goals)
}
