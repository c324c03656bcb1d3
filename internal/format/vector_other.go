//go:build !amd64 || purego

package format

import "example.com/fastsolve/internal/bitboard"

func readSet(board *bitboard.Board, tiles *bitboard.Tiles, text []byte, body, side int) int {
	return readSetPortable(board, tiles, text, body, side)
}

func lookUpVector([]Verdict, []byte, *bitboard.Distances, lineEnding) int { return 0 }

func (s *Stencil) write(out []byte, skip int, run []Verdict) int {
	return s.writePortable(out, skip, run)
}
