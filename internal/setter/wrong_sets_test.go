package setter

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// setProgram answers Missing Piece as a contestant might, and shares no code with the solver. The
// zero value is right, and each field but the first three is a mistake.
type setProgram struct {
	testsParity bool   // before it searches
	backwards   bool   // it searches from the target
	order       string // of the directions; "" for DLRU

	beyond      func(side, cell int, direction rune) (next int, ok bool) // a neighbour beyond an edge
	parity      func(side int, start, target []int) bool
	word        func(text string) string // how a tile is read
	same        func(a, b []int) bool    // the goal test
	limitOffset int
	fixedTarget bool
	depthFirst  bool // it prints the first solution that it finds within the limit
	countsBlank bool // in the estimate
	printsGuess bool // the estimate, in place of a search
	skipsStart  bool // the start is not tested for being the goal
	endsAtZero  bool // a limit of 0 ends the input
	singular    bool // it prints "1 MOVE"
	avoidsEdge  bool // the blank never enters the last column
}

func wrongSetPrograms() map[string]setProgram {
	byIndex := func(directions string) func(int, int, rune) (int, bool) {
		return func(side, cell int, direction rune) (int, bool) {
			next := cell + map[rune]int{'L': -1, 'R': 1}[direction]
			return next, strings.ContainsRune(directions, direction) && 0 <= next && next < side*side
		}
	}
	byRing := func(directions string) func(int, int, rune) (int, bool) {
		return func(side, cell int, direction rune) (int, bool) {
			step := map[rune]int{'L': 1, 'R': -1, 'U': side, 'D': -side}[direction]
			return cell + step*(side-1), strings.ContainsRune(directions, direction)
		}
	}
	row := func(side int, tiles []int) int { return slices.Index(tiles, 0) / side }
	digits := func(tiles []int) string { return strings.ReplaceAll(fmt.Sprint(tiles), " ", "") }
	programs := map[string]setProgram{
		"wraps right by index":             {beyond: byIndex("R"), testsParity: true},
		"wraps left by index":              {beyond: byIndex("L")},
		"wraps by index, from the target":  {beyond: byIndex("LR"), testsParity: true, backwards: true},
		"wraps right within its row":       {beyond: byRing("R"), testsParity: true},
		"wraps right, from the target":     {beyond: byRing("R"), testsParity: true, backwards: true},
		"takes index -1 for the last":      {beyond: byRing("LU"), testsParity: true},
		"never enters the last column":     {avoidsEdge: true},
		"parity without the blank's row":   {parity: func(_ int, a, b []int) bool { return (inversions(a)+inversions(b))%2 == 0 }},
		"the blank's row on odd sides too": {parity: func(side int, a, b []int) bool { return (inversions(a)+inversions(b)+row(side, a)+row(side, b))%2 == 0 }},
		"parity of the start alone":        {parity: func(side int, a, _ []int) bool { return rightParity(side, a, usualTarget(side)) }},
		"parity with only the start's row": {parity: func(side int, a, b []int) bool { return (inversions(a)+inversions(b)+(side-1)*row(side, a))%2 == 0 }},
		"that row counted from below": {parity: func(side int, a, b []int) bool {
			return (inversions(a)+inversions(b)+(side-1)*(side-1-row(side, a)))%2 == 0
		}},
		"limit one too low":                {limitOffset: -1},
		"limit one too high":               {limitOffset: 1},
		"fixed target":                     {fixedTarget: true},
		"reads a tile's first digit":       {word: func(text string) string { return text[:1] }},
		"reads a tile's last digit":        {word: func(text string) string { return text[len(text)-1:] }},
		"joins digits to compare boards":   {same: func(a, b []int) bool { return digits(a) == digits(b) }, testsParity: true},
		"compares without the blank":       {same: func(a, b []int) bool { return slices.Equal(withoutBlank(a), withoutBlank(b)) }},
		"counts the blank in its estimate": {countsBlank: true},
		"prints its estimate":              {printsGuess: true, testsParity: true},
		"misses a solved start":            {skipsStart: true},
		"ends at a limit of 0":             {endsAtZero: true},
		"prints 1 MOVE":                    {singular: true},
	}
	for _, order := range []string{"DLRU", "UDLR", "LRUD", "RDLU"} {
		programs["first solution in the order "+order] = setProgram{depthFirst: true, order: order}
	}
	return programs
}

func withoutBlank(tiles []int) []int {
	return slices.DeleteFunc(slices.Clone(tiles), func(tile int) bool { return tile == 0 })
}

