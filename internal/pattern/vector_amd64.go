//go:build !purego

package pattern

import "example.com/fastsolve/internal/cpuinfo"

var (
	avx2   = vectorKernel{"AVX2", expandAVX2, locateFirstAVX2, locateSecondAVX2, keepFirstAVX2, keepSecondAVX2}
	avx512 = vectorKernel{"AVX-512", expandAVX512, locateFirstAVX512, locateSecondAVX512, keepFirstAVX512, keepSecondAVX512}
)

// widestKernel returns the vector kernel that this CPU runs, or nil.
func widestKernel() *vectorKernel {
	switch level := cpuinfo.Best(); {
	case level == cpuinfo.Portable:
		return nil
	case level >= cpuinfo.AVX512:
		return &avx512
	}
	return &avx2
}
