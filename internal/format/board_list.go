package format

import "example.com/fastsolve/internal/bitboard"

// A program that saves its boards as JSON puts them all on one line, flat or as lists of rows:
//
//	[[1, 0, 3, 2], [1, 2, 3, 0]]
//	[[[1, 0], [3, 2]], [[1, 2], [3, 0]]]

// listsBoards reports whether the line is such a list.
func (t *tokens) listsBoards() bool {
	if len(t.listEnds) == 0 || t.rows() < 2 || t.tooDeep {
		return false
	}
	if t.listsRows() {
		return true
	}
	for row := range 2 {
		from, to := t.row(row)
		tiles := tilesOf(t.words[from:to])
		if tiles.count < bitboard.MinSide*bitboard.MinSide || !isSquare(tiles.count) || !tiles.whole() && !tiles.wholeFromOne() {
			return false
		}
	}
	return true
}

// listsRows reports whether the line has more than one list of rows.
func (t *tokens) listsRows() bool {
	return len(t.listEnds) > 1 && t.listEnds[0] > 1 && t.listEnds[0] < t.rows()
}

func (p *Parser) parseBoardList() *Error {
	p.list, p.tokens = p.tokens, p.list
	list := &p.list
	nested, ends, empties := list.listsRows(), list.listEnds, list.empties
	for first := 0; first < list.rows(); {
		end := first + 1
		if nested {
			for len(ends) > 0 && ends[0] <= first {
				ends = ends[1:]
			}
			if end = list.rows(); len(ends) > 0 {
				end = ends[0]
			}
		}
		empties = p.tokens.copyRows(list, first, end, empties)
		if p.index = nil; len(ends) == 0 {
			p.tokens.depth = 1 // the line ends inside this board
		}
		if err := p.forgiveCase(p.parseBoardLine()); err != nil {
			return err
		}
		first = end
	}
	return nil
}

// copyRows makes the tokens some rows of a list. It takes their empty cells from the front of
// those given, and returns the rest.
func (t *tokens) copyRows(list *tokens, first, end int, empties []emptyCell) []emptyCell {
	t.reset()
	start, _ := list.row(first)
	for row := first; row < end; row++ {
		from, to := list.row(row)
		t.words = append(t.words, list.words[from:to]...)
		t.endRow()
	}
	for ; len(empties) > 0 && empties[0].row < end; empties = empties[1:] {
		t.empties = append(t.empties, emptyCell{empties[0].before - start, empties[0].row - first})
	}
	return empties
}
