//go:build !purego

package pattern

import "example.com/fastsolve/internal/cpuinfo"

func init() { avx512From = cpuinfo.AVX512 }
