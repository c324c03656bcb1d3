package colouring

import (
	"math/bits"
	"slices"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/puzzle"
)

// packedRun is one move on a board that has a nibble for each cell, and zero for the blank.
type packedRun struct {
	tiles    uint64 // the nibbles that slide
	rotation int8   // how far they go, in bits to the left
	to       bitboard.Cell
	move     bitboard.Move
}

func (r *packedRun) apply(board uint64) uint64 {
	return board&^r.tiles | bits.RotateLeft64(board&r.tiles, int(r.rotation))
}

// pairRanking is a ranking that takes two tiles at a time. An odd tile at the end adds nothing to a
// rank, since it has only one order.
type pairRanking struct {
	first []uint32 // by multiset, and then by pair of colours
	pairs int      // in a sequence
}

func newPairRanking(r *ranking) *pairRanking {
	colours := int(r.colours)
	p := &pairRanking{make([]uint32, len(r.orders)*colours*colours), r.orders[r.all].tiles / 2}
	for m := range r.all + 1 {
		for a := colour(1); a <= r.colours; a++ {
			for b := colour(1); b <= r.colours && r.has(m, a); b++ {
				p.first[(int(m)*colours+int(a-1))*colours+int(b-1)] = uint32(r.rank(m, []colour{a, b}))
			}
		}
	}
	return p
}

// packedView is a view of boards that fit one word. They are in the table's orientation, but keep
// the goal's own colours.
type packedView struct {
	entries
	pairRanking
	cellOf *[bitboard.MaxCells]bitboard.Cell
	all    uint32 // where the multiset of all tiles begins in first
	// pairOf says, for two nibbles, where their pair lies among those of a multiset, and how much
	// earlier the multiset without them begins.
	pairOf [256]struct{ index, weight uint32 }
	// runs holds the moves from each cell, named and ordered as on the board itself.
	runs [bitboard.NibbleCells][]packedRun
	memo memo // or nil
}

// newPackedView needs the view's table to be ready.
func newPackedView(v *view, memo memo) *packedView {
	r := v.ranking()
	colours := uint32(r.colours)
	p := &packedView{entries: v.entries, pairRanking: *v.pairRanking(), cellOf: &v.cellOf, memo: memo, all: uint32(r.all) * colours * colours}
	for nibbles := range p.pairOf {
		if a, b := v.palette[nibbles&15], v.palette[nibbles>>4]; a != blank && b != blank {
			p.pairOf[nibbles].index = uint32(a-1)*colours + uint32(b-1)
			p.pairOf[nibbles].weight = uint32(r.weight[a]+r.weight[b]) * colours * colours
		}
	}
	order := runOrder[v.Height]
	if v.metric == puzzle.Single {
		order = runOrder[bitboard.MinSide]
	}
	for cell, runs := range packedRuns[v.Width][v.Height] {
		for _, move := range order {
			turned := bitboard.Run(v.directionOf[move.Direction()], move.Tiles())
			if i := slices.IndexFunc(runs, func(r packedRun) bool { return r.move == turned }); i >= 0 {
				run := runs[i]
				run.move = move
				p.runs[cell] = append(p.runs[cell], run)
			}
		}
	}
	return p
}

func (p *packedView) pack(cells *arrangement) (board uint64) {
	cellOf := p.cellOf[:p.cells]
	for cell, hue := range cells[:len(cellOf)] {
		board |= uint64(hue) << (4 * cellOf[cell] & 63)
	}
	return board
}

func (p *packedView) rank(board uint64, blankAt bitboard.Cell) int {
	before := uint64(1)<<(4*blankAt&63) - 1
	sequence := board&before | board>>4&^before
	first, m, rank := p.first, p.all, uint32(0)
	for range p.pairs {
		pair := &p.pairOf[uint8(sequence)]
		rank += first[m+pair.index]
		m, sequence = m-pair.weight, sequence>>8
	}
	return int(rank)
}

// descent is a board on its way down a table.
type descent struct {
	board             uint64
	rank              int
	blankAt, cameFrom bitboard.Cell
	wanted            residue // of the next board
}

// descend is view.descend in one word.
func (p *packedView) descend(moves []bitboard.Move, from *start) []bitboard.Move {
	board, blankAt := p.pack(&from.cells), p.cellOf[from.blankAt]
	rank := p.rank(board, blankAt)
	d := descent{board, rank, blankAt, blankAt, nearer[p.at(rank, blankAt)&3]}
	if p.memo != nil {
		return p.descendByMemo(moves, &d)
	}
	for move, ok := p.step(&d); ok; move, ok = p.step(&d) {
		moves = append(moves, move)
	}
	return moves
}

// step makes the first move that leads nearer to the goal, or reports false at the goal.
func (p *packedView) step(d *descent) (bitboard.Move, bool) {
	runs := p.runs[d.blankAt&15]
	for i := range runs {
		run := &runs[i]
		if run.to == d.cameFrom {
			continue
		}
		board, rank := run.apply(d.board), d.rank
		if alongRow := run.rotation == 4 || run.rotation == -4; !alongRow {
			rank = p.rank(board, run.to)
		}
		if p.at(rank, run.to) == d.wanted {
			*d = descent{board, rank, run.to, d.blankAt, nearer[d.wanted&3]}
			return run.move, true
		}
	}
	return 0, false
}
