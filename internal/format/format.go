// Package format turns text into cases, and answers into text. Each format is one file, which
// registers itself.
package format

import (
	"fmt"
	"slices"
	"strings"

	"example.com/fastsolve/internal/puzzle"
)

// Format is a way of writing cases and their answers.
type Format struct {
	Name    string
	Moves   bool // its answers hold moves
	Counted bool // a count of the cases comes first
	// Terse formats give one answer for "unsolvable" and "not within the limit".
	Terse bool
	// Statement serves the commands that write, validate and judge files of this format.
	Statement Statement

	// recognise reports whether an input that opens so is of this format. No two formats claim
	// the same opening. Without it, the format must be asked for by name.
	recognise func(*opening) bool
	// parse reads cases until the text ends.
	parse func(*Parser) *Error
	// cut returns the end of the last whole case in any whole lines of an input, or 0. A format
	// whose cases cannot be told apart without reading from the start has none.
	cut func(lines []byte) int
	// answer appends the answer to the case with that number.
	answer func(out []byte, number int64, a *puzzle.Answer, style Style) []byte
}

var formats []*Format

func register(f *Format) *Format {
	formats = append(formats, f)
	return f
}

// Names lists the formats.
func Names() (names []string) {
	for _, f := range formats {
		names = append(names, f.Name)
	}
	slices.Sort(names)
	return names
}

// Named finds a format.
func Named(name string) (*Format, error) {
	for _, f := range formats {
		if strings.EqualFold(f.Name, name) {
			return f, nil
		}
	}
	return nil, fmt.Errorf("unknown format %q: choose one of %s", name, strings.Join(Names(), ", "))
}

// Cut returns the end of the last whole case in text that begins with a case, or 0.
func (f *Format) Cut(text []byte) int {
	lines := text[:endOfLines(text)]
	if f.cut != nil {
		if end := f.cut(lines); end > 0 {
			return end
		}
		p := Parser{text: lines}
		p.nextLine()
		return p.lineStart
	}
	p := Parser{text: lines, Limit: puzzle.NoLimit, unfinished: true}
	if err := f.parse(&p); err != nil && !err.cutShort {
		return len(lines) // whoever parses these lines reports the error
	}
	return p.caseStart
}

// CutWindow is Cut for text that begins anywhere. It returns 0 if that cannot be told.
func (f *Format) CutWindow(window []byte) int {
	if f.cut == nil {
		return 0
	}
	_, skip := firstLine(window)
	if end := f.cut(window[skip:endOfLinesFrom(window, skip)]); end > 0 {
		return skip + end
	}
	return 0
}

func endOfLinesFrom(text []byte, from int) int { return from + endOfLines(text[from:]) }
