package setter

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// toboProgram answers Tobo as a contestant might, and shares no code with the solver. The zero value
// is right, and each field is a mistake.
type toboProgram struct {
	quarters    []int // the clockwise quarter turns that make one move; nil for 1 and 3
	dials       []int // the top left cell of each; nil for 0, 1, 3 and 4
	limitOffset int
	deepest     int  // it looks no further, if this is not 0
	depthFirst  bool // it prints the first solution that it finds within the limit
	skipsStart  bool // the start is not tested for being the goal
	endsAtZero  bool // a limit of 0 ends the input
	readsInt32  bool // a line is read as such a number
	remembers   bool // a grid's answer, whatever its limit
	eightDigits bool // the ninth is taken to be the one left over
}

func wrongToboPrograms() map[string]toboProgram {
	return map[string]toboProgram{
		"turns only clockwise":       {quarters: []int{1}},
		"turns only anticlockwise":   {quarters: []int{3}},
		"counts a half turn as one":  {quarters: []int{1, 2, 3}},
		"has no dial C":              {dials: []int{0, 1, 4}},
		"has dial C in cell 2":       {dials: []int{0, 1, 2, 4}},
		"limit one too low":          {limitOffset: -1},
		"limit one too high":         {limitOffset: 1},
		"looks only eight deep":      {deepest: 8},
		"first solution":             {depthFirst: true},
		"misses a solved start":      {skipsStart: true},
		"ends at a limit of 0":       {endsAtZero: true},
		"reads a 32-bit number":      {readsInt32: true},
		"remembers answers":          {remembers: true},
		"assumes that digits differ": {eightDigits: true},
	}
}

type toboGrid [9]byte

var toboGoal = toboGrid([]byte("123456789"))

func (p toboProgram) run(_ context.Context, input []byte) (Outcome, error) {
	if p.quarters == nil {
		p.quarters = []int{1, 3}
	}
	if p.dials == nil {
		p.dials = []int{0, 1, 3, 4}
	}
	var out []byte
	known := map[toboGrid]int{}
	for i, line := range strings.Fields(string(input)) {
		if line == "0000000000" || p.endsAtZero && line[0] == '0' {
			break
		}
		if p.readsInt32 {
			n, _ := strconv.ParseInt(line, 10, 32)
			line = fmt.Sprintf("%010d", n)
		}
		grid, limit := toboGrid([]byte(line[1:])), int(line[0]-'0')+p.limitOffset
		if p.eightDigits {
			grid[8] = toboGoal[slices.IndexFunc(toboGoal[:], func(digit byte) bool { return !slices.Contains(grid[:8], digit) })]
		}
		if _, ok := known[grid]; !ok || !p.remembers {
			known[grid] = p.solve(grid, limit)
		}
		out = fmt.Appendf(out, "%d. %d\n", i+1, known[grid])
	}
	return Outcome{Output: out}, nil
}

// solve returns -1 for no solution.
func (p toboProgram) solve(grid toboGrid, limit int) int {
	if p.deepest > 0 {
		limit = min(limit, p.deepest)
	}
	switch {
	case limit < 0, p.skipsStart && grid == toboGoal && limit < 2:
		return -1
	case p.skipsStart && grid == toboGoal:
		return 2
	}
	nearGoal := p.within(toboGoal, limit/2, true)
	fewest := func(grid toboGrid, limit int) int {
		if back, ok := nearGoal[grid]; ok && back <= limit {
			return back
		}
		least := -1
		for middle, out := range p.within(grid, max(limit-limit/2, 0), false) {
			if back, ok := nearGoal[middle]; ok && out+back <= limit && (least < 0 || out+back < least) {
				least = out + back
			}
		}
		return least
	}
	moves := fewest(grid, limit)
	if p.depthFirst && moves > 0 {
		// Such a search ends below the first move from which the limit leaves any solution.
		for _, next := range p.neighbours(grid, false) {
			if rest := fewest(next, limit-1); rest >= 0 {
				return 1 + rest
			}
		}
	}
	return moves
}

// within returns the distance of each grid that is at most so many moves away.
func (p toboProgram) within(start toboGrid, moves int, backwards bool) map[toboGrid]int {
	distances := map[toboGrid]int{start: 0}
	for queue := []toboGrid{start}; len(queue) > 0 && distances[queue[0]] < moves; queue = queue[1:] {
		for _, next := range p.neighbours(queue[0], backwards) {
			if _, seen := distances[next]; !seen {
				distances[next], queue = distances[queue[0]]+1, append(queue, next)
			}
		}
	}
	return distances
}

func (p toboProgram) neighbours(grid toboGrid, backwards bool) (all []toboGrid) {
	for _, corner := range p.dials {
		ring := [4]int{corner, corner + 1, corner + 4, corner + 3}
		for _, quarters := range p.quarters {
			if backwards {
				quarters = 4 - quarters
			}
			next := grid
			for i, cell := range ring {
				next[ring[(i+quarters)%4]] = grid[cell]
			}
			all = append(all, next)
		}
	}
	return all
}
