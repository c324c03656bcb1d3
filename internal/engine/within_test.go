package engine

import (
	"testing"
	"time"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/puzzle"
	"example.com/fastsolve/internal/search"
)

func TestWithinEndsWithTheShorterSolutionOfItsTwoSearches(t *testing.T) {
	r := &Run{Engine: &Engine{Config: Config{Within: time.Second}}}
	for _, lengths := range []struct{ beam, exact, want int }{{12, 10, 10}, {10, 12, 10}, {12, 0, 12}} {
		j := &job{answer: &puzzle.Answer{Time: time.Hour}, since: time.Now(), best: make([]bitboard.Move, lengths.beam)}
		j.known = append(j.known, make([]bitboard.Move, lengths.exact)...)
		if status := r.narrowBounds(j, search.Plan{}, nil); status != puzzle.GaveUp || len(j.best) != lengths.want {
			t.Errorf("%+v: %v with %d moves", lengths, status, len(j.best))
		}
	}
}
