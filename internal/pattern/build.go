package pattern

import (
	"context"
	"math/bits"
	"sync/atomic"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/parallel"
	"example.com/fastsolve/internal/pattern/lanes"
	"example.com/fastsolve/internal/store"
)

// buildBytes is the memory that building a table takes beside the table.
func (t *table) buildBytes() uint64 {
	const rowAndEdges = 128
	return 2*t.bytes() + rowAndEdges*uint64(t.geometry.rows)
}

// edge leads from a row to one that is a slide away.
type edge struct {
	row         uint32
	forth, back cycle // the cycles that reorder the tiles on the way there, and on the way back
}

// buildRow is the breadth-first search's record of one row.
type buildRow struct {
	firstEdge uint32
	unseen    uint16 // orders not yet reached
	fresh     uint16 // orders reached in the row's latest layer
	sum       uint8  // of the rows and columns of its cells
}

// builder searches breadth-first from the goal, a whole row of orders at a time. A row takes part
// only in every other layer, so one bitmap holds both the last layer and the next. Each row pulls
// from its neighbours, so workers never write to the same word.
type builder struct {
	*shelf
	width              int // of a row, in uint64
	orders             int
	images             [1 << lanes.CycleBits][]uint16
	rows               []buildRow
	edges              []edge
	out, seen, layered []uint64
}

// build fills a table.
func (s *shelf) build(ctx context.Context, t *table, workers int) error {
	out := s.Longs[t.offset/2:][:t.bytes()/8]
	scratch, err := store.NewArena(16 * uint64(len(out)))
	if err != nil {
		return err
	}
	defer scratch.Release()
	clear(out)
	b := builder{
		shelf: s, width: int(t.geometry.rowWords / 2), orders: factorial(t.geometry.tiles),
		images: s.spellCycles(t.geometry.tiles),
		out:    out, seen: scratch.Longs[:len(out)], layered: scratch.Longs[len(out):],
	}
	b.link(t.geometry)
	goal := int(s.entry(t.geometry, t.homes, t.blank).row())
	b.seen[goal*b.width], b.layered[goal*b.width] = 1, 1
	b.rows[goal].unseen--
	b.rows[goal].fresh = 1

	// A block is about a millisecond of work.
	rows, block := len(b.rows)-1, max(1, 1<<14/b.width)
	for depth := uint8(1); ; depth++ {
		var grew atomic.Bool
		parallel.For(workers, (rows+block-1)/block, func(_, index int) bool {
			for row := index * block; row < min(rows, (index+1)*block); row++ {
				excess := depth - b.rows[row].sum + b.rows[goal].sum
				if excess%2 == 0 && b.grow(row, excess&2 != 0) && !grew.Load() {
					grew.Store(true)
				}
			}
			return ctx.Err() == nil
		})
		if ctx.Err() != nil || !grew.Load() {
			return ctx.Err()
		}
	}
}

// link lists the edges of every row.
func (b *builder) link(g *geometry) {
	b.rows = make([]buildRow, 0, g.rows+1)
	b.edges = make([]edge, 0, 3*g.tiles*binomial(b.Cells(), g.tiles))
	for set := range b.sets(g.tiles) {
		var sum uint8
		for rest := set; rest != 0; rest &= rest - 1 {
			sum += uint8(b.Apart(0, rest.first()))
		}
		for region := range b.regions(set) {
			b.rows = append(b.rows, buildRow{firstEdge: uint32(len(b.edges)), unseen: uint16(b.orders), sum: sum})
			for move := range bitboard.Move(bitboard.Slides) {
				for tiles := b.shifted(region, move) & set; tiles != 0; tiles &= tiles - 1 {
					to := tiles.first()
					from := to - bitboard.Cell(b.step(move))
					there, here := b.entry(g, set^(1<<from|1<<to), to), b.entry(g, set, from)
					b.edges = append(b.edges, edge{there.row(),
						there.cycle(cycleShift(move)), here.cycle(cycleShift(move.Opposite()))})
				}
			}
		}
	}
	b.rows = append(b.rows, buildRow{firstEdge: uint32(len(b.edges))})
}

func (b *builder) row(bitmap []uint64, row int) []uint64 { return bitmap[row*b.width:][:b.width] }

// grow adds a layer to a row, gives its orders the table bit, and reports whether it has any.
func (b *builder) grow(index int, bit bool) bool {
	row := &b.rows[index]
	edges := b.edges[row.firstEdge:b.rows[index+1].firstEdge]
	row.fresh = 0
	if row.unseen == 0 || !b.touched(edges) {
		return false
	}
	seen, layer := b.row(b.seen, index), b.row(b.layered, index)
	copy(layer, seen)
	for _, e := range edges {
		if e.forth == 0 && b.rows[e.row].fresh != 0 {
			for i, word := range b.row(b.layered, int(e.row))[:len(layer)] {
				layer[i] |= word
			}
		}
	}
	// The other edges cost a lookup for each order, so go from whichever side has fewer.
	missing := b.orders - population(layer)
	for _, e := range edges {
		fresh := int(b.rows[e.row].fresh)
		switch source := b.row(b.layered, int(e.row)); {
		case e.forth == 0 || fresh == 0 || missing == 0:
		case fresh < missing:
			push(layer, source, b.images[e.back])
		default:
			missing = pull(layer, source, b.images[e.forth])
		}
	}
	for i, word := range layer[:len(seen)] {
		layer[i], seen[i] = word&^seen[i], word
	}
	if out := b.row(b.out, index); bit {
		for i, word := range layer[:len(out)] {
			out[i] |= word
		}
	}
	row.fresh = uint16(population(layer))
	row.unseen -= row.fresh
	return row.fresh != 0
}

func (b *builder) touched(edges []edge) bool {
	for _, e := range edges {
		if b.rows[e.row].fresh != 0 {
			return true
		}
	}
	return false
}

// push sets the image of each order in source.
func push(layer, source []uint64, image []uint16) {
	for i, word := range source {
		for ; word != 0; word &= word - 1 {
			order := image[i*64+bits.TrailingZeros64(word)]
			layer[order/64] |= 1 << (order % 64)
		}
	}
}

// pull sets each order whose image is in source, and returns how many stay unset.
func pull(layer, source []uint64, image []uint16) (missing int) {
	for i, word := range layer {
		unset := ^word & (^uint64(0) >> max(0, (i+1)*64-len(image)))
		for ; unset != 0; unset &= unset - 1 {
			order := image[i*64+bits.TrailingZeros64(unset)]
			found := source[order/64] >> (order % 64) & 1
			word |= unset & -unset & -found
			missing += int(1 - found)
		}
		layer[i] = word
	}
	return missing
}

func population(words []uint64) (count int) {
	for _, word := range words {
		count += bits.OnesCount64(word)
	}
	return count
}
