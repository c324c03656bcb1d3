package store

import (
	"fmt"
	"math"
	"runtime"
	"unsafe"

	"github.com/dustin/go-humanize"
)

const hugePage = 2 << 20

// Arena is zeroed memory, seen as numbers of each size in the machine's byte order. It may lie
// outside Go's heap, so whoever uses one of the slices must keep the arena itself reachable.
type Arena struct {
	Bytes  []byte
	Halves []uint16
	Words  []uint32
	Longs  []uint64

	free    func()
	cleanup runtime.Cleanup
}

// NewArena returns at least that many bytes, aligned to a huge page, for the caller to release.
// Its error wraps ErrMemory.
func NewArena(bytes uint64) (*Arena, error) {
	// A vector read of the last element may reach a few bytes past it.
	const overreach = 8
	if bytes > math.MaxInt-2*hugePage {
		return nil, fmt.Errorf("%w: %s is more than this CPU can address", ErrMemory, humanize.IBytes(bytes))
	}
	size := int(bytes+overreach+7) &^ 7
	memory, err := allocate(size + hugePage)
	if err != nil {
		return nil, fmt.Errorf("%w: the system refuses %s (%w)", ErrMemory, humanize.IBytes(bytes), err)
	}
	aligned := memory[-uintptr(unsafe.Pointer(&memory[0]))%hugePage:]
	return arenaOn(aligned[:size], func() { free(memory) }), nil
}

// arenaOn takes over memory that is aligned for uint64, and the function that frees it.
func arenaOn(memory []byte, free func()) *Arena {
	first := unsafe.Pointer(&memory[0])
	a := &Arena{
		Bytes:  memory,
		Halves: unsafe.Slice((*uint16)(first), len(memory)/2),
		Words:  unsafe.Slice((*uint32)(first), len(memory)/4),
		Longs:  unsafe.Slice((*uint64)(first), len(memory)/8),
		free:   free,
	}
	a.cleanup = runtime.AddCleanup(a, func(free func()) { free() }, free)
	return a
}

// Release frees the memory at once.
func (a *Arena) Release() {
	a.cleanup.Stop()
	a.free()
	*a = Arena{}
}
