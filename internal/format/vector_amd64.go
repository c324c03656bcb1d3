//go:build !purego

package format

import (
	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/cpuinfo"
)

func lookUpVector(verdicts []Verdict, text []byte, distances *bitboard.Distances, ending lineEnding) int {
	scan := lookUp11AVX2
	switch long := ending.length == toboDigits+2; {
	case cpuinfo.Best() == cpuinfo.Portable || len(verdicts) == 0:
		return 0
	case cpuinfo.Best() >= cpuinfo.AVX512 && long:
		scan = lookUp12AVX512
	case cpuinfo.Best() >= cpuinfo.AVX512:
		scan = lookUp11AVX512
	case long:
		scan = lookUp12AVX2
	}
	return scan((*uint16)(&verdicts[0]), len(verdicts), &text[0], &distances[0], ending.bytes)
}

func (s *Stencil) write(out []byte, skip int, run []Verdict) int {
	if cpuinfo.Best() == cpuinfo.Portable || len(run) < hundred {
		return s.writePortable(out, skip, run)
	}
	return writeHundredAVX2(&out[0], &s.frames, &s.hundreds, &s.spread, (*uint16)(&run[0]), s.shortest())
}
