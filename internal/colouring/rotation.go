package colouring

import (
	"math/bits"

	"example.com/fastsolve/internal/bitboard"
)

// bitset has a bit for each rank, and then spare words, for reads that reach past its end.
type bitset []uint64

const spareWords = 2

// rotation is one slide along a column, done to a whole set of sequences at once. It changes
// nothing before its window, so it maps each block of a shorter prefix onto itself, in a way that
// depends only on the tiles that the prefix leaves. It changes nothing after the window either, so
// where many tiles follow, long spans of ranks move together, a word at a time.
type rotation struct {
	*ranking
	after  int         // the tiles after the window
	width  int         // of the window
	blocks []*blockMap // by multiset; nil for a block that is cut into those of longer prefixes
}

// blockMap says where a rotation takes the ranks of a block, counted from its start.
type blockMap struct {
	spans []span      // in a large block
	ranks [2][]uint16 // in a small one: by heading, then by rank
}

// heading is the way that the blank goes along a column.
type heading int

const (
	downward heading = iota
	upward
)

// span is consecutive ranks that stay consecutive.
type span struct {
	from   [2]int // by heading; each is where the other heading leads
	length int
}

// Both were measured. The ranks of a small block are mapped one by one, since its spans are too short
// to pay. A small table still needs several blocks, which share maps, or planning takes most of its time.
const (
	smallBlock   = 6000
	fewestBlocks = 16
)

// newRotation plans the slide between a cell and the one below it.
func newRotation(r *ranking, shape bitboard.Shape, upper bitboard.Cell) *rotation {
	width := int(shape.Width)
	t := &rotation{ranking: r, after: shape.Cells() - 1 - int(upper) - width, width: width}
	t.blocks = make([]*blockMap, r.all+1)
	t.plan(r.all, make([]bool, r.all+1))
	return t
}

func (t *rotation) plan(m multiset, planned []bool) {
	if planned[m] {
		return
	}
	planned[m] = true
	block := new(blockMap)
	switch size := t.sequences(m); {
	case size <= min(smallBlock, t.sequences(t.all)/fewestBlocks):
		block.ranks = [2][]uint16{make([]uint16, size), make([]uint16, size)}
		t.eachSpan(m, 0, func(s span) {
			for i := range s.length {
				above, below := s.from[downward]+i, s.from[upward]+i
				block.ranks[downward][above], block.ranks[upward][below] = uint16(below), uint16(above)
			}
		})
	case t.orders[m].tiles == t.width+t.after:
		t.eachSpan(m, 0, func(s span) { block.spans = append(block.spans, s) })
	default:
		for hue := colour(1); hue <= t.colours; hue++ {
			if t.has(m, hue) {
				t.plan(m-t.weight[hue], planned)
			}
		}
		return
	}
	t.blocks[m] = block
}

// eachSpan visits the spans of the block that begins at a rank.
func (t *rotation) eachSpan(m multiset, start int, visit func(span)) {
	if t.orders[m].tiles > t.width+t.after {
		for hue := colour(1); hue <= t.colours; hue++ {
			if t.has(m, hue) {
				t.eachSpan(m-t.weight[hue], start+t.orders[m].first[hue], visit)
			}
		}
		return
	}
	// The window fills window[1:]. With its last tile copied to the front, it is rotated.
	var window [bitboard.MaxSide + 1]colour
	var fill func(filled int, rest multiset, from int)
	fill = func(filled int, rest multiset, from int) {
		if filled == t.width {
			window[0] = window[t.width]
			visit(span{[2]int{from, start + t.rank(m, window[:t.width])}, t.sequences(rest)})
			return
		}
		for hue := colour(1); hue <= t.colours; hue++ {
			if t.has(rest, hue) {
				window[filled+1] = hue
				fill(filled+1, rest-t.weight[hue], from+t.orders[rest].first[hue])
			}
		}
	}
	fill(0, m, start)
}

// transfer is one worker's part of a rotation: it adds to target the images of source that fall
// from low up to high. These are multiples of 64, so no two workers write to one word.
type transfer struct {
	*rotation
	heading        heading
	source, target bitset
	low, high      int
}

// block transfers the block that begins at a rank.
func (t *transfer) block(m multiset, start int) {
	switch block := t.blocks[m]; {
	case block == nil:
		first := &t.orders[m].first
		for hue := colour(1); hue <= t.colours; hue++ {
			if from, to := start+first[hue], start+first[hue+1]; from < to && from < t.high && to > t.low {
				t.block(m-t.weight[hue], from)
			}
		}
	case block.spans == nil:
		t.byRank(block.ranks[t.heading], start)
	case t.sequences(m) > t.high-t.low || t.source.anyNear(start, start+t.sequences(m)):
		for _, s := range block.spans {
			from, to := start+s.from[t.heading&1], start+s.from[t.heading&1^1]
			skip := max(t.low-to, 0)
			if length := min(s.length, t.high-to) - skip; length > 0 {
				t.target.add(to+skip, t.source, from+skip, length)
			}
		}
	}
}

func (t *transfer) byRank(ranks []uint16, start int) {
	target, low, size := t.target, t.low, uint(t.high-t.low)
	end := start + len(ranks)
	inBlock := ^uint64(0) << (start & 63)
	for base := start &^ 63; base < end; base, inBlock = base+64, ^uint64(0) {
		if end-base < 64 {
			inBlock &= 1<<((end-base)&63) - 1
		}
		for word := t.source[base>>6] & inBlock; word != 0; word &= word - 1 {
			if to := start + int(ranks[base-start+bits.TrailingZeros64(word)]); uint(to-low) < size {
				target[to>>6] |= 1 << (to & 63)
			}
		}
	}
}

// anyNear reports whether the words that hold a range of ranks have any bit set.
func (b bitset) anyNear(from, to int) bool {
	for _, word := range b[from>>6 : to>>6+1] {
		if word != 0 {
			return true
		}
	}
	return false
}

// wordAt returns the 64 bits that begin at a rank.
func (b bitset) wordAt(rank int) uint64 {
	return b[rank>>6]>>(rank&63) | b[rank>>6+1]<<1<<(^rank&63)
}

// add sets the bits from a rank on that are set in a range of another bitset.
func (b bitset) add(to int, source bitset, from, length int) {
	head := min(length, 64-to&63)
	b[to>>6] |= source.wordAt(from) & (^uint64(0) >> ((64 - head) & 63)) << (to & 63)
	to, from, length = to+head, from+head, length-head
	if length == 0 {
		return
	}
	target, words := b[to>>6:][:length>>6+1], source[from>>6:][:length>>6+2]
	shift, last := uint(from)&63, len(target)-1
	for i := range last {
		target[i] |= words[i]>>shift | words[i+1]<<1<<(^shift&63)
	}
	// Another worker may own the word after the range.
	if tail := (words[last]>>shift | words[last+1]<<1<<(^shift&63)) & (1<<(length&63) - 1); tail != 0 {
		target[last] |= tail
	}
}
