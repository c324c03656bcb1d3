package format

import (
	"bytes"
	"slices"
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
	for _, c := range word {
		if c-'0' > 9 {
			return false
		}
	}
	return len(word) > 0
}

func isKeyword(word []byte, keyword string) bool {
	return len(word) == len(keyword) && bytes.EqualFold(word, []byte(keyword))
}

func hasPrefixFold(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && isKeyword(text[:len(prefix)], prefix)
}

// hasControl reports whether a line has a character that no text has. An escape is let through,
// since it comes with what is copied from a terminal.
func hasControl(line []byte) bool {
	return slices.ContainsFunc(line, func(c byte) bool { return c < ' ' && classes[c] == inWord && c != '\x1b' })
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
