package search

import (
	"context"

	"example.com/fastsolve/internal/bitboard"
)

// Want is what a search must tell of a shortest solution.
type Want uint8

// The wants, from the cheapest.
const (
	Length Want = iota
	AnyMoves
	FirstMoves // in move order
)

// Finisher is a Walker whose kernel can search for moves.
type Finisher interface {
	// Finish returns the path from the root to a goal that lies left moves below the walker, where
	// none lies nearer. It returns nil if its meter halts it.
	Finish(want Want, left int) []bitboard.Move
}

// finish extends a path, below which a solution of the given length lies, to the solution that is
// wanted. Its nodes are not counted. The result is short if the context ends.
func finish(ctx context.Context, tree Tree, path []bitboard.Move, length int, want Want) []bitboard.Move {
	walker := tree.Open()
	defer walker.Close()
	meter := walker.Gauge()
	meter.Watch(func() bool { return ctx.Err() != nil })
	for _, move := range path {
		walker.Push(move)
	}
	if finisher, ok := walker.(Finisher); ok {
		return finisher.Finish(want, length-len(path))
	}
	// Any other kernel is asked about each child in turn, until it traces the rest.
	for len(path) < length {
		path = append(path, firstStep(walker, tree.Order, length-len(path)))
		if meter.Halted {
			return nil
		}
		path = traced(walker, path)
	}
	return path
}

func firstStep(walker Walker, order []bitboard.Move, left int) bitboard.Move {
	for _, move := range order {
		if walker.Push(move) {
			if reaches(walker, left-1) {
				return move
			}
			walker.Pop()
		}
	}
	panic("search: a kernel found a solution that none of the children has")
}
