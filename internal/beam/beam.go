// Package beam is a breadth-first search that keeps only the most promising positions of each
// depth. It works on any sliding board, in both metrics, and needs no tables. The wider it is, the
// shorter its solutions tend to be, but it proves nothing.
package beam

import (
	"math"
	"math/bits"
	"slices"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/puzzle"
)

// Pace sets the width of a search as it goes.
type Pace interface {
	// Widest is an upper bound on what Next returns.
	Widest() int
	// Next returns how many positions to keep at the next depth, given how many the last depth
	// had. Zero ends the search.
	Next(kept int) int
}

// Width is the pace that never changes.
type Width int

// Widest implements Pace.
func (w Width) Widest() int { return int(w) }

// Next implements Pace.
func (w Width) Next(int) int { return int(w) }

const (
	patience = 30 // depths without a new best score before a search gives up

	// The table of recent positions has at least this many slots, and this many for each position
	// of a depth.
	leastSeen       = 1 << 14
	seenPerPosition = 8
)

// WidestWithin returns about the width at which a search of so many depths takes so many bytes.
func WidestWithin(bytes int, shape bitboard.Shape, metric puzzle.Metric, depths int) int {
	const nodeBytes, linkBytes, fragmentBytes = 24, 4, 4
	children := bitboard.Slides
	if metric == puzzle.Multi {
		children = int(max(shape.Width, shape.Height))
	}
	return bytes / (2*(nodeBytes+shape.Cells()) + children*nodeBytes + 2*seenPerPosition*fragmentBytes + depths*linkBytes)
}

// Search holds the memory of a beam, to use it again. The zero value is ready.
type Search struct {
	scorer
	level, spare generation
	candidates   []node
	trail        [][]link // for each depth from 1, how each of its positions was reached
	seen         []uint32 // hash fragments of recent positions
	quota        []int32
}

// generation is the positions of one depth.
type generation struct {
	nodes []node
	slab  []bitboard.Cell // the tiles of each, one board after the other
	cells int
}

func (g *generation) resize(count, cells int) {
	g.nodes, g.cells = slices.Grow(g.nodes[:0], count)[:count], cells
	g.slab = slices.Grow(g.slab[:0], count*cells+cellSlots)[:count*cells+cellSlots]
}

func (g *generation) tiles(index int) *tiles { return (*tiles)(g.slab[index*g.cells:]) }

// link tells how a position was reached:
//
//	bit 31                              bit 0
//	| parent's index | slides (4) | move (2) |
type link uint32

func newLink(parent, slides int, move bitboard.Move) link {
	return link(parent)<<6 | link(slides)<<2 | link(move)
}

func (l link) parent() int         { return int(l >> 6) }
func (l link) slides() int         { return int(l >> 2 & 15) }
func (l link) move() bitboard.Move { return bitboard.Move(l & 3) }

// Advance returns single slides that reach the aim. If the search stalls or is ended, they lead to
// the best position that it saw. It always ends, because scores are whole numbers with a floor.
func (s *Search) Advance(aim *Aim, weights *Weights, pace Pace) (slides []bitboard.Move, reached bool) {
	start := s.setUp(aim, weights)
	if s.reached(&start) {
		return nil, true
	}
	s.begin(&aim.Board, start, pace.Widest())

	bestDepth, bestIndex, bestScore := 0, 0, s.level.nodes[0].score
	giveUpAt := patience
	for depth := 0; depth < min(giveUpAt, aim.Limit); depth++ {
		width := pace.Next(len(s.level.nodes))
		if width == 0 || len(s.level.nodes) == 0 {
			break
		}
		var last *node
		if aim.Metric == puzzle.Multi {
			last = s.expandRuns()
		} else {
			last = s.expandSlides()
		}
		if last != nil {
			return appendSlides(s.retrace(depth, last.link.parent()), last.link), true
		}
		if leader, score := s.descend(depth, width); score < bestScore {
			bestDepth, bestIndex, bestScore, giveUpAt = depth+1, leader, score, depth+patience
		}
	}
	return s.retrace(bestDepth, bestIndex), false
}

func (s *Search) begin(board *bitboard.Board, start node, widest int) {
	slots := max(leastSeen, 1<<bits.Len(uint(widest*seenPerPosition-1)))
	s.seen = slices.Grow(s.seen[:0], slots)[:slots]
	clear(s.seen)
	s.keepUnseen([]node{start})

	s.level.resize(1, board.Cells())
	copy(s.level.slab, board.Home[:])
	if start.pending != 0 {
		start.score = s.pull(&start, s.level.tiles(0), start.blank)
	}
	s.level.nodes[0] = start
}

