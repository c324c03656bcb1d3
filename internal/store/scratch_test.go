package store_test

import (
	"errors"
	"testing"

	"example.com/fastsolve/internal/store"
)

func TestScratchCountsAgainstTheCapOnlyDuringItsBuild(t *testing.T) {
	s := newStore(t, nil)
	load := func(bytes, scratch uint64) error {
		set := newGatedSet(bytes)
		set.Tables[0].Scratch = scratch
		set.result <- nil
		return s.Load(t.Context(), &set.Set)
	}
	if err := load(30, 71); !errors.Is(err, store.ErrMemory) {
		t.Errorf("a build above the cap gives %v", err)
	}
	if err := errors.Join(load(30, 70), load(70, 0)); err != nil {
		t.Errorf("tables that just fit give %v", err)
	}
}
