package pattern

import (
	"slices"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/pattern/lanes"
	"example.com/fastsolve/internal/store"
)

// Heuristic is one tier of tables, applied to boards of one shape with one home of the blank.
type Heuristic struct {
	store.Set
	shelf *shelf
	views []view

	constants [lanes.Views]lanes.View
	patternOf [lanes.Views][MaxCells]uint8 // by a tile's home on the board
	moves     [lanes.Views][bitboard.Slides]bitboard.Move
	walls     lanes.Walls
	exits     [32][bitboard.Slides]exit
}

func (s *shelf) heuristic(shape bitboard.Shape, home bitboard.Cell) *Heuristic {
	h := &Heuristic{shelf: s, views: s.views[home]}
	h.Tables = []*store.Table{s.index}
	if shape != s.Shape {
		h.views = s.views[s.Cells()+int(home)]
	}
	for v, view := range h.views {
		h.constants[v] = s.constants(view, shape)
		for move := range bitboard.Move(bitboard.Slides) {
			h.moves[v][move] = view.symmetry.Move(move)
		}
		for p, t := range view.tables {
			if !slices.Contains(h.Tables, t.stored) {
				h.Tables = append(h.Tables, t.stored)
			}
			for cell, image := range h.constants[v].Image[:shape.Cells()] {
				if t.homes>>image&1 != 0 {
					h.patternOf[v][cell] = uint8(p)
				}
			}
		}
	}
	board := newGrid(shape)
	for move := range bitboard.Move(bitboard.Slides) {
		h.walls.Open[move] = uint32(board.shifted(board.all, move.Opposite()))
		h.walls.Step[move] = uint32(board.step(move)<<lanes.BlankShift + int(move)<<lanes.MoveShift)
	}
	h.listExits(shape)
	h.Name = h.describe()
	return h
}

// String names the shape and the sizes of the patterns, as in "4x4 7-8 tables".
func (h *Heuristic) String() string { return h.Name }

func (h *Heuristic) describe() string {
	name, separator := []byte(h.shelf.Shape.String()), byte(' ')
	for _, t := range h.views[0].tables {
		name, separator = append(name, separator, '0'+byte(t.geometry.tiles)), '-'
	}
	return string(name) + " tables"
}

// Kernel names the tables and the kernel that searches with them.
func (h *Heuristic) Kernel() string {
	if vector := widestKernel(); vector != nil {
		return h.Name + " (" + vector.name + ")"
	}
	return h.Name + " (portable)"
}
