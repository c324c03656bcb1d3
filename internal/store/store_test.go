package store_test

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"example.com/fastsolve/internal/store"
)

// gatedSet has one table, whose build waits to be given its result.
type gatedSet struct {
	store.Set
	builds atomic.Int32
	result chan error
}

func newGatedSet(bytes uint64) *gatedSet {
	g := &gatedSet{result: make(chan error, 1)}
	g.Name, g.Tables = "gated tables", []*store.Table{{Bytes: bytes, BuildTime: time.Hour, Build: func(ctx context.Context, _ int) error {
		g.builds.Add(1)
		select {
		case err := <-g.result:
			return err
		case <-ctx.Done():
			return ctx.Err()
		}
	}}}
	return g
}

func newStore(t *testing.T, notes *[]string) *store.Store {
	s := store.New(store.Config{Memory: 100, Workers: 1, Note: func(note string) { *notes = append(*notes, note) }})
	t.Cleanup(s.Close)
	return s
}

func TestABuildOutlivesTheRequestsThatWaitedForIt(t *testing.T) {
	s, set := newStore(t, nil), newGatedSet(60)
	for range 3 {
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		if err := s.Load(ctx, &set.Set); !errors.Is(err, context.DeadlineExceeded) {
			t.Fatalf("Load gives %v", err)
		}
	}
	set.result <- nil
	if err := s.Load(t.Context(), &set.Set); err != nil || !set.Ready() || set.builds.Load() != 1 {
		t.Errorf("Load gives %v after %d builds", err, set.builds.Load())
	}
}

func TestARequestDoesNotWaitForABuildThatWouldOutlastIt(t *testing.T) {
	s, set := newStore(t, nil), newGatedSet(60)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	if s.Buy(ctx, &set.Set, time.Minute) || s.Buy(ctx, &set.Set, 2*time.Hour) || ctx.Err() != nil {
		t.Fatal("Buy waited, or reports tables that are not built")
	}
	for set.result <- nil; !set.Ready() && ctx.Err() == nil; {
		time.Sleep(time.Millisecond)
	}
	if !s.Buy(ctx, &set.Set, 0) {
		t.Error("the build was not begun for later requests")
	}
}

func TestAFailedBuildIsNotedOnceWithItsCauseAndNotRepeated(t *testing.T) {
	var notes []string
	s, set := newStore(t, &notes), newGatedSet(60)
	set.result <- errors.New("the system says no")
	for range 3 {
		if s.Buy(t.Context(), &set.Set, 2*time.Hour) {
			t.Fatal("Buy reports success")
		}
	}
	if set.builds.Load() != 1 || len(notes) != 1 || !strings.Contains(notes[0], "the system says no") {
		t.Errorf("%d builds, and the notes %q", set.builds.Load(), notes)
	}
	if !s.Price(&newGatedSet(100).Set).Fits {
		t.Error("the failed table still counts against the cap")
	}
}

func TestTheCapCountsEverySet(t *testing.T) {
	s, first, second := newStore(t, nil), newGatedSet(60), newGatedSet(60)
	first.result <- nil
	if err := s.Load(t.Context(), &first.Set); err != nil {
		t.Fatal(err)
	}
	if err := s.Load(t.Context(), &second.Set); !errors.Is(err, store.ErrMemory) || second.builds.Load() != 0 {
		t.Errorf("Load gives %v after %d builds", err, second.builds.Load())
	}
}

func TestCloseStopsABuildAndFreesTheArenas(t *testing.T) {
	s, set, loading := newStore(t, nil), newGatedSet(60), make(chan error)
	arena, err := s.NewArena(1 << 20)
	if err != nil {
		t.Fatal(err)
	}
	go func() { loading <- s.Load(t.Context(), &set.Set) }()
	for set.builds.Load() == 0 {
		time.Sleep(time.Millisecond)
	}
	s.Close()
	if err := <-loading; !errors.Is(err, store.ErrClosed) || set.Ready() || arena.Bytes != nil {
		t.Errorf("Load gives %v, and the arena has %d bytes", err, len(arena.Bytes))
	}
}
