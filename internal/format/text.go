package format

import (
	"bytes"
	"strconv"
	"unicode"
	"unicode/utf8"

	"example.com/fastsolve/internal/puzzle"
)

// firstLine returns the first line of the text, and its length with its LF, CRLF or CR.
func firstLine(text []byte) (line []byte, length int) {
	for i, c := range text {
		if c == '\r' && i+1 < len(text) && text[i+1] == '\n' {
			return text[:i], i + 2
		} else if c == '\n' || c == '\r' {
			return text[:i], i + 1
		}
	}
	return text, len(text)
}

// endOfLines returns the length of the text without its unfinished last line.
func endOfLines(text []byte) int { return bytes.LastIndexAny(text, "\r\n") + 1 }

// byteOrderMark turns up inside a text when files are joined.
const byteOrderMark = '\uFEFF'

func separates(r rune) bool { return r == ',' || r == ';' || r == byteOrderMark || unicode.IsSpace(r) }

// appendWords splits a line at spaces, commas and semicolons, up to any comment.
func appendWords(words [][]byte, line []byte) [][]byte {
	line, _, _ = bytes.Cut(line, []byte("#"))
	for word := range bytes.FieldsFuncSeq(line, separates) {
		words = append(words, word)
	}
	return words
}

// number reads decimal digits. It refuses a sign, and anything above NoLimit.
func number(word []byte) (n int, ok bool) {
	for _, c := range word {
		longer := int64(n)*10 + int64(c-'0')
		if c < '0' || c > '9' || longer > puzzle.NoLimit {
			return 0, false
		}
		n = int(longer)
	}
	return n, len(word) > 0
}

func allDigits(word []byte) bool {
	return len(word) > 0 && len(bytes.TrimLeft(word, "0123456789")) == 0
}

// tile reads the number of a tile, which is 0 for the blank.
func tile(word []byte) (int, bool) {
	if len(word) == 1 && (word[0] == 'x' || word[0] == 'X' || word[0] == '_') {
		return 0, true
	}
	return number(word)
}

func isKeyword(word []byte, keyword string) bool {
	return len(word) == len(keyword) && bytes.EqualFold(word, []byte(keyword))
}

// Quote shows a little of a user's text in a message, with control characters escaped.
func Quote(text []byte) string {
	const most = 40
	if len(text) <= most {
		return strconv.Quote(string(text))
	}
	end := most
	for end > most-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return strconv.Quote(string(text[:end])) + "..."
}

// Printable escapes whatever in a text a terminal might obey, and leaves the rest as it is.
func Printable(text string) string {
	var out []byte
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if unicode.IsGraphic(r) && r != utf8.RuneError {
			out = append(out, text[:size]...)
		} else {
			quoted := strconv.Quote(text[:size])
			out = append(out, quoted[1:len(quoted)-1]...)
		}
		text = text[size:]
	}
	return string(out)
}
