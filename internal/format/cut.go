package format

import "example.com/fastsolve/internal/puzzle"

// Cutter finds the ends of cases, for a parser that has the same options.
type Cutter struct {
	Format    *Format
	Goal      puzzle.Goal
	KeepGoing bool
}

// Cut returns the end of the last whole case in text that begins with a case, or 0.
func (c *Cutter) Cut(text []byte) int {
	f, lines := c.Format, text[:endOfLines(text)]
	if f.cut != nil {
		if end := f.cut(lines); end > 0 {
			return end
		}
	}
	p := Parser{Goal: c.Goal, Limit: puzzle.NoLimit, KeepGoing: c.KeepGoing, unfinished: true, plain: true} // the text has no padding
	if err := p.Parse(f, lines); err != nil && !p.starved {
		return len(lines) // whoever parses these lines reports the error
	}
	return p.caseStart
}

// CutWindow is Cut for text that begins anywhere. It returns 0 if that cannot be told.
func (c *Cutter) CutWindow(window []byte) int {
	if c.Format.cut == nil {
		return 0
	}
	_, skip := firstLine(window)
	if end := c.Format.cut(window[skip:][:endOfLines(window[skip:])]); end > 0 {
		return skip + end
	}
	return 0
}

func cutLines(lines []byte) int { return len(lines) }

// lastLines yields the bounds of each line with its ending, from the last to the first.
func lastLines(lines []byte) func(yield func(start, end int) bool) {
	return func(yield func(start, end int) bool) {
		for end := len(lines); end > 0; {
			start := endOfLines(lines[:end-1])
			if start == end-1 && start > 0 && string(lines[start-1:end]) == "\r\n" {
				start = endOfLines(lines[:start-1])
			}
			if !yield(start, end) {
				return
			}
			end = start
		}
	}
}