// expandSlides lists the level's children as candidates, or stops at one that reaches the aim.
func (s *Search) expandSlides() (last *node) {
	children := slices.Grow(s.candidates[:0], bitboard.Slides*len(s.level.nodes))
	for i := range s.level.nodes {
		parent, now := &s.level.nodes[i], s.level.tiles(i)
		exits := s.exits[parent.blank&cellMask]
		for j := range exits {
			e := &exits[j]
			if e.move.Opposite() == parent.link.move() && parent.link != 0 {
				continue
			}
			children = children[:len(children)+1]
			child := &children[len(children)-1]
			s.preview(child, parent, now, e)
			if child.link = newLink(i, 1, e.move); s.reached(child) {
				return child
			}
		}
	}
	s.candidates = children
	return nil
}

// expandRuns is expandSlides for the multi-tile metric, in which moves change axis each time.
func (s *Search) expandRuns() (last *node) {
	children := s.candidates[:0]
	var now tiles
	for i := range s.level.nodes {
		parent := &s.level.nodes[i]
		exits := s.exits[parent.blank]
		for j := range exits {
			e := &exits[j]
			if before := parent.link.move(); (e.move == before || e.move == before.Opposite()) && parent.link != 0 {
				continue
			}
			copy(now[:s.level.cells], s.level.tiles(i)[:])
			for slides, previous := 1, parent; e != nil; slides++ {
				children = append(children, node{link: newLink(i, slides, e.move)})
				child := &children[len(children)-1]
				if s.preview(child, previous, &now, e); s.reached(child) {
					return child
				}
				now[e.to], now[e.from] = now[e.from], s.blankHome
				previous, e = child, s.onward(e)
			}
		}
	}
	s.candidates = children
	return nil
}

// onward returns the next slide in the same direction, or nil at a wall.
func (s *Search) onward(e *exit) *exit {
	exits := s.exits[e.from]
	for i := range exits {
		if exits[i].move == e.move {
			return &exits[i]
		}
	}
	return nil
}

// keepUnseen records positions, and drops those that it has met before. A rare wrong verdict costs
// only one place in the beam. The loop has no branch, so its cache misses overlap.
func (s *Search) keepUnseen(nodes []node) []node {
	seen, shift, kept := s.seen, uint(bits.LeadingZeros64(uint64(len(s.seen)-1)))&63, 0
	for i := range nodes {
		hash := nodes[i].hash
		slot, fragment := &seen[hash>>shift], uint32(hash>>16)
		isNew := int((uint64(*slot^fragment) + math.MaxUint32) >> 32)
		*slot, nodes[kept] = fragment, nodes[i]
		kept += isNew
	}
	return nodes[:kept]
}

// descend makes the best new candidates the next level, by counting scores in place of a sort. It
// returns the index and score of the very best.
func (s *Search) descend(depth, width int) (leader int, lowest int32) {
	candidates := s.keepUnseen(s.candidates)
	lowest = math.MaxInt32
	for i := range candidates {
		lowest = min(lowest, candidates[i].score)
	}
	quota, worst := slices.Grow(s.quota[:0], s.Span)[:s.Span], int32(s.Span-1)
	clear(quota)
	for i := range candidates {
		quota[min(candidates[i].score-lowest, worst)]++
	}
	room := int32(width)
	for excess, count := range quota {
		quota[excess] = min(count, room)
		room -= quota[excess]
	}
	kept := 0
	for i := range candidates {
		left := &quota[min(candidates[i].score-lowest, worst)]
		*left--
		candidates[kept] = candidates[i]
		kept += int(^uint32(*left) >> 31)
	}
	s.quota = quota

	if depth == len(s.trail) {
		s.trail = append(s.trail, nil)
	}
	links := slices.Grow(s.trail[depth][:0], kept)[:kept]
	s.spare.resize(kept, s.level.cells)
	copy(s.spare.nodes, candidates)
	for i := range s.spare.nodes {
		n := &s.spare.nodes[i]
		if links[i] = n.link; n.score == lowest {
			leader = i
		}
		s.commit(s.spare.tiles(i), n)
	}
	s.trail[depth], s.level, s.spare = links, s.spare, s.level
	return leader, lowest
}

// commit fills in the tiles of a child of the level.
func (s *Search) commit(next *tiles, child *node) {
	parent := child.link.parent()
	copy(next[:s.level.cells], s.level.tiles(parent)[:])
	rows, columns := child.link.move().Step()
	step := bitboard.Cell(rows*int(s.shape.Width) + columns)
	for cell := s.level.nodes[parent].blank; cell != child.blank; cell += step {
		next[cell&cellMask] = next[(cell+step)&cellMask]
	}
	next[child.blank&cellMask] = s.blankHome
}

// retrace returns the slides that lead to a position of an earlier depth.
func (s *Search) retrace(depth, index int) (slides []bitboard.Move) {
	for _, links := range slices.Backward(s.trail[:depth]) {
		slides, index = appendSlides(slides, links[index]), links[index].parent()
	}
	slices.Reverse(slides)
	return slides
}

func appendSlides(slides []bitboard.Move, l link) []bitboard.Move {
	for range l.slides() {
		slides = append(slides, l.move())
	}
	return slides
}
