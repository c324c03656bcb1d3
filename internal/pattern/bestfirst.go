package pattern

import (
	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/pattern/lanes"
	"example.com/fastsolve/internal/search"
)

// BestFirst is A* without a record of the boards seen, for trees whose fringe fits in memory. It
// searches the same nodes as IDA*, but each only once, in a layer for each bound. A layer begins
// with the nodes nearest the goal, so the last one ends almost at once.
type BestFirst struct {
	Bound int // of the next layer
	Moves []bitboard.Move

	root    *Root
	want    search.Want
	b       *batcher
	room    int
	fringes [2]fringe // from which the next layer starts, and which it leaves
	band    band
	totals  []uint64 // the nodes up to and including each layer
	partial bool     // the fringe outgrew its room, and holds only the nodes that were met first
}

// BestFirst begins a search whose fringe may have about so many nodes.
func (r *Root) BestFirst(want search.Want, room int) *BestFirst {
	s := &BestFirst{Bound: r.Estimate, root: r, want: want, b: batchers.Get().(*batcher), room: room}
	s.b.kernel = widestKernel()
	s.b.start(r.node, r.appendTightest(s.b.views[:0]), min(r.Estimate, lanes.MaxLeft), want)
	return s
}

// Nodes returns the size of the tree at a bound whose layer is searched, or that is below the first.
func (s *BestFirst) Nodes(bound int) uint64 {
	if bound < s.root.Estimate {
		return 0
	}
	return s.totals[(bound-s.root.Estimate)/2]
}

// Complete reports whether the next layer can be searched in full.
func (s *BestFirst) Complete() bool { return !s.partial && s.Bound <= lanes.MaxLeft }

// Next searches a layer. After any outcome but Exhausted, the search can only be closed. Overran
// says that it could try no more than the most promising part of the layer, and found nothing.
func (s *BestFirst) Next(meter *search.Meter) search.Outcome {
	b, from, to, complete := s.b, &s.fringes[0], &s.fringes[1], s.Complete()
	if s.Bound > lanes.MaxLeft || s.root.Estimate == 0 || s.partial && b.first {
		return search.Overran
	}
	earlier, begun := s.Nodes(s.Bound-2), meter.Nodes
	for s.band.open(b, from); (b.height > 0 || s.band.untaken > 0) && !b.over(); {
		if meter.Due() && meter.Halt() {
			return search.Cancelled
		}
		// IDA* will repeat this part of the layer, so it may not cost much beside the rest.
		if !complete && meter.Nodes-begun > earlier/2 {
			return search.Overran
		}
		if s.partial = s.partial || to != nil && to.size > s.room; s.partial || b.found {
			to = nil
		}
		width := widestBatch
		if !b.found {
			width = widthAfter(meter.Nodes - begun + earlier/8)
		}
		meter.Nodes += uint64(b.step(width, &s.band, to))
	}
	switch {
	case b.found:
		return s.finish(meter)
	case !complete:
		return search.Overran
	}
	from.clear(b)
	s.fringes[0], s.fringes[1] = s.fringes[1], s.fringes[0]
	s.totals = append(s.totals, earlier+meter.Nodes-begun)
	s.Bound += 2
	b.Cost++
	return search.Exhausted
}

// finish completes the traced moves. What is left of the tree is tiny, so nothing may halt it.
func (s *BestFirst) finish(meter *search.Meter) search.Outcome {
	if s.want == search.Length {
		return search.Found
	}
	if s.Moves = s.b.appendMoves(nil); len(s.Moves) < s.Bound {
		w := s.root.open(s.b.kernel)
		defer w.Close()
		w.Watch(func() bool { return false })
		s.Moves = w.finishFrom(s.Moves, s.want, s.Bound)
		meter.Nodes += w.Nodes
	}
	return search.Found
}

// Close frees the fringe for other searches.
func (s *BestFirst) Close() {
	for i := range s.fringes {
		s.fringes[i].clear(s.b)
	}
	batchers.Put(s.b)
}
