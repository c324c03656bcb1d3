// Swarm writes the kernels of package swarm, whose package node draws the fields.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"example.com/fastsolve/gen/asm"
	"example.com/fastsolve/gen/knobs"
	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/swarm/node"
)

func main() {
	knobs.MustBeValid()
	ConstraintExpr("amd64,!purego")
	for _, width := range asm.Widths {
		advance(qwords{width})
	}
	Generate()
}

// The bits of the moves byte, and of a tile in a list.
const (
	untriedBits = 0x0F
	awayShift   = 4
	listed      = 0x80
)

func advance(w qwords) {
	name := "advance" + w.String()
	TEXT(name, NOSPLIT, "func(children, waiting, parents *uint64, count int, homes *uint8, goals *uint64) (kept, waits, reached int)")
	Doc(name+" makes the first untried move of each parent. A parent with no moves is a root, and stays put.",
		"It lists the parents and the children that have moves left, and the Place of each solved child.",
		"Either list may be written over the parents.")
	Pragma("noescape")
	children := w.NewList(asm.Pointer("children"), 8, node.Stride)
	waiting := w.NewList(asm.Pointer("waiting"), 8, node.Stride)
	goals := w.NewList(asm.Pointer("goals"), 8, 0)
	homes := asm.Pointer("homes")
	w.EachVector(asm.Pointer("parents"), 8, func(parents, live Register) {
		var parent [node.Fields]Register
		for f := range parent {
			parent[f] = w.Load(Mem{Base: parents, Disp: 8 * f * node.Stride})
		}
		moves := w.spread(parent[node.Place], node.MovesByte, 8)
		untried := w.Apply(asm.And, w.Bytes(untriedBits), moves)
		tried := w.Apply(asm.And, w.Qwords(0xFF<<(8*node.MovesByte)), w.ofFirstMove(untried, func(m bitboard.Move) byte { return 1 << m }))
		rest := w.Apply(asm.Xor, tried, parent[node.Place])
		waiting.Append([]Op{rest, parent[1], parent[2], parent[3], parent[4]}, w.hasMoves(rest, live))

		place := w.step(parent[node.Place], moves, untried)
		Comment("A node that is within its bound with no moves left is the goal.")
		goals.Append([]Op{place}, w.lacking(0xFF<<(8*node.LeftByte), place, live))
		undoing := w.ofFirstMove(untried, func(m bitboard.Move) byte { return 1 << m.Opposite() })
		nextCells := w.Apply(asm.Or, w.spread(parent[node.Place], 0, 1), w.Apply(VPSLLQ, Imm(8), parent[node.OwnCells]))

		Comment("A cell's tile is the one in a list, if the blank has been there, or else the root's.")
		tile, neighbours := w.rootTiles(place, homes)
		blank := w.spread(place, 0, 8)
		entry := w.matching(parent[node.NextTiles], parent[node.NextCells], blank)
		tile = w.Apply(asm.Or, w.Qwords(listed), w.Apply(VPMAXUB, w.sum(entry), tile))
		nextTiles := w.Apply(asm.Or, tile, w.Apply(VPSLLQ, Imm(8), parent[node.OwnTiles]))
		ownTiles := w.Apply(asm.Xor, parent[node.NextTiles], entry)
		neighbours = w.withListed(neighbours, place, w.Apply(VPSUBB, blank, parent[node.OwnCells]), parent[node.OwnTiles])

		moves = w.Apply(asm.AndNot, w.movesWithinBound(place, neighbours), undoing)
		place = w.Apply(asm.Or, w.Apply(VPSLLQ, Imm(8*node.MovesByte), moves), place)
		children.Append([]Op{
			node.Place:     place,
			node.NextCells: nextCells,
			node.NextTiles: nextTiles,
			node.OwnCells:  parent[node.NextCells],
			node.OwnTiles:  ownTiles,
		}, w.hasMoves(place, live))
	})
	asm.Result(children.Count, waiting.Count, goals.Count)
}

func (w qwords) hasMoves(place, live Register) Register {
	return w.having(untriedBits<<(8*node.MovesByte), place, live)
}

// ofFirstMove replaces each byte, a set of moves, by a property of its first move, or 0 if it has none.
func (w qwords) ofFirstMove(sets Register, property func(bitboard.Move) byte) Register {
	return w.Apply(VPSHUFB, sets, w.InRegister(w.Repeat(16, func(set int) byte {
		for move := range bitboard.Move(bitboard.Slides) {
			if set>>move&1 != 0 {
				return property(move)
			}
		}
		return 0
	})))
}

// step returns the Place after the first untried move, with no moves of its own yet.
func (w qwords) step(place, moves, untried Register) Register {
	// A step along a column is a byte of Place, and a shuffle needs the offset of each lane for that.
	whichSide := w.ofFirstMove(untried, func(m bitboard.Move) byte {
		rows, _ := m.Step()
		return map[int]byte{1: node.SideByte, -1: node.MinusSideByte}[rows]
	})
	whichSide = w.Apply(VPADDB, w.Repeat(16, func(i int) byte { return w.selector(i, i%8 == 0, 0) }), whichSide)
	across := w.ofFirstMove(untried, func(m bitboard.Move) byte {
		_, columns := m.Step()
		return byte(columns)
	})
	// Index 0 stands for no step along a column, so the blank's own byte must be out of reach.
	step := w.Apply(asm.Or, w.Apply(VPSHUFB, whichSide, w.Apply(asm.And, w.Qwords(^uint64(0xFF)), place)), w.Apply(asm.And, w.Qwords(0xFF), across))

	away := w.Apply(asm.And, moves, w.ofFirstMove(untried, func(m bitboard.Move) byte { return 1 << m << awayShift }))
	spent := w.Apply(asm.Or, w.Qwords(1<<(8*node.LeftByte)), w.Apply(VPMINUB, w.Qwords(1<<(8*node.SlackByte)), away))
	return w.Apply(asm.And, w.Qwords(1<<(8*node.MovesByte)-1), w.Apply(VPSUBB, spent, w.Apply(VPADDB, step, place)))
}
