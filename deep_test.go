package fastsolve

import (
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/fastsolve/internal/boardtest"
)

// Weak partitions make small boards take every turn that a deep search can: layers, races of views,
// the other direction, looking ahead, and the last search from the start.
func TestDeepSearchGivesThePlainSearchsAnswers(t *testing.T) {
	t.Parallel()
	weak := []string{"abcd/abcd/abcd/abcd", "aabb/ccdd/aabb/ccdd", "aabb/aabb/ccdd/ccdd"}
	plain := solverWith(t, Options{Heuristic: "patterns", Partitions: []string{"aabb/aabb/aacb/cccc"}, NoPruning: true})
	first := solverWith(t, Options{Heuristic: "patterns", Partitions: weak, Workers: 3})
	some, err := first.With(Options{Heuristic: "patterns", Partitions: weak, Any: true})
	if err != nil {
		t.Fatal(err)
	}
	rng := rand.New(rand.NewPCG(4, 0))
	for range boardtest.Effort(1, 3, 200) {
		board, _ := RandomBoard(4, 4, rng)
		want, err := plain.Solve(t.Context(), board)
		if err != nil {
			t.Fatal(err)
		}
		got, err := first.Solve(t.Context(), board)
		if err != nil || got.Moves != want.Moves {
			t.Errorf("%v: %q, %v; want %q", board, got.Moves, err, want.Moves)
		}
		got, err = some.Solve(t.Context(), board)
		if end, _ := board.Apply(got.Moves); err != nil || got.Length != want.Length || !strings.HasPrefix(end.String(), "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15") {
			t.Errorf("%v: any solution is %q, %v; want %d moves", board, got.Moves, err, want.Length)
		}
	}
}
