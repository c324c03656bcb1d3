//go:build !amd64 || purego

package format

import "example.com/fastsolve/internal/bitboard"

func (p *Parser) scanSetsVector() (available bool) { return false }

func lookUpVector([]Verdict, []byte, *bitboard.Distances, lineEnding) int { return 0 }

func (s *Stencil) write(out []byte, skip int, run []Verdict) int {
	return s.writePortable(out, skip, run)
}
