package format

import (
	"bytes"
	"fmt"

	"example.com/fastsolve/internal/bitboard"
)

// readGameID reads the IDs of Simon Tatham's Fifteen and Twiddle.
func (p *Parser) readGameID(head, words [][]byte, allowed leeway) error {
	parameters := bytes.TrimSuffix(head[0], colonWord)
	if len(head) > 2 || len(head) == 2 && len(head[1]) > 1 {
		parameters = bytes.TrimSuffix(bytes.Join(head, []byte(" ")), colonWord)
	}
	sizeEnd := bytes.IndexAny(parameters, "nN")
	if sizeEnd < 0 {
		if width, height, ok := parseSize(parameters); ok {
			return p.fill(width, height, words, allowed&^toboGrids)
		}
	} else if width, height, ok := parseSize(parameters[:sizeEnd]); ok && sizeEnd+1 < len(parameters) {
		// An m and a number say how often the game shuffles, which does not change its rules.
		shuffles := parameters[min(sizeEnd+len("n2"), len(parameters)):]
		if width != 3 || height != 3 || parameters[sizeEnd+1] != '2' || len(shuffles) > 0 && !(hasPrefixFold(shuffles, "m") && allDigits(shuffles[1:])) {
			return fmt.Errorf("the Twiddle variant %s is not supported, only 3x3n2", Quote(bytes.ToLower(parameters)))
		}
		return p.readTwiddle(words)
	}
	return fmt.Errorf("%s is not the size in a game ID, such as 4x4", Quote(parameters))
}

func (p *Parser) readTwiddle(words [][]byte) error {
	for _, word := range words {
		if n, ok := number(word); !ok || n < 1 || n > bitboard.GridCells {
			return fmt.Errorf("%s is not a Tobo digit, 1 to 9", Quote(word))
		}
	}
	if len(words) != bitboard.GridCells {
		return fmt.Errorf("a Tobo grid has 9 digits, not %d", len(words))
	}
	return p.fill(3, 3, words, toboGrids)
}

// ParseSize reads WxH, or the side of a square.
func ParseSize(text string) (width, height int, ok bool) { return parseSize([]byte(text)) }

func parseSize(text []byte) (width, height int, ok bool) {
	w, h := text, text
	if at := bytes.IndexAny(text, "xX×"); at >= 0 {
		_, size := classify(text[at:])
		w, h = text[:at], text[at+size:]
	}
	width, widthOK := number(w)
	height, heightOK := number(h)
	return width, height, widthOK && heightOK
}
