package format

import (
	"bytes"
	"slices"

	"example.com/fastsolve/internal/bitboard"
)

// nextLine goes to the next line that has words, or reports false at the end of the text.
func (p *Parser) nextLine() bool {
	t := &p.tokens
	for p.index = nil; ; {
		p.lineStart, p.linesBefore = p.at, p.Lines
		if t.reset(); !p.addLine() {
			return false
		}
		for first := 0; t.listOpen && p.format != nil && p.format.wraps && t.wraps(first, p.Lines > p.linesBefore+1); {
			if first = len(t.words); p.addLine() {
				continue
			}
			if p.unfinished {
				p.at, p.Lines = p.lineStart, p.linesBefore
				return false
			}
			break
		}
		if t.tooDeep && len(t.words) == 0 {
			t.words = append(t.words, p.line) // so that someone reports it
		}
		if len(t.words) == 0 {
			continue
		}
		if p.format != nil && p.format.columns > 0 {
			if p.repeatsHeader() {
				continue
			} else if len(t.words) > 1 && allDigits(t.words[0]) {
				p.index = t.dropFirst()
			}
		}
		p.words = t.words
		return true
	}
}

// addLine adds the tokens of one more line of the text, if there is one.
func (p *Parser) addLine() bool {
	if p.at >= len(p.text) {
		p.starved = p.starved || p.unfinished
		return false
	}
	before := len(p.tokens.words)
	line, length := p.tokens.addLine(p.text[p.at:])
	p.line, p.at = line, p.at+length
	if p.Lines++; p.tokens.comment != nil {
		p.noteComment(p.tokens.comment, len(p.tokens.words) == before)
	}
	return true
}

// wraps reports whether an open list goes on in the next line, because its last line, from the
// given word on, can be no row: it has one tile at most, as in indented JSON, or too many.
func (t *tokens) wraps(first int, already bool) bool {
	switch words := t.words[first:]; {
	case t.tooDeep || len(t.words) > bitboard.MaxCells+1:
		return false
	case len(words) == 1 && already:
		return len(words[0]) < bitboard.GridCells // a mistyped tile is named later
	default:
		return (len(words) <= 1 || len(words) > bitboard.MaxSide) && !slices.ContainsFunc(words, func(word []byte) bool { return !isCell(word) })
	}
}

// isCell reports whether a word can stand in a cell of some board or goal.
func isCell(word []byte) bool {
	n, ok := tile(word)
	return ok && n <= bitboard.MaxCells || isWildCard(word)
}

// nextCase is nextLine between cases.
func (p *Parser) nextCase() bool {
	if p.starved {
		return false // more text may change how the last case reads, so it still begins the rest
	}
	if p.stopAfter > 0 && len(p.Cases) >= p.stopAfter {
		return false
	}
	more := p.nextLine()
	p.caseStart = p.lineStart
	return more
}

// bookmark is the start of a line.
type bookmark struct {
	at          int
	linesBefore int64
}

func (p *Parser) bookmark() bookmark { return bookmark{p.lineStart, p.linesBefore} }

// returnTo reads a line again, after a look ahead.
func (p *Parser) returnTo(b bookmark) {
	p.at, p.Lines = b.at, b.linesBefore
	p.nextLine()
}

// offsetOf returns where a word of the line begins in the text.
func (p *Parser) offsetOf(word []byte) int { return cap(p.text) - cap(word) }

// breakLineAt makes the rest of the current line, from an offset, the next line to be read.
func (p *Parser) breakLineAt(offset int) { p.at, p.Lines = offset, p.Lines-1 }

// skipLabel drops the name before a board, as in "start: 1 2/0 3" or "board = [[1, 2], [0, 3]]".
func (p *Parser) skipLabel() {
	words := p.tokens.words
	if isNumeric(words[0]) || isCell(words[0]) || p.tokens.wrapped || p.tokens.link {
		return
	}
	end := slices.IndexFunc(words, func(word []byte) bool { return bytes.ContainsAny(word[len(word)-1:], ":=") })
	if rest := words[end+1:]; end >= 0 && len(rest) > 0 && (isNumeric(rest[0]) || isCell(rest[0])) {
		// Without a space or a bracket after it, "big:" is the faulty size of a game ID.
		if after := p.offsetOf(words[end]) + len(words[end]); after < p.offsetOf(rest[0]) {
			p.breakLineAt(after)
			p.nextLine()
		}
	}
}

// CaseText reads a chunk again, and returns the lines of one of its cases and the number of the first.
func (p *Parser) CaseText(text []byte, index int) (lines []byte, line int64) {
	again := Parser{Goal: p.Goal, Limit: p.Limit, KeepGoing: p.KeepGoing, plain: true, stopAfter: index + 1}
	_ = again.Parse(p.format, text) // any fault lies beyond the case
	lines, line = text[again.caseStart:again.at], again.Lines+1
	for rest := lines; len(rest) > 0; line-- {
		_, length := firstLine(rest)
		rest = rest[length:]
	}
	return lines, line
}

// FirstWords returns the number of the first line of a text that has words, or 0.
func FirstWords(text []byte) int64 {
	if p := (Parser{text: text}); p.nextLine() {
		return p.Lines
	}
	return 0
}
