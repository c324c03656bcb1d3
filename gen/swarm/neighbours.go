package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"example.com/fastsolve/gen/asm"
	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/swarm/node"
)

// This file looks at all four moves of a node at once: its lane has sixteen bits for each.

// eachMove returns a constant with a word for each move.
func (w qwords) eachMove(word func(move bitboard.Move, rows, columns int) uint16) Op {
	var lane uint64
	for move := range bitboard.Move(bitboard.Slides) {
		rows, columns := move.Step()
		lane |= uint64(word(move, rows, columns)) << (16 * move)
	}
	return w.Qwords(lane)
}

// pick shuffles bytes of each lane into the word of each move.
func (w qwords) pick(lanes Register, bytes func(rows, columns int) []int) Register {
	return w.Apply(VPSHUFB, w.Repeat(16, func(i int) byte {
		chosen := bytes(bitboard.Move(i % 8 / 2).Step())
		if i%2 >= len(chosen) {
			return asm.Zeroed
		}
		return w.selector(i, true, chosen[i%2])
	}), lanes)
}

// when is for pick: some bytes, or none.
func when(wanted bool, bytes ...int) []int {
	if wanted {
		return bytes
	}
	return nil
}

// rootTiles returns what the root holds in the blank's cell, and in the cell that each move leads
// to. Plain loads beat gathers, by far where microcode guards those. They read a little outside a
// board, at walls and for idle lanes.
func (w qwords) rootTiles(places Mem, homes Register) (own, neighbours Register) {
	var below, row, above Register // row is the cell and its neighbours to either side
	for lane := range int(w.Width) / 8 {
		cell, side := asm.Word(MOVWQZX, places.Offset(8*lane)), asm.Word(MOVBQZX, places.Offset(8*lane+node.SideByte))
		ADDQ(homes, cell)
		load := w.laneLoader(lane)
		below, row = load(Mem{Base: cell, Index: side, Scale: 1}, below), load(Mem{Base: cell, Disp: -1}, row)
		SUBQ(side, cell)
		above = load(Mem{Base: cell}, above)
	}
	neighbours = w.pick(row, func(_, columns int) []int { return when(columns != 0, 1+columns) })
	neighbours = w.Apply(asm.Or, neighbours, w.pick(below, func(rows, _ int) []int { return when(rows > 0, 0) }))
	neighbours = w.Apply(asm.Or, neighbours, w.pick(above, func(rows, _ int) []int { return when(rows < 0, 0) }))
	return w.spread(row, 1, 1), neighbours
}

// listedNeighbours looks each move up in a list, whose cells are given as offsets from the blank.
func (w qwords) listedNeighbours(place, offsets, tiles Register) (neighbours Register) {
	for move := range bitboard.Move(bitboard.Slides) {
		var step Op
		switch rows, columns := move.Step(); {
		case rows > 0:
			step = w.spread(place, node.SideByte, 8)
		case rows < 0:
			step = w.spread(place, node.MinusSideByte, 8)
		default:
			step = w.Bytes(byte(columns))
		}
		if tile := w.sum(w.matching(tiles, step, offsets)); move == 0 {
			neighbours = tile
		} else {
			neighbours = w.Apply(asm.Or, w.Apply(VPSLLQ, Imm(16*uint64(move)), tile), neighbours)
		}
	}
	return neighbours
}

// movesWithinBound returns the moves byte of Place, in the lowest byte of each lane.
func (w qwords) movesWithinBound(place, neighbours Register) Register {
	coordinate := w.coordinateAlongMoves(place)
	blank := coordinate(w.Apply(asm.And, w.Dwords((node.BoardBytes-1)*0x10001), w.pick(place, func(int, int) []int { return []int{0} })))
	Comment("A tile slides against the blank, so away from a home that lies ahead of the blank.")
	forwards := w.eachMove(func(_ bitboard.Move, rows, columns int) uint16 { return uint16(rows + columns) })
	away := w.words(VPCMPGTW, w.Bytes(0), w.Apply(VPMULLW, forwards, w.Apply(VPSUBW, blank, coordinate(neighbours))))
	side := w.pick(place, func(rows, columns int) []int { return when(rows+columns > 0, node.SideByte) })
	wall := w.words(VPCMPEQW, blank, w.Apply(VPSUBUSW, w.Dwords(0x10001), side))
	tight := w.words(VPCMPEQW, w.Bytes(0), w.spread(place, node.SlackByte, 8))
	barred := w.Apply(asm.Or, wall, w.Apply(asm.And, tight, away))
	bit := func(shift int) Op {
		return w.eachMove(func(move bitboard.Move, _, _ int) uint16 { return 1 << move << shift })
	}
	return w.sum(w.Apply(asm.Or, w.Apply(asm.AndNot, bit(0), barred), w.Apply(asm.And, bit(awayShift), away)))
}

// coordinateAlongMoves returns what turns a cell for each move into its row or its column. A cell
// times the reciprocal of the side is its row, and the fraction times the side its column.
func (w qwords) coordinateAlongMoves(place Register) func(cells Register) Register {
	// There are eight sides, so each has a dword of its own, modulo eight: | side | reciprocal |.
	factors := w.Apply(VPERMD, asm.Table(int(w.Width), func(i int) byte {
		side := bitboard.MaxSide - (bitboard.MaxSide+8-i/4)%8
		return byte((side<<16 | (1<<16+side-1)/side) >> (i % 4 * 8))
	}), w.spread(place, node.SideByte, 1))
	first := w.Apply(asm.Or, w.eachMove(func(_ bitboard.Move, rows, _ int) uint16 { return uint16(rows * rows) }),
		w.pick(factors, func(_, columns int) []int { return when(columns != 0, 0, 1) }))
	second := w.pick(factors, func(rows, _ int) []int { return append(when(rows != 0, 0, 1), when(rows == 0, 2)...) })
	return func(cells Register) Register { return w.Apply(VPMULHUW, second, w.Apply(VPMULLW, first, cells)) }
}
