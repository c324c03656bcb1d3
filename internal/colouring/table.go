package colouring

import (
	"context"
	"fmt"
	"sync"
	"time"

	"example.com/fastsolve/internal/puzzle"
	"example.com/fastsolve/internal/store"
)

// table holds the distances of a colouring that is no wider than it is high.
type table struct {
	colouring
	store.Table
	entries
	ranking     func() *ranking
	pairRanking func() *pairRanking // for a board that fits one word
}

// briefArrangements is the largest table that is built anew by each process, in a tenth of a second
// at most, and never stored.
const briefArrangements = 1 << 22

// What one core takes to build a table, as measured: so much to plan the rotations, and so much for
// each arrangement. Single slides make more layers, each of which is a pass over the table.
const buildTimeOnce = time.Millisecond

var buildTimeEach = [...]time.Duration{puzzle.Single: 25 * time.Nanosecond, puzzle.Multi: 13 * time.Nanosecond}

// newTable describes a table to the store, and allocates nothing yet.
func (l *Library) newTable(c colouring) *table {
	t := &table{colouring: c, entries: entries{cells: c.Cells()}}
	t.ranking = sync.OnceValue(func() *ranking { return newRanking(&c) })
	t.pairRanking = sync.OnceValue(func() *pairRanking { return newPairRanking(t.ranking()) })
	t.Bytes, t.Scratch = 8*c.tableWords(), 8*c.scratchWords()
	t.BuildTime = buildTimeOnce + time.Duration(c.arrangements())*buildTimeEach[c.metric]
	if c.arrangements() > briefArrangements {
		l.giveFile(t)
		return t
	}
	t.Build = func(ctx context.Context, workers int) error {
		t.words = make([]uint64, c.tableWords())
		if _, err := c.build(ctx, t.words, make([]uint64, c.scratchWords()), workers); err != nil {
			return err
		}
		l.adopt(t)
		return nil
	}
	return t
}

// giveFile gives a table a file, and memory in huge pages.
func (l *Library) giveFile(t *table) {
	t.File, t.Header, t.Detail = t.fileName(), t.header(), fmt.Sprintf("%v-tile metric", t.metric)
	t.Adopt = func(payload *store.Arena) {
		t.words = payload.Longs[:t.tableWords()]
		l.adopt(t)
	}
	t.Payload = sync.OnceValues(func() ([]byte, error) {
		arena, err := l.Store.NewArena(t.Bytes)
		if err != nil {
			return nil, err
		}
		t.words = arena.Longs[:t.tableWords()]
		l.adopt(t)
		return arena.Bytes[:t.Bytes], nil
	})
	t.Build = func(ctx context.Context, workers int) error {
		scratch, err := store.NewArena(t.Scratch)
		if err != nil {
			return err
		}
		defer scratch.Release()
		clear(t.words)
		_, err = t.build(ctx, t.words, scratch.Longs, workers)
		return err
	}
}
