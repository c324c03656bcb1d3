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

// advance makes three passes. As one loop, its chain of dependent instructions is longer than a CPU
// looks ahead, and the work on one vector cannot overlap with the next.
func advance(w qwords) {
	name := "advance" + w.String()
	TEXT(name, NOSPLIT, "func(children, waiting, parents *uint64, count int, homes *uint8, drafts, goals *uint64) (kept, waits, reached int)")
	Doc(name+" makes the first untried move of each parent. A parent with no moves is a root, and stays put.",
		"It lists the parents and the children that have moves left, and the Place of each solved child.",
		"Either list may be written over the parents.")
	Pragma("noescape")
	waiting, draft := w.NewList(asm.Pointer("waiting"), 8, node.Stride), asm.Pointer("drafts")
	w.EachVector(asm.Pointer("parents"), 8, func(parents, live Register) {
		w.move(parents, live, waiting, draft)
		ADDQ(Imm(uint64(w.Width)), draft)
	})

	homes := asm.Pointer("homes")
	w.EachVector(asm.Pointer("drafts"), 8, func(draft, _ Register) { w.findMoves(draft, homes) })

	children, goals := w.NewList(asm.Pointer("children"), 8, node.Stride), w.NewList(asm.Pointer("goals"), 8, 0)
	w.EachVector(asm.Pointer("drafts"), 8, func(draft, live Register) {
		place := w.Load(drafted(draft, node.Place))
		Comment("A node that is within its bound with no moves left is the goal.")
		goals.Append([]Op{place}, w.lacking(0xFF<<(8*node.LeftByte), place, live))
		fields := []Op{place}
		for f := node.Place + 1; f < node.Fields; f++ {
			fields = append(fields, w.Hold(drafted(draft, f)))
		}
		children.Append(fields, w.hasMoves(place, live))
	})
	asm.Result(children.Count, waiting.Count, goals.Count)
}

func drafted(draft Register, field int) Mem { return Mem{Base: draft, Disp: 8 * field * node.Paths} }

// move drafts the children of a vector of parents, as far as their lists tell.
func (w qwords) move(parents, live Register, waiting asm.List, draft Register) {
	var parent [node.Fields]Register
	var rest [node.Fields]Op
	for f := range parent {
		parent[f] = w.Load(Mem{Base: parents, Disp: 8 * f * node.Stride})
		rest[f] = parent[f]
	}
	moves := w.spread(parent[node.Place], node.MovesByte, 8)
	untried := w.Apply(asm.And, w.Bytes(untriedBits), moves)
	inByte := func(index int, property func(bitboard.Move) byte) Register {
		return w.Apply(asm.And, w.Qwords(0xFF<<(8*index)), w.ofFirstMove(untried, property))
	}
	others := w.Apply(asm.Xor, parent[node.Place], inByte(node.MovesByte, func(m bitboard.Move) byte { return 1 << m }))
	rest[node.Place] = others
	waiting.Append(rest[:], w.hasMoves(others, live))

	place := w.step(parent[node.Place], moves, untried)
	blank := w.spread(place, 0, 8)
	entry := w.matching(parent[node.NextTiles], parent[node.NextCells], blank)
	push := func(list, entry Register) Register { return w.Apply(asm.Or, entry, w.Apply(VPSLLQ, Imm(8), list)) }
	store := func(field int, value Register) { w.Store(value, drafted(draft, field)) }
	store(node.Place, w.Apply(asm.Or, place, inByte(node.UndoByte, func(m bitboard.Move) byte { return 1 << m.Opposite() })))
	store(node.NextCells, push(parent[node.OwnCells], w.spread(parent[node.Place], 0, 1)))
	store(node.NextTiles, push(parent[node.OwnTiles], w.sum(entry)))
	store(node.OwnCells, parent[node.NextCells])
	store(node.OwnTiles, w.Apply(asm.Xor, parent[node.NextTiles], entry))
	store(node.ListedNeighbours, w.listedNeighbours(place, w.Apply(VPSUBB, blank, parent[node.OwnCells]), parent[node.OwnTiles]))
}

// findMoves completes a vector of drafts. A cell's tile is the one in a list, if the blank has been
// there, or else the root's; the top bit makes that the greater of the two.
func (w qwords) findMoves(draft, homes Register) {
	tile, neighbours := w.rootTiles(drafted(draft, node.Place), homes)
	tiles := drafted(draft, node.NextTiles)
	w.Store(w.Apply(asm.Or, w.Qwords(listed), w.Apply(VPMAXUB, tiles, tile)), tiles)
	neighbours = w.Apply(VPMAXUB, drafted(draft, node.ListedNeighbours), neighbours)
	place := w.Load(drafted(draft, node.Place))
	moves := w.movesWithinBound(place, w.Apply(asm.And, w.Dwords((listed-1)*0x10001), neighbours))
	moves = w.Apply(asm.AndNot, moves, w.spread(place, node.UndoByte, 1))
	w.Store(w.Apply(asm.Or, w.Apply(VPSLLQ, Imm(8*node.MovesByte), moves), place), drafted(draft, node.Place))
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
	return w.Apply(asm.And, w.Qwords(1<<(8*node.UndoByte)-1), w.Apply(VPSUBB, spent, w.Apply(VPADDB, step, place)))
}
