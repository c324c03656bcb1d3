package pattern

import (
	"example.com/fastsolve/internal/pattern/lanes"
	"example.com/fastsolve/internal/slide"
)

// vectorKernel is the generated functions of one instruction set.
type vectorKernel struct {
	name                      string
	expand                    func(children, parents *uint32, count int, rules *uint64, walls *uint32) int
	locateFirst, locateSecond func(nodes *uint32, count int, arena, view *uint32)
	keepFirst, keepSecond     func(kept, nodes *uint32, count int) int
}

// searchLanes is the vector kernel. It keeps a stack as one array for each field of a node. It pops
// a batch, makes all the children, and lets each view locate and then read their table bits, so
// that many reads are in flight at once. Those still within the bound go back on the stack.
func (w *walker) searchLanes(here *sights, left int) bool {
	stride := lanes.Stride(slide.LaneBatch)
	if w.stack == nil {
		w.stack = make([]uint32, lanes.Fields*stride)
	}
	w.pushRoot(here, left, stride)
	arena, children := &w.shelf.Words[0], &w.stack[stride-4*slide.LaneBatch-2*lanes.Width]
	for height, begun := 1, w.Nodes; height > 0; {
		if w.Due() && w.Halt() {
			return true
		}
		count := min(height, batchAfter(w.Nodes-begun))
		height -= count
		top := &w.stack[height]
		count = w.vector.expand(children, top, count, &w.Rules[0], &w.walls.Open[0])
		w.Nodes += uint64(count)
		if len(w.views) == lanes.Views {
			w.vector.locateSecond(children, count, arena, &w.constants[1].Image[0])
			if count = w.vector.keepSecond(children, children, count); count < 0 {
				return true
			}
		}
		w.vector.locateFirst(children, count, arena, &w.constants[0].Image[0])
		if count = w.vector.keepFirst(top, children, count); count < 0 {
			return true
		}
		height += count
	}
	return false
}

func (w *walker) pushRoot(here *sights, left, stride int) {
	w.stack[lanes.Path*stride] = uint32(left)<<lanes.LeftShift | uint32(w.Board.Blank)<<lanes.BlankShift | uint32(w.State)
	for v, sight := range here {
		var fields [lanes.ViewFields]uint32
		fields[lanes.HighPlane] = uint32(left-sight.estimate) / 2 << lanes.SlackShift
		for p, place := range sight.places {
			fields[lanes.LowPlane] |= uint32(p%2)*uint32(place.set) | uint32(place.bit)<<(lanes.TableBitShift+p)
			fields[lanes.HighPlane] |= uint32(p/2) * uint32(place.set)
			fields[lanes.LowOrders+p/2] |= uint32(place.order) << (p % 2 * 16)
		}
		for field, value := range fields {
			w.stack[(v*lanes.ViewFields+field)*stride] = value
		}
	}
}
