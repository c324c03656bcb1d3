package format

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"
)

// maxDepth leaves room for a list of pairs of boards, each a list of rows, inside a call or two.
const maxDepth = 8

// tokens is a line as its words, and what the punctuation between them says. This file alone
// decides what punctuation is. Its slices are used again for the next line.
//
//	[[4, 1, 3], [2, , 5]]    words: 4 1 3 2 5    rowEnds: 3 5    empties: before word 4, in row 1
type tokens struct {
	words    [][]byte
	rowEnds  []int // how many words stand before each slash or closing bracket; no row is empty
	listEnds []int // how many rows stand before each "]]"
	empties  []emptyCell
	comment  []byte // from the #

	depth    int  // opening brackets less closing ones
	closings int  // closing brackets since the last word
	listOpen bool // the last bracket is an opening one
	tooDeep  bool
	colon    bool // a word ends in one, as in a game ID
	link     bool // the words come from the end of a link
	wrapped  bool // the words come from more than one line
}

// emptyCell is a place between two delimiters, or between one and the end of its row.
type emptyCell struct{ before, row int }

// class is what a character means to the tokeniser.
type class uint8

const (
	inWord    class = iota
	space           // also a horizontal line or a corner of a box
	tab             // a delimiter on a line that has no other
	delimiter       // a comma or a semicolon
	bar             // a delimiter that may also frame the row
	quote
	openBracket
	closeBracket
	slash
	colon   // ends a word, and stays in it
	percent // in a link, it may spell a comma or a colon
	hash
	lineEnd
	multibyte
)

const (
	byteOrderMark  = '\uFEFF' // turns up inside a text when files are joined
	zeroWidthSpace = '\u200B'
	controlZ       = 0x1A // ends a file of DOS
)

var classes = func() (classes [256]class) {
	for c := utf8.RuneSelf; c < len(classes); c++ {
		classes[c] = multibyte
	}
	for kind, characters := range [...]string{
		space: " \v\f" + string(rune(controlZ)), tab: "\t", delimiter: ",;", bar: "|", quote: "\"'`",
		openBracket: "([{", closeBracket: ")]}", slash: "/", colon: ":", percent: "%", hash: "#", lineEnd: "\r\n",
	} {
		for _, c := range characters {
			classes[c] = class(kind)
		}
	}
	return classes
}()

// classify returns the class and the length of the character that the text begins with.
func classify(text []byte) (class, int) {
	if class := classes[text[0]]; class != multibyte {
		return class, 1
	}
	switch r, size := utf8.DecodeRune(text); {
	case r == '│' || r == '┃' || r == '║' || r == '¦':
		return bar, size
	case '‘' <= r && r <= '‟':
		return quote, size
	case r == '，' || r == '；':
		return delimiter, size
	case '─' <= r && r <= '╿', r == byteOrderMark, r == zeroWidthSpace, unicode.IsSpace(r):
		return space, size
	default:
		return inWord, size
	}
}

func (t *tokens) reset() {
	t.words, t.rowEnds, t.listEnds, t.empties = t.words[:0], t.rowEnds[:0], t.listEnds[:0], t.empties[:0]
	t.depth, t.closings = 0, 0
	t.listOpen, t.tooDeep, t.colon, t.link, t.wrapped = false, false, false, false, false
}

// addLine adds the tokens of the first line of a text, which it returns as firstLine does.
func (t *tokens) addLine(text []byte) (line []byte, length int) {
	first, at := len(t.words), 0
	// last is the class of the last character that matters to whether a cell is empty.
	last, opensWithBar, delimited, tabsDelimit := lineEnd, false, false, false
	if t.comment != nil {
		t.comment = nil
	}
scan:
	for at < len(text) {
		class, size := classes[text[at]], 1
		if class == multibyte {
			class, size = classify(text[at:])
		}
		switch class {
		case inWord:
			// Nearly every word is a few digits and then a space, which this takes in one step.
			end := at + size
			for end < len(text) && classes[text[end]] == inWord {
				end++
			}
			if last, t.closings = inWord, 0; end < len(text) && text[end] == ' ' && text[end-1] != '.' {
				t.words, at = append(t.words, text[at:end]), end+1
			} else {
				at = t.addWord(text, at, end)
			}
			continue
		case colon, percent:
			last, at = inWord, t.addWord(text, at, at)
			continue
		case tab, delimiter, bar:
			if class == tab && !delimited {
				rest, _ := firstLine(text[at:])
				tabsDelimit = !bytes.ContainsAny(rest, ",;|│")
			}
			if delimited = true; class == tab && !tabsDelimit || last == closeBracket {
				break
			}
			if last == lineEnd && class == bar {
				opensWithBar = true
			} else if last != inWord {
				t.addEmpty(len(t.words))
			}
			last = class
		case quote:
			if last != inWord && last != closeBracket {
				last = quote
			}
		case openBracket:
			t.depth++
			last, t.listOpen, t.tooDeep = openBracket, true, t.tooDeep || t.depth > maxDepth
		case closeBracket, slash:
			// A list may end in a comma, but empty quotes are a cell.
			if last == quote || last == delimiter && class == slash {
				t.addEmpty(len(t.words))
			}
			t.endRow()
			if last = class; class == closeBracket {
				t.depth, t.closings, t.listOpen = t.depth-1, t.closings+1, false
				if t.closings == 2 {
					t.listEnds = append(t.listEnds, len(t.rowEnds))
				}
			}
		case hash:
			t.comment, _ = firstLine(text[at:])
			at += len(t.comment)
			break scan
		case lineEnd:
			break scan
		}
		at += size
	}

	if len(t.words) == first || isRule(t.words[first:], opensWithBar) {
		t.forgetAfter(first)
	} else if t.wrapped = first > 0; last == bar != opensWithBar {
		// Only a frame has a bar at both ends.
		t.addEmptyBeyondBar(first, opensWithBar)
	} else if (last == delimiter || last == tab || last == quote) && t.depth <= 0 {
		t.addEmpty(len(t.words))
	}
	_, length = firstLine(text[at:])
	return text[:at], at + length
}

