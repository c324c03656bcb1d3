package store

import (
	"cmp"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/pbnjay/memory"
)

// DefaultMemory is half of what the machine or container allows.
func DefaultMemory() uint64 {
	const unknownMachine = 2 << 30
	allowed := cmp.Or(memory.TotalMemory(), unknownMachine)
	if container, err := memlimit.FromCgroup(); err == nil {
		allowed = min(allowed, container)
	}
	return allowed / 2
}
