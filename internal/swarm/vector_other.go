//go:build !amd64 || purego

package swarm

// Available reports whether this CPU runs the kernel.
func Available() bool { return false }

func advance(_, _, _ *uint64, _ int, _ *uint8, _, _ *uint64) (kept, waits, reached int) {
	panic("swarm: not available")
}
