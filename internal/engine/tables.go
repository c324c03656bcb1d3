package engine

import (
	"context"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/store"
)

// Store returns where the engine's tables are kept.
func (e *Engine) Store() *store.Store { return e.tables }

// Families lists the kinds of table that the engine keeps in the cache.
func (e *Engine) Families() []store.Family { return []store.Family{e.patterns} }

// Prepare loads or builds the tables for one target.
func (e *Engine) Prepare(ctx context.Context, target *bitboard.Layout) error {
	if !e.Heuristic.usesTables() {
		return e.tables.Err()
	}
	return e.eachSet(ctx, e.setsFor(target), e.tables.Load)
}

// Build puts into the cache the tables of a target's shape, for every target that they can serve.
func (e *Engine) Build(ctx context.Context, target *bitboard.Layout) error {
	return e.eachSet(ctx, e.patterns.Sets(target.Shape), e.tables.Keep)
}

// setsFor lists the tables that searches towards a target may use.
func (e *Engine) setsFor(target *bitboard.Layout) (sets []*store.Set) {
	for _, h := range e.patterns.Heuristics(target.Shape, target.Blank()) {
		sets = append(sets, &h.Set)
	}
	return sets
}

func (e *Engine) eachSet(ctx context.Context, sets []*store.Set, load func(context.Context, *store.Set) error) error {
	for _, set := range sets {
		if err := load(ctx, set); err != nil {
			return err
		}
	}
	return e.tables.Err()
}
