package fastsolve

import (
	"context"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/engine"
)

// Census counts the boards of one size at each distance from the solver's goal, in its metric:
// element d is the number whose shortest solution has d moves. Boards that differ only in tiles that
// the goal does not tell apart count as one. A census that would exceed Options.Memory fails at once.
func (s *Solver) Census(ctx context.Context, width, height int) ([]uint64, error) {
	shape, err := bitboard.NewShape(width, height)
	if err != nil {
		return nil, &InputError{Cause: err.Error()}
	}
	goal, err := s.settings.goal.Met(shape)
	if err != nil {
		return nil, &InputError{Cause: err.Error()}
	}
	return engine.Of(s).Census(ctx, &goal)
}

// ToboCensus counts the Tobo grids that need each number of turns.
func ToboCensus() (census []uint64) {
	for rank := range bitboard.Grids {
		turns := int(kernels.ToboDistances.At(rank))
		for len(census) <= turns {
			census = append(census, 0)
		}
		census[turns]++
	}
	return census
}
