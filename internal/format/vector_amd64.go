//go:build !purego

package format

import (
	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/cpuinfo"
)

func readSet(board *bitboard.Board, tiles *bitboard.Tiles, text []byte, body, side int) int {
	readers := &setReadersAVX2
	switch cpuinfo.Best() {
	case cpuinfo.Portable:
		return readSetPortable(board, tiles, text, body, side)
	case cpuinfo.VBMI:
		readers = &setReadersVBMI
	}
	return readers[side](&board.Home[0], &tiles[0], &text[body])
}

type setReaders [bitboard.MaxSide + 1]func(board, tiles *uint8, text *byte) int

var (
	setReadersAVX2 = setReaders{minSetSide: readSet3AVX2, readSet4AVX2, readSet5AVX2, readSet6AVX2,
		readSet7AVX2, readSet8AVX2, readSet9AVX2, readSet10AVX2}
	setReadersVBMI = setReaders{minSetSide: readSet3VBMI, readSet4VBMI, readSet5VBMI, readSet6VBMI,
		readSet7VBMI, readSet8VBMI, readSet9VBMI, readSet10VBMI}
)

func lookUpVector(verdicts []Verdict, text []byte, distances *bitboard.Distances, ending lineEnding) int {
	scan := lookUpLFAVX2
	switch crlf := ending.length == toboDigits+2; {
	case cpuinfo.Best() == cpuinfo.Portable || len(verdicts) == 0:
		return 0
	case cpuinfo.Best() >= cpuinfo.AVX512 && crlf:
		scan = lookUpCRLFAVX512
	case cpuinfo.Best() >= cpuinfo.AVX512:
		scan = lookUpLFAVX512
	case crlf:
		scan = lookUpCRLFAVX2
	}
	return scan((*uint16)(&verdicts[0]), len(verdicts), &text[0], &distances[0], ending.bytes)
}

func (s *Stencil) write(out []byte, skip int, run []Verdict) int {
	if cpuinfo.Best() == cpuinfo.Portable || len(run) < hundred {
		return s.writePortable(out, skip, run)
	}
	return writeHundredAVX2(&out[0], &s.frames, &s.hundreds, &s.spread, (*uint16)(&run[0]), s.shortest())
}
