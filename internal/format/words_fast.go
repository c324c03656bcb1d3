package format

import "example.com/fastsolve/internal/format/scan"

// This file is how the fast paths step from word to word. They are given the text with its padding.

// mayScan reports whether text is left for a fast path, and has its padding. A zero byte is part of
// nothing that they take, so it ends all their loops.
func (p *Parser) mayScan() bool {
	return !p.plain && p.at < len(p.text) && cap(p.text)-len(p.text) >= Padding && p.text[:len(p.text)+1][len(p.text)] == 0
}

// skipGaps returns the offset of the next word or line end.
func skipGaps(text []byte, at int) int {
	for scan.Kinds[text[at]] == scan.Gap {
		at++
	}
	return at
}

// skipToWord returns the offset of the next word, and the lines that end before it. The byte before
// at must be there, since it may be the CR of a CRLF.
func skipToWord(text []byte, at int) (next, lines int) {
	for ; ; at++ {
		if c := text[at]; c == '\r' || c == '\n' && text[at-1] != '\r' {
			lines++
		} else if scan.Kinds[c] == 0 {
			return at, lines
		}
	}
}

// nextLineStart returns the offset after the gaps and the line end at an offset, or 0 at a word.
func nextLineStart(text []byte, at int) int {
	at = skipGaps(text, at)
	switch {
	case text[at] == '\n':
		return at + 1
	case text[at] != '\r':
		return 0
	case text[at+1] == '\n':
		return at + 2
	}
	return at + 1
}

// skipEmptyLines returns the offset of the first word from the start of a line on, and the lines before it.
func skipEmptyLines(text []byte, at int) (word, lines int) {
	if scan.Kinds[text[at]] == 0 {
		return at, 0
	}
	word, lines = skipToWord(text, at+1)
	if scan.Kinds[text[at]] == scan.LineEnd {
		lines++
	}
	return word, lines
}