// addWord adds the word that begins at start and goes on at least to end. It returns where the
// next token may begin.
func (t *tokens) addWord(text []byte, start, end int) (next int) {
	for size := 0; end < len(text); end += size {
		var class class
		switch class, size = classify(text[end:]); {
		case class == colon && isScheme(text[start:end]) && t.enterLink(text[end:]):
			return end + bytes.IndexByte(text[end:], '#') + 1
		case class == colon:
			t.words, t.colon = append(t.words, text[start:end+1]), true
			return end + 1
		case class == percent && t.link && hasPrefixFold(text[end:], "%3A"):
			t.words, t.colon = append(t.words, text[start:end], colonWord), true
			return end + len("%3A")
		case class == percent && t.link && hasPrefixFold(text[end:], "%2C"):
			if end > start {
				t.words = append(t.words, text[start:end])
			}
			return end + len("%2C")
		case class == openBracket && isConstructor(text[start:end], text[end:]):
			return end
		case class != inWord && class != percent && (class != openBracket || text[end-1] != '\x1b'):
			return t.addWholeWord(text, start, end)
		}
	}
	return t.addWholeWord(text, start, end)
}

var colonWord = []byte(":")

// addWholeWord drops the point of "5.", which is how NumPy prints a whole float in a list.
func (t *tokens) addWholeWord(text []byte, start, end int) (next int) {
	word := text[start:end]
	if t.listOpen && word[len(word)-1] == '.' && len(word) <= len("100.") && allDigits(word[:len(word)-1]) {
		word = word[:len(word)-1]
	}
	t.words = append(t.words, word)
	return end
}

func isScheme(word []byte) bool {
	return isKeyword(word, "https") || isKeyword(word, "http") || isKeyword(word, "file")
}

// enterLink reports whether a link ends in a game ID, behind its #.
func (t *tokens) enterLink(link []byte) bool {
	const longest = 2048 // keeps a line of many colons from taking quadratic time
	link = link[:min(len(link), longest)]
	if end := bytes.IndexAny(link, " \t\r\n"); end >= 0 {
		link = link[:end]
	}
	_, id, _ := bytes.Cut(link, []byte("#"))
	sizeEnd := bytes.IndexAny(id, ":%")
	if sizeEnd < 0 || !isNumeric(id[:sizeEnd]) || !bytes.ContainsAny(id[:sizeEnd], "xX") || id[sizeEnd] == '%' && !hasPrefixFold(id[sizeEnd:], "%3A") {
		return false
	}
	t.link = true
	return true
}

// isConstructor knows the name in "array([1, 2, 3])" for part of the brackets.
func isConstructor(word, rest []byte) bool {
	return len(word) > 0 && unicode.IsLetter(rune(word[0])) && bytes.HasPrefix(rest, []byte("(["))
}

// isRule reports whether the words of a line only draw a horizontal line, as "+---+---+" does.
func isRule(words [][]byte, framed bool) bool {
	if c := words[0][0]; '0' <= c && c <= '9' {
		return false
	}
	drawn := false
	for _, word := range words {
		if len(bytes.Trim(word, "+-=_~:")) > 0 {
			return false
		}
		drawn = drawn || len(word) >= 3 || framed && word[0] != '_'
	}
	return drawn
}

func (t *tokens) addEmpty(before int) {
	t.empties = append(t.empties, emptyCell{before, len(t.rowEnds)})
}

func (t *tokens) addEmptyBeyondBar(first int, opensWithBar bool) {
	if opensWithBar {
		t.addEmpty(first)
	} else {
		t.addEmpty(len(t.words))
	}
}

// endRow ends the row, if it has words.
func (t *tokens) endRow() {
	if n := len(t.words); n > 0 && (len(t.rowEnds) == 0 || t.rowEnds[len(t.rowEnds)-1] < n) {
		t.rowEnds = append(t.rowEnds, n)
	}
}

// forgetAfter keeps only so many words, and the punctuation among them.
func (t *tokens) forgetAfter(count int) {
	t.words = t.words[:count]
	for len(t.rowEnds) > 0 && t.rowEnds[len(t.rowEnds)-1] > count {
		t.rowEnds = t.rowEnds[:len(t.rowEnds)-1]
	}
	for len(t.empties) > 0 {
		if e := t.empties[len(t.empties)-1]; e.before < count || e.before == count && e.row < len(t.rowEnds) {
			break
		}
		t.empties = t.empties[:len(t.empties)-1]
	}
	t.colon = t.colon && slices.ContainsFunc(t.words, endsInColon)
}

func endsInColon(word []byte) bool { return len(word) > 0 && word[len(word)-1] == ':' }
