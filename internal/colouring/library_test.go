package colouring

import (
	"runtime"
	"testing"
	"time"
	"weak"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/boardtest"
	"example.com/fastsolve/internal/puzzle"
	"example.com/fastsolve/internal/store"
)

func TestOldGoalsAreFreedWithTheirTablesAndTheirPartOfTheCap(t *testing.T) {
	rng, l := boardtest.Rand(5), newLibrary(t, "")
	l.Store.Memory = 1 << 20
	newCase := func(side, colours, wild int) *puzzle.Case {
		tiles, target := randomGoal(rng, bitboard.Square(side), colours, wild)
		return caseOf(t, tiles, target)
	}
	regular := newCase(3, 3, 4)
	kept := loaded(t, l, l.Goal(regular, puzzle.Single).Exact())
	dropped := weak.Make(loaded(t, l, l.Goal(newCase(3, 4, 2), puzzle.Single).Exact()).views[0].table)
	rest := &store.Set{Tables: []*store.Table{{Bytes: l.Store.Memory - kept.Tables[0].Bytes}}}
	if l.Store.Check(rest) == nil {
		t.Fatal("the cap does not count the second table")
	}

	for range 3 * generationGoals {
		l.Goal(newCase(4, 5, 6), puzzle.Single).Exact()
		if l.Goal(regular, puzzle.Single).Exact() != kept {
			t.Fatal("a goal that is in use was forgotten")
		}
	}
	if goals := len(l.recent) + len(l.older); goals > 2*generationGoals {
		t.Errorf("%d goals are remembered", goals)
	}
	// Cleanups run some time after a collection.
	for patience := 1000; dropped.Value() != nil || l.Store.Check(rest) != nil; patience-- {
		if runtime.GC(); patience == 0 {
			t.Fatalf("freed: %t; the cap: %v", dropped.Value() == nil, l.Store.Check(rest))
		}
		time.Sleep(time.Millisecond)
	}
	if rest.Tables[0].Bytes++; l.Store.Check(rest) == nil {
		t.Error("the cap no longer counts the table in use")
	}
	runtime.KeepAlive(l)
}

func TestBuiltBytesEndAGeneration(t *testing.T) {
	l := newLibrary(t, "")
	first := l.Goal(lastGoal(t, bitboard.Square(3)), puzzle.Single)
	l.built = generationBytes - first.Exact().Tables[0].Bytes
	loaded(t, l, l.Goal(lastGoal(t, bitboard.Square(3)), puzzle.Multi).Exact())
	if l.Goal(lastGoal(t, bitboard.Square(4)), puzzle.Multi); l.older[first.fine] != first || len(l.recent) != 1 {
		t.Errorf("%d goals are recent, and %d older", len(l.recent), len(l.older))
	}
}
