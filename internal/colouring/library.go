package colouring

import (
	"maps"
	"sync"
	"sync/atomic"
	"weak"

	"example.com/fastsolve/internal/puzzle"
	"example.com/fastsolve/internal/store"
)

// Library hands out goals, and lets them share tables. It is safe for concurrent use once Store is set.
//
// A server may see a new goal in every request, so the library remembers only two generations of
// them. A goal that is asked for moves to the recent one. When that is full, the older one is
// dropped, and the garbage collector frees each table that no goal or search is left to use.
type Library struct {
	Store *store.Store

	mutex         sync.Mutex
	recent, older map[colouring]*Goal
	built         uint64 // bytes of tables without a file, during the recent generation
	tables        map[colouring]weak.Pointer[table]
	stored        []*table // those with memory of the store's, which lasts until it is closed
	// small spares ordinary small boards the lock: by metric, width, height and the blank's home.
	// Their goals are few, and are never dropped.
	small [2][SmallCells/2 + 1][SmallCells/2 + 1][SmallCells]atomic.Pointer[Goal]
}

// SmallCells is the largest board on which every goal has an exact table of modest size.
const SmallCells = 12

// A generation is full with so many goals, of a few kilobytes each, or so many bytes built.
const (
	generationGoals = 1 << 10
	generationBytes = 16 << 20
)

// Goal returns the goal of a sliding case.
func (l *Library) Goal(c *puzzle.Case, metric puzzle.Metric) *Goal {
	if c.Colours != nil || c.Board.Cells() > SmallCells {
		return l.goal(goalOf(c, metric))
	}
	known := &l.small[metric][c.Board.Width][c.Board.Height][c.Board.BlankHome()]
	if known.Load() == nil {
		known.CompareAndSwap(nil, l.goal(goalOf(c, metric)))
	}
	return known.Load()
}

func (l *Library) goal(fine colouring) *Goal {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if g := l.recent[fine]; g != nil {
		return g
	}
	g := l.older[fine]
	if g == nil {
		g = &Goal{fine: fine}
		g.Exact = sync.OnceValue(func() *Heuristic { return l.planExact(&g.fine) })
		g.Tiers = sync.OnceValue(func() []*Heuristic { return l.planTiers(&g.fine, g.Exact()) })
	}
	if l.recent == nil || len(l.recent) >= generationGoals || l.built >= generationBytes {
		l.recent, l.older, l.built = map[colouring]*Goal{}, l.recent, 0
		maps.DeleteFunc(l.tables, func(_ colouring, t weak.Pointer[table]) bool { return t.Value() == nil })
	}
	l.recent[fine] = g
	return g
}

// table returns the one table of a colouring.
func (l *Library) table(c colouring) *table {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	t := l.tables[c].Value()
	if t == nil {
		if l.tables == nil {
			l.tables = map[colouring]weak.Pointer[table]{}
		}
		t = l.newTable(c)
		l.tables[c] = weak.Make(t)
	}
	return t
}

// adopt notes that a table has been given its memory.
func (l *Library) adopt(t *table) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if t.File != "" {
		l.stored = append(l.stored, t)
		return
	}
	l.built += t.Bytes
	l.Store.CountWhileReachable(&t.Table)
}
