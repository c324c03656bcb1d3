package search

import (
	"slices"

	"example.com/fastsolve/internal/bitboard"
)

// Tracer is a Walker whose kernel goes strictly in move order, and can say where it stopped. A
// solution then needs no second search, and a long task is cut up without losing any of its work.
type Tracer interface {
	// AppendTrace appends the moves from the walker to the node at which Search last returned true:
	// the goal, or a halted node, which is counted and none of whose children is.
	AppendTrace(path []bitboard.Move) []bitboard.Move
}

// Trace implements Tracer for the recursive kernels that embed it. They note each move as they
// unwind, which costs nothing while they search.
type Trace struct{ reversed []bitboard.Move }

// ClearTrace begins a search.
func (t *Trace) ClearTrace() { t.reversed = t.reversed[:0] }

// Via notes the move by which a kernel came to the node that it is leaving. It returns true, for
// the kernel to pass on.
//
//go:noinline
func (t *Trace) Via(move bitboard.Move) bool {
	t.reversed = append(t.reversed, move)
	return true
}

// AppendTrace implements Tracer.
func (t *Trace) AppendTrace(path []bitboard.Move) []bitboard.Move {
	traced := append(path, t.reversed...)
	slices.Reverse(traced[len(path):])
	return traced
}

// traced extends the path of a walker for which reaches was true, as far as its kernel can tell.
func traced(walker Walker, path []bitboard.Move) []bitboard.Move {
	if tracer, ok := walker.(Tracer); ok && walker.Estimate() > 0 {
		return tracer.AppendTrace(slices.Clip(path))
	}
	return path
}
