package pattern

import "example.com/fastsolve/internal/pattern/lanes"

// fringe holds the nodes that a search has cut off, from which it can go on at the next bound.
// There is a list for each view, since the views after the one that cut a node off have not yet
// made its last move.
type fringe struct {
	lists [lanes.MaxViews][]cursor // the end of the nodes in each block
	size  int
}

// end returns a place with room for some more nodes of a view. A nil fringe has none.
func (f *fringe) end(b *batcher, view, nodes int) cursor {
	if f == nil {
		return cursor{}
	}
	list := f.lists[view]
	if len(list) == 0 || list[len(list)-1].at+nodes+lanes.Width > lanes.Stride {
		if len(b.spare) == 0 {
			b.spare = append(b.spare, new(lanes.Block))
		}
		list, b.spare = append(list, cursor{b.spare[len(b.spare)-1], 0}), b.spare[:len(b.spare)-1]
		f.lists[view] = list
	}
	return list[len(list)-1]
}

// add counts the nodes that were written at its end.
func (f *fringe) add(view, nodes int) {
	if f != nil {
		f.lists[view][len(f.lists[view])-1].at += nodes
		f.size += nodes
	}
}

// clear returns its blocks to a batcher.
func (f *fringe) clear(b *batcher) {
	for view, list := range f.lists {
		for _, end := range list {
			b.spare = append(b.spare, end.Block)
		}
		f.lists[view] = list[:0]
	}
	f.size = 0
}

// band reads a fringe, deepest nodes first. To sort them would cost more than to search them, so it
// passes over the fringe a few times, for ever wider ranges of depths.
type band struct {
	*fringe
	atDepth [lanes.MaxLeft + 2]int32
	untaken int // in the whole fringe
	inRange int // of those, in the present range
	next    int // about how many the next range should have
	places  [lanes.MaxViews]struct{ block, at int }
}

// The first range has this part of a fringe, and each is so many times the last, as measured.
const firstBandPart, bandGrowth = 64, 3

func (d *band) open(b *batcher, f *fringe) {
	*d = band{fringe: f, untaken: f.size, next: max(lanes.Width, f.size/firstBandPart)}
	for _, list := range f.lists {
		for _, end := range list {
			for _, path := range end.Block[lanes.Path][:end.at] {
				d.atDepth[path>>lanes.DepthShift]++
			}
		}
	}
	b.Above = 2 * b.Cost
}

// take copies about as many nodes as are wanted, of those that a view has cut off.
func (d *band) take(b *batcher, view int, to cursor, wanted int) (taken int) {
	if wanted <= 0 || d.untaken == 0 {
		return 0
	}
	if d.inRange == 0 {
		for b.Below = b.Above; d.inRange < min(d.next, d.untaken); b.Above-- {
			d.inRange += int(d.atDepth[b.Above])
		}
		d.next *= bandGrowth
		clear(d.places[:])
	}
	for list, place := d.lists[view], &d.places[view]; taken < min(wanted, d.inRange) && place.block < len(list); {
		if end := list[place.block]; place.at < end.at {
			more, passed := b.kernel.choose(b, to.plus(taken), cursor{end.Block, place.at}, end.at-place.at, wanted-taken)
			taken, place.at = taken+more, place.at+passed
		} else {
			place.block, place.at = place.block+1, 0
		}
	}
	d.inRange -= taken
	d.untaken -= taken
	return taken
}
