package format

import (
	"encoding/binary"
	"slices"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/format/scan"
	"example.com/fastsolve/internal/puzzle"
)

// scanSets is the fast path. It takes sets whose START line, rows and END line are lines of words,
// parted by the bytes of scan.Kinds, with any empty lines. A line may hold several rows. It stops
// before the first set that is not so or not valid, which the plain parser then reads or refuses.
func (p *Parser) scanSets() {
	if !p.mayScan() {
		return
	}
	const typicalSet = 240 // bytes
	p.Cases = slices.Grow(p.Cases, max(len(p.text)/typicalSet-len(p.Cases), 0))
	if !p.scanSetsVector() {
		p.scanSetsPortable()
	}
}

func (p *Parser) scanSetsPortable() {
	var tiles bitboard.Tiles
	for text := p.text[:len(p.text)+Padding]; ; {
		at, before := skipEmptyLines(text, p.at)
		side, limit, at := scanStart(text, at)
		if at == 0 {
			return
		}
		at, within := scanBoards(&tiles, text, at, side)
		if at == 0 || !hasKeyword(text[at:], 'E'|'N'<<8|'D'<<16, len("END")) {
			return
		}
		if at = nextLineStart(text, at+len("END")); at == 0 {
			return
		}
		last := len(p.Cases)
		p.Cases = append(p.Cases, puzzle.Case{Limit: limit})
		if !p.Cases[last].Board.Relate(bitboard.Square(side), &tiles) {
			p.Cases = p.Cases[:last]
			return
		}
		p.at, p.Lines = at, p.Lines+int64(before+within+1)
	}
}

// hasKeyword reports whether a text begins with some letters, low byte first, in either case.
func hasKeyword(text []byte, letters uint64, length int) bool {
	const upperCase = 0xDFDFDFDFDFDFDFDF
	return binary.LittleEndian.Uint64(text)&upperCase&(1<<(8*length)-1) == letters
}

// scanStart reads "START D N", and returns the offset of its line end, or 0.
func scanStart(text []byte, at int) (side int, limit int32, end int) {
	if !hasKeyword(text[at:], 'S'|'T'<<8|'A'<<16|'R'<<24|'T'<<32, len("START")) {
		return 0, 0, 0
	}
	var numbers [2]int64
	at += len("START")
	for i := range numbers {
		word := skipGaps(text, at)
		if word == at || text[word]-'0' > 9 {
			return 0, 0, 0
		}
		// Whether there is a second digit cannot be predicted, so there is no branch on that.
		first, second := int64(text[word]-'0'), int64(text[word+1]-'0')
		two := (second - 10) >> 63
		n := first + two&(9*first+second)
		for at = word + 1 - int(two); text[at]-'0' <= 9 && n <= scan.MaxLimit; at++ {
			n = 10*n + int64(text[at]-'0')
		}
		numbers[i] = n
	}
	if at = skipGaps(text, at); scan.Kinds[text[at]] != scan.LineEnd ||
		numbers[0] < scan.MinSide || numbers[0] > bitboard.MaxSide || numbers[1] > scan.MaxLimit {
		return 0, 0, 0
	}
	return int(numbers[0]), int32(numbers[1]), at
}