func inversions(tiles []int) (count int) {
	tiles = withoutBlank(tiles)
	for i := range tiles {
		for _, earlier := range tiles[:i] {
			if earlier > tiles[i] {
				count++
			}
		}
	}
	return count
}

func rightParity(side int, start, target []int) bool {
	rows := slices.Index(start, 0)/side + slices.Index(target, 0)/side
	return (inversions(start)+inversions(target)+(side-1)*rows)%2 == 0
}

func usualTarget(side int) (tiles []int) {
	for cell := range side * side {
		tiles = append(tiles, (cell+1)%(side*side))
	}
	return tiles
}

func (p setProgram) run(_ context.Context, input []byte) (Outcome, error) {
	var out []byte
	for words := strings.Fields(string(input)); len(words) > 0; {
		side, _ := strconv.Atoi(words[1])
		limit, _ := strconv.Atoi(words[2])
		if limit == 0 && p.endsAtZero {
			break
		}
		tiles := make([]int, 2*side*side)
		for i, word := range words[3:][:len(tiles)] {
			if p.word != nil {
				word = p.word(word)
			}
			tiles[i], _ = strconv.Atoi(word)
		}
		words = words[len(tiles)+4:]
		switch moves := p.solve(side, limit+p.limitOffset, tiles[:side*side], tiles[side*side:]); {
		case moves < 0:
			out = fmt.Appendf(out, "NOT SOLVABLE WITHIN %d MOVES\n\n", limit)
		case moves == 1 && p.singular:
			out = append(out, "SOLVABLE WITHIN 1 MOVE\n\n"...)
		default:
			out = fmt.Appendf(out, "SOLVABLE WITHIN %d MOVES\n\n", moves)
		}
	}
	return Outcome{Output: out}, nil
}

// solve returns -1 for no solution.
func (p setProgram) solve(side, limit int, start, target []int) int {
	if p.fixedTarget {
		target = usualTarget(side)
	}
	if p.backwards {
		start, target = target, start
	}
	if p.testsParity && !rightParity(side, start, target) || p.parity != nil && !p.parity(side, start, target) {
		return -1
	}
	s := setSearch{setProgram: p, side: side, tiles: start, target: target}
	if s.order == "" {
		s.order = "DLRU"
	}
	if s.same == nil {
		s.same = slices.Equal[[]int]
	}
	estimate := 0
	for cell, tile := range target {
		s.home[tile] = cell
	}
	for cell, tile := range start {
		estimate += s.away(tile, cell)
	}
	if p.printsGuess && estimate <= limit {
		return estimate
	}
	if s.bound = 0; p.depthFirst {
		s.bound = limit
	}
	for ; s.bound <= limit; s.bound++ {
		if moves := s.search(slices.Index(start, 0), -1, 0, estimate); moves >= 0 {
			return moves
		}
	}
	return -1
}

type setSearch struct {
	setProgram
	side, bound   int
	tiles, target []int
	home          [100]int
}

func (s *setSearch) away(tile, cell int) int {
	if tile == 0 && !s.countsBlank {
		return 0
	}
	rows, columns := cell/s.side-s.home[tile]/s.side, cell%s.side-s.home[tile]%s.side
	return max(rows, -rows) + max(columns, -columns)
}

func (s *setSearch) search(blank, previous, depth, estimate int) int {
	if s.same(s.tiles, s.target) && !(s.skipsStart && depth == 0) {
		return depth
	}
	if depth+max(estimate, 1) > s.bound {
		return -1
	}
	for _, direction := range s.order {
		next, ok := s.neighbour(blank, direction)
		if !ok || next == previous {
			continue
		}
		tile := s.tiles[next]
		change := s.away(tile, blank) - s.away(tile, next) + s.away(0, next) - s.away(0, blank)
		s.tiles[blank], s.tiles[next] = tile, 0
		moves := s.search(next, blank, depth+1, estimate+change)
		if s.tiles[blank], s.tiles[next] = 0, tile; moves >= 0 {
			return moves
		}
	}
	return -1
}

func (s *setSearch) neighbour(cell int, direction rune) (next int, ok bool) {
	switch row, column := cell/s.side, cell%s.side; direction {
	case 'D':
		next, ok = cell+s.side, row < s.side-1
	case 'U':
		next, ok = cell-s.side, row > 0
	case 'L':
		next, ok = cell-1, column > 0
	case 'R':
		next, ok = cell+1, column < s.side-1 && !(s.avoidsEdge && column == s.side-2)
	}
	if !ok && s.beyond != nil {
		return s.beyond(s.side, cell, direction)
	}
	return next, ok
}
