package format

import (
	"encoding/json"
	"strconv"

	"example.com/fastsolve/internal/puzzle"
)

// appendJSON needs an encoder only for a fault: nothing else in an answer needs escaping.
func appendJSON(out []byte, number int64, a *puzzle.Answer, style Style) []byte {
	out = appendInt(append(out, `{"case":`...), number)
	if more := a.More; more != nil {
		if more.ID != nil {
			out = append(append(out, `,"id":`...), more.ID...)
		}
		if more.Fault != "" {
			cause, _ := json.Marshal(more.Fault) // a string always marshals
			return append(append(append(out, `,"status":"error","error":`...), cause...), "}\n"...)
		}
	}
	out = append(append(append(out, `,"status":"`...), a.Status.String()...), '"')
	if a.Status == puzzle.Solved {
		out = appendInt(append(out, `,"length":`...), a.Length)
		if !style.LengthOnly {
			out = append(AppendMoves(append(out, `,"moves":"`...), a.Moves, a.Kind, style.TileLetters), '"')
		}
		out = strconv.AppendBool(append(out, `,"optimal":`...), a.Optimal())
	}
	if a.Status != puzzle.Unsolvable && !a.Optimal() {
		out = appendInt(append(out, `,"lower_bound":`...), a.LowerBound)
	}
	out = strconv.AppendUint(append(out, `,"nodes":`...), a.Nodes, 10)
	out = strconv.AppendFloat(append(out, `,"seconds":`...), a.Time.Seconds(), 'f', 6, 64)
	if a.More != nil {
		out = appendDetailsJSON(out, a, style)
	}
	return append(out, "}\n"...)
}
