package format

import (
	"fmt"
	"strconv"

	"example.com/fastsolve/internal/puzzle"
)

// counted reports whether an answer has the count of its shortest solutions.
func counted(a *puzzle.Answer) bool { return a.More != nil && a.More.Count != nil }

// AppendSolutions writes the listed solutions of an answer, with a separator between them.
func AppendSolutions(out []byte, a *puzzle.Answer, style Style, separator string) []byte {
	before := ""
	for moves := range a.More.Solutions {
		out, before = AppendMoves(append(out, before...), moves, a.Kind, style.TileLetters), separator
	}
	return out
}

// appendCounted writes the line of a board whose solutions are counted.
func appendCounted(out []byte, a *puzzle.Answer, style Style) []byte {
	if style.LengthOnly {
		return append(a.More.Count.Append(out, 10), '\n')
	}
	return append(AppendSolutions(append(appendInt(out, a.Length), '\t'), a, style, " "), '\n')
}

// AppendExplanation writes how the search for an answer went, if that is known, as lines that each
// begin with a prefix.
func AppendExplanation(out []byte, a *puzzle.Answer, prefix string) []byte {
	if a.More == nil || a.More.Explanation.Iterations == nil {
		return out
	}
	e := &a.More.Explanation
	for _, estimate := range e.Estimates {
		out = fmt.Appendf(out, "%sestimate %d: %s\n", prefix, estimate.Moves, estimate.Heuristic)
	}
	out = fmt.Appendf(out, "%sdirection: %s\n", prefix, e.Direction())
	for _, iteration := range e.Iterations {
		out = fmt.Appendf(out, "%sbound %d: %d nodes\n", prefix, iteration.Bound, iteration.Nodes)
	}
	return out
}

// appendDetailsJSON writes the fields for solutions and an explanation, each after a comma.
func appendDetailsJSON(out []byte, a *puzzle.Answer, style Style) []byte {
	if counted(a) {
		if out = a.More.Count.Append(append(out, `,"count":`...), 10); !style.LengthOnly {
			out = append(AppendSolutions(append(out, `,"solutions":["`...), a, style, `","`), `"]`...)
		}
	}
	e := &a.More.Explanation
	if e.Iterations == nil {
		return out
	}
	out = append(out, `,"estimates":{`...)
	for i, estimate := range e.Estimates {
		out = fmt.Appendf(commaUnlessFirst(out, i), "%s:%d", strconv.Quote(estimate.Heuristic), estimate.Moves)
	}
	out = fmt.Appendf(out, `},"direction":"%s","iterations":[`, e.Direction())
	for i, iteration := range e.Iterations {
		out = fmt.Appendf(commaUnlessFirst(out, i), `{"bound":%d,"nodes":%d}`, iteration.Bound, iteration.Nodes)
	}
	return append(out, ']')
}

func commaUnlessFirst(out []byte, index int) []byte {
	if index > 0 {
		return append(out, ',')
	}
	return out
}
