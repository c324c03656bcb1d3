// Package pattern holds the additive pattern databases: their partitions, how they are built, and
// the kernels that search with them.
package pattern

import (
	"context"
	"fmt"
	"sync"
	"time"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/parallel"
	"example.com/fastsolve/internal/store"
)

// Library hands out heuristics, whose tables a store then loads. It is safe for concurrent use.
type Library struct {
	store *store.Store

	mutex      sync.Mutex
	shelves    map[bitboard.Shape][]*shelf
	heuristics map[goal][]*Heuristic
}

// NewLibrary returns a library whose tables are kept in the given store.
func NewLibrary(tables *store.Store) *Library {
	return &Library{store: tables, shelves: map[bitboard.Shape][]*shelf{}, heuristics: map[goal][]*Heuristic{}}
}

type goal struct {
	shape bitboard.Shape
	home  bitboard.Cell
}

// Heuristics returns the tiers for a shape and a home of the blank, weakest first. There are none
// above MaxCells.
func (l *Library) Heuristics(shape bitboard.Shape, home bitboard.Cell) []*Heuristic {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	heuristics, known := l.heuristics[goal{shape, home}]
	if !known {
		for _, s := range l.shelvesOf(upright(shape)) {
			heuristics = append(heuristics, s.heuristic(shape, home))
		}
		l.heuristics[goal{shape, home}] = heuristics
	}
	return heuristics
}

// Knows reports whether Heuristics has done its planning for a shape.
func (l *Library) Knows(shape bitboard.Shape) bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.shelves[upright(shape)] != nil
}

func (l *Library) shelvesOf(shape bitboard.Shape) []*shelf {
	if l.shelves[shape] == nil {
		for _, diagram := range partitions(shape) {
			l.shelves[shape] = append(l.shelves[shape], newShelf(shape, diagram).keptIn(l.store))
		}
	}
	return l.shelves[shape]
}

// Sets returns all the tables of a shape, for every target.
func (l *Library) Sets(shape bitboard.Shape) (sets []*store.Set) {
	for home := range bitboard.Cell(shape.Cells()) {
		for _, h := range l.Heuristics(shape, home) {
			sets = append(sets, &h.Set)
		}
	}
	return sets
}

// Picoseconds of one core for a byte, as measured.
const (
	indexCost = 400
	buildCost = 45_000
)

// keptIn describes a shelf's index and tables to a store.
func (s *shelf) keptIn(tables *store.Store) *shelf {
	s.index = &store.Table{Bytes: s.overhead, BuildTime: time.Duration(indexCost * s.overhead / 1000),
		Build: func(_ context.Context, workers int) error { return s.open(tables, workers) }}
	for _, t := range s.tables {
		t.stored = &store.Table{
			File: t.name(), Header: t.header(t.bytes()), Detail: fmt.Sprint(t.geometry.tiles, " tiles"),
			Bytes: t.bytes(), Scratch: t.buildBytes(), BuildTime: time.Duration(buildCost * t.bytes() / 1000),
			Payload: func() ([]byte, error) { return s.payload(t), nil },
			Build:   func(ctx context.Context, workers int) error { return s.build(ctx, t, workers) },
		}
	}
	return s
}

// open allocates a shelf's arena and fills all but its tables.
func (s *shelf) open(tables *store.Store, workers int) (err error) {
	if s.Arena, err = tables.NewArena(4 * s.size); err != nil {
		return err
	}
	s.fillLowRanks()
	parallel.For(workers, len(s.geometries), func(_, tiles int) bool {
		if tiles == 0 {
			s.fillCycles()
		} else if s.geometries[tiles] != nil {
			s.fill(s.geometries[tiles])
		}
		return true
	})
	return nil
}
