package swarm_test

import (
	"testing"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/boardtest"
	"example.com/fastsolve/internal/slide"
	"example.com/fastsolve/internal/swarm"
)

func TestSwarmAgreesWithTextbook(t *testing.T) {
	if !swarm.Available() {
		t.Skip("needs AVX2")
	}
	rng, s := boardtest.Rand(1), new(swarm.Swarm)
	decided, boards := 0, 0
	for range boardtest.Effort(10, 60, 2000) {
		var limits, lengths []int32
		for count := 1 + rng.IntN(swarm.MaxBoards); len(limits) < count; {
			board := boardtest.Scrambled(rng, bitboard.Square(3+rng.IntN(8)), rng.IntN(24))
			limit := int32(swarm.MaxMoves - rng.IntN(1+rng.IntN(swarm.MaxMoves)))
			if !board.Solved() && int32(board.Manhattan) <= limit {
				moves, _ := boardtest.Textbook(board, slide.Order)
				limits, lengths = append(limits, limit), append(lengths, int32(len(moves)))
				s.Add(&board, limit)
			}
		}
		results, _ := s.Run()
		for i, length := range lengths {
			result := results[i]
			if result.Bound > length || result.Solved && (result.Bound != length || length > limits[i]) {
				t.Fatalf("got %+v for a board of %d moves with a limit of %d", result, length, limits[i])
			}
			if boards++; result.Solved || result.Bound > limits[i] {
				decided++
			}
		}
	}
	if decided < boards*9/10 {
		t.Errorf("only %d of %d boards were decided", decided, boards)
	}
}
