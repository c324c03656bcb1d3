package format

import (
	"encoding/binary"
	"slices"

	"example.com/fastsolve/internal/bitboard"
)

// Verdict is a Tobo answer as its two characters, low byte first: "-1", or a digit and a newline.
type Verdict uint16

const tooFar Verdict = '-' | '1'<<8

// extraLength is 1 for "-1", whose second character has that bit, and 0 for a digit.
func (v Verdict) extraLength() int { return int(v >> 13) }

func verdict(distance, limit byte) Verdict {
	v := Verdict('0'+distance) | '\n'<<8
	if distance > limit {
		v = tooFar
	}
	return v
}

// ParseVerdicts is the fast path for Tobo. A case costs less to answer than to store, so it looks
// each up at once.
func (p *Parser) ParseVerdicts(text []byte, distances *bitboard.Distances) *Error {
	p.reset(text)
	p.Verdicts = slices.Grow(p.Verdicts, len(text)/toboDigits+1)
	for {
		p.scanVerdicts(distances)
		if !p.nextCase() {
			return nil
		}
		c, err := p.parseToboLine()
		if err != nil && !p.forgive(err) || p.Ended {
			return err
		}
		v := tooFar
		if err == nil && c.Grid.Solvable() {
			v = verdict(distances.Of(c.Grid), byte(c.Limit))
		}
		p.Verdicts = append(p.Verdicts, v)
	}
}

// scanVerdicts takes lines of exactly ten digits whose grids are solvable, all ending alike.
func (p *Parser) scanVerdicts(distances *bitboard.Distances) {
	if len(p.text)-p.at <= toboDigits+1 || cap(p.text)-len(p.text) < Padding {
		return
	}
	text := p.text[p.at:]
	line, length := firstLine(text[:toboDigits+2])
	if len(line) != toboDigits {
		return
	}
	// The vector code compares the two bytes after the digits; after a lone CR, no LF may follow.
	ending := lineEnding{length: length, bytes: uint32(text[toboDigits]), mask: 0xFF}
	if length == toboDigits+2 {
		ending.bytes, ending.mask = '\r'|'\n'<<8, 0xFFFF
	}
	verdicts := p.Verdicts[len(p.Verdicts):][: 0 : cap(p.Verdicts)-len(p.Verdicts)][:len(text)/length]
	count := lookUpVector(verdicts, text, distances, ending)
	count += lookUpPortable(verdicts[count:], text[count*length:], distances, ending)
	p.Verdicts = p.Verdicts[:len(p.Verdicts)+count]
	p.at += count * length
	p.Lines += int64(count)
	if count > 0 && p.text[p.at-1] == '\r' && p.at < len(p.text) && p.text[p.at] == '\n' {
		p.at++
	}
}

// lineEnding describes the lines of one run: the bytes after the digits, under mask, equal bytes.
type lineEnding struct {
	length      int
	bytes, mask uint32
}

// lookUpPortable fills verdicts from one line each, and returns how many lines were in order.
func lookUpPortable(verdicts []Verdict, text []byte, distances *bitboard.Distances, ending lineEnding) int {
	const ones = 0x0101010101010101
	for i := range verdicts {
		line := (*[16]byte)(text[i*ending.length:][:16])
		homes, last, limit := binary.LittleEndian.Uint64(line[1:])-'1'*ones, line[9]-'1', line[0]-'0'
		if (homes|(homes+0x77*ones))&(0x80*ones) != 0 || last > 8 || limit > 9 ||
			uint32(binary.LittleEndian.Uint16(line[toboDigits:]))&ending.mask != ending.bytes {
			return i
		}
		// This is bitboard.Rank. What is left of unused shows whether each digit came once.
		const step = 0x1111111111111110
		unused, rank, shifts := uint64(0x876543210), uint64(0), homes*4
		for radix := uint64(bitboard.GridCells); radix > 1; radix-- {
			rank = rank*radix + unused>>(shifts&63)&15
			unused -= step << (shifts & 63)
			shifts >>= 8
		}
		const allUsed = (0x876543210 - step*0x111111111) & (1<<64 - 1)
		if unused-step<<(4*last&63) != allUsed {
			return i
		}
		verdicts[i] = verdict(distances.At(int(rank)), limit)
	}
	return len(verdicts)
}
