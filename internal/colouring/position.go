package colouring

import (
	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/puzzle"
)

// position is a board of any size, with all that its estimate is made of.
type position struct {
	fine      *colouring
	board     arrangement
	blank     coordinates
	misplaced int  // cells that the goal wants another tile in
	parity    bool // the blank has a home, so single slides to the goal are always even, or always odd
	crossings crossings
	cursors   [maxViews]cursor
	views     int
}

// positionOf returns the start of a case. A walk down each table finds its distance there.
func (g *Goal) positionOf(c *puzzle.Case, h *Heuristic) *position {
	var root start
	root.set(c, &g.fine)
	p := &position{fine: &g.fine, board: root.cells, blank: coordinatesOf(g.fine.Shape, c.Board.Blank)}
	_, p.parity = g.fine.blankHome()
	p.crossings.reset(p.fine, &p.board, c.Board.Blank)
	for cell := range g.fine.Cells() {
		p.misplaced += p.unmet(cell)
	}
	if h != nil {
		p.views = len(h.views)
		for i, v := range h.views {
			p.cursors[i] = v.cursorAt(&p.board)
			p.cursors[i].distance = len(v.descend(nil, g.fine.Shape, &root))
		}
	}
	return p
}

// unmet is 1 if the goal wants a tile in a cell, and another is there.
func (p *position) unmet(cell int) int {
	if wanted := p.fine.goal[cell]; wanted != p.board[cell] && wanted != anyColour && wanted != blank {
		return 1
	}
	return 0
}

// slide moves the blank one cell. The cursors are left behind, since many nodes end without them.
func (p *position) slide(direction bitboard.Move) {
	from := p.blank.cell
	p.blank.slide(direction)
	to := p.blank.cell
	hue := p.board[to]
	if p.fine.goal[to] == hue {
		p.misplaced++
	}
	if p.fine.goal[from] == hue {
		p.misplaced--
	}
	p.board[from], p.board[to] = hue, blank
	p.crossings.slide(direction, p.blank.along[axisOf[direction&3]&1], hue)
}

// follow takes the cursors one cell on.
func (p *position) follow(direction bitboard.Move) {
	for i := range p.views {
		p.cursors[i].slide(direction)
		p.cursors[i].read()
	}
}

// retreat takes the cursors back from a move, to the readings that they had.
func (p *position) retreat(direction bitboard.Move, tiles int, readings *[maxViews]reading) {
	for i := range p.views {
		for range tiles {
			p.cursors[i].slide(direction.Opposite())
		}
		p.cursors[i].reading = readings[i]
	}
}

func (p *position) readings() [maxViews]reading {
	return [maxViews]reading{p.cursors[0].reading, p.cursors[1].reading}
}

// tableBound is the estimate of the tables, or 0 without any.
func (p *position) tableBound() int { return max(p.cursors[0].distance, p.cursors[1].distance) }

// undo takes back a move that the cursors have followed.
func (p *position) undo(direction bitboard.Move, tiles int, readings *[maxViews]reading) {
	for range tiles {
		p.slide(direction.Opposite())
	}
	p.retreat(direction, tiles, readings)
}
