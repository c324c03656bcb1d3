package format

import (
	"encoding/binary"
	"slices"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/puzzle"
)

// scanSets is the fast path. It takes sets that are laid out as the judges write them, with any
// spaces after a tile and LF or CRLF, and stops before the first that is not so or not valid.
func (p *Parser) scanSets() {
	if p.plain || cap(p.text)-len(p.text) < Padding {
		return
	}
	const typicalSet = 240
	p.Cases = slices.Grow(p.Cases, len(p.text)/typicalSet-min(len(p.Cases), len(p.text)/typicalSet))
	text := p.text[:len(p.text)+Padding]
	for p.at < len(p.text) {
		side, limit, body := scanStart((*[16]byte)(text[p.at:]))
		if body == 0 {
			return
		}
		body += p.at
		p.Cases = slices.Grow(p.Cases, 1)
		c := &p.Cases[:len(p.Cases)+1][len(p.Cases)]
		length := readSet(&c.Board, &p.tiles, text, body, side)
		if length == 0 {
			return
		}
		end := body + length
		switch last := binary.LittleEndian.Uint64(text[end-1:]); {
		case last<<24 == ('\n'|'E'<<8|'N'<<16|'D'<<24|'\n'<<32)<<24:
			p.at = end + len("END\n")
		case last<<16 == ('\n'|'E'<<8|'N'<<16|'D'<<24|'\r'<<32|'\n'<<40)<<16:
			p.at = end + len("END\r\n")
		default:
			return
		}
		c.Kind, c.Limit, c.Grid = puzzle.Sliding, limit, 0
		p.Cases = p.Cases[:len(p.Cases)+1]
		p.Lines += int64(2*side + 2)
	}
}

// scanStart reads "START D N" with numbers of one or two digits, and returns the length of the
// line, or 0. The lengths of the numbers cannot be predicted, so it does not branch on them.
func scanStart(line *[16]byte) (side int, limit int32, length int) {
	const start = 'S' | 'T'<<8 | 'A'<<16 | 'R'<<24 | 'T'<<32 | ' '<<40
	side, sideDigits := scanNumber(line[6], line[7])
	at := 7 + sideDigits&3
	n, limitDigits := scanNumber(line[at], line[at+1])
	end := at + limitDigits&3
	if line[end] == '\r' {
		end++
	}
	if binary.LittleEndian.Uint64(line[:])<<16 != start<<16 || line[at-1] != ' ' || line[end] != '\n' ||
		side < minSetSide || side > bitboard.MaxSide || line[6]-'0' > 9 || line[at]-'0' > 9 {
		return 0, 0, 0
	}
	return side, int32(n), end + 1
}

// scanNumber reads a digit, and the next character too if that is one.
func scanNumber(first, second byte) (value, digits int) {
	two := int(uint64(int(second-'0')-10) >> 63)
	value = int(first - '0')
	return value + -two&(9*value+int(second-'0')), 1 + two
}

// readSetPortable reads the boards that begin at text[body], and returns their length, or 0.
func readSetPortable(board *bitboard.Board, tiles *bitboard.Tiles, text []byte, body, side int) int {
	var rowAt [2*bitboard.MaxSide + 1]int
	at := body
	for row := range 2 * side {
		// A row is read from at most rowBytes, so the padding covers one that begins in the text.
		if rowAt[row] = at; at > len(text)-Padding {
			return 0
		}
		// Most rows of a large target are those of its start.
		if twin := row - side; twin >= 0 && side > 4 {
			if known := text[rowAt[twin]:rowAt[twin+1]]; string(known) == string(text[at:at+len(known)]) {
				*(*[16]byte)(tiles[row*side:]) = *(*[16]byte)(tiles[twin*side:])
				at += len(known)
				continue
			}
		}
		length := readRow(tiles[row*side:][:side], (*[rowBytes + 4]byte)(text[at:]))
		if at += length; length == 0 {
			return 0
		}
	}
	if !board.Relate(bitboard.Square(side), tiles) {
		return 0
	}
	return at - body
}

const rowBytes = 64

// A tile is firstWorth of its first character if a gap follows, and else that times ten plus
// secondWorth. What is no tile comes to at least notTile.
const notTile = 1 << 10

var firstWorth, secondWorth = func() (first [256][2]uint16, second [256]uint16) {
	for c := range first {
		first[c], second[c] = [2]uint16{notTile, notTile}, uint16(c>>4&1*notTile)
		if digit := uint16(c - '0'); digit <= 9 {
			first[c], second[c] = [2]uint16{digit, 10 * digit}, digit
		}
	}
	first['X'][0] = 0
	return first, second
}()

// readRow returns the length of the line, or 0.
func readRow(row []uint8, line *[rowBytes + 4]byte) int {
	var used uint
	var faults, gap uint16
	for i := range row {
		// Of the characters that may follow a tile's first, only digits have bit 4 set.
		first, second := line[used%rowBytes], line[used%rowBytes+1]
		two := uint(second >> 4 & 1)
		value := firstWorth[first][two] + secondWorth[second]
		row[i], used = uint8(value), used+2+two
		faults |= value&^(notTile-1) | gap
		gap = uint16(line[(used-1)%rowBytes] ^ ' ')
	}
	for used--; line[used%rowBytes] == ' ' && used < rowBytes-2; {
		used++
	}
	if line[used%rowBytes] == '\r' {
		used++
	}
	if faults != 0 || line[used%rowBytes] != '\n' {
		return 0
	}
	return int(used + 1)
}

// shortCounts covers every answer within the statement's limits.
const shortCounts = 16

type shortAnswer struct {
	text   [32]byte
	length int
}

var shortAnswers = func() (answers [2][shortCounts]shortAnswer) {
	for solved := range answers {
		for count := range int32(shortCounts) {
			a := &answers[solved][count]
			a.length = len(spellSetAnswer(a.text[:0], solved, count))
		}
	}
	return answers
}()

// appendShortSetAnswer is spellSetAnswer as two copies of a size that the compiler inlines.
func appendShortSetAnswer(out []byte, solved int, count int32) []byte {
	a := &shortAnswers[solved][count]
	out = slices.Grow(out, len(a.text))
	room := (*[32]byte)(out[len(out) : len(out)+32])
	*(*[16]byte)(room[:]), *(*[16]byte)(room[16:]) = [16]byte(a.text[:]), [16]byte(a.text[16:])
	return out[:len(out)+a.length]
}
