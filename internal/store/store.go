// Package store keeps tables of every kind: in memory under one cap, and on disk in one cache. A
// kind of table says what it holds and how it is built; the store decides when, and only once.
package store

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"
)

// The reasons for which tables cannot be had.
var (
	ErrMemory = errors.New("not enough memory")
	ErrClosed = errors.New("the solver is closed")
)

// Table is one block of memory that takes work to fill. Several sets may share it.
type Table struct {
	// File is its name in the cache, or empty if it is quicker to build than to read.
	File string
	// Header begins the file. It names the format's version and all that the table holds, its size
	// included, so that a reader only has to compare headers.
	Header []byte
	// Detail tells it from others of its set in a note, as in "7 tiles".
	Detail string

	Bytes     uint64
	Scratch   uint64        // the bytes that Build takes besides
	BuildTime time.Duration // of one core, roughly

	// Payload returns the table's Bytes bytes, usually from an Arena. It may be called again after a
	// failure. A table without a File needs none.
	Payload func() ([]byte, error)
	// Adopt, if set, may be called in place of Payload and Build, with a payload that is sound and
	// cannot be written. The Header's length must then be a multiple of eight.
	Adopt func(payload *Arena)
	// Build fills the payload, which may hold the remains of a damaged file.
	Build func(ctx context.Context, workers int) error
	// Older, if set, is the same table in an earlier format, which saves building it.
	Older *Older

	fetching sync.Mutex
	ready    atomic.Bool
	looked   sync.Once
	cached   bool
}

// Older is a table in an earlier format, of which only File, Header and Bytes are set. Its file is
// left as it is, for the programs that still read it.
type Older struct {
	Table
	Time time.Duration // that Convert takes one core, roughly
	// Convert fills the newer table's payload from this one's.
	Convert func(payload *Arena, workers int)
}

// Ready reports whether the table is in memory.
func (t *Table) Ready() bool { return t.ready.Load() }

// Set is the tables that one heuristic needs, in the order in which they are to be loaded.
type Set struct {
	Name   string // as in "4x4 7-8 tables"
	Tables []*Table

	ready   atomic.Bool
	noted   atomic.Bool // the user knows that it cannot be had
	loading *attempt    // the last one, or nil
}

// attempt is one loading of a set, on a goroutine of its own.
type attempt struct {
	done chan struct{}
	err  error
}

// Ready reports whether all its tables are in memory.
func (s *Set) Ready() bool { return s.ready.Load() }

// Config describes a store.
type Config struct {
	Cache   Cache
	Memory  uint64 // the cap in bytes; 0 is half of what the machine or container allows
	Workers int    // for loading and building
	Note    func(string)
}

// Store is safe for concurrent use.
type Store struct {
	Config
	// life ends at Close. Builds run under it and not under the request that began them, or
	// requests with short deadlines would begin the same build for ever.
	life  context.Context
	end   context.CancelFunc
	users sync.WaitGroup

	mutex  sync.Mutex
	used   uint64 // by tables that are ready or being fetched
	arenas []*Arena
}

// New makes an empty store, and touches no disk.
func New(config Config) *Store {
	s := &Store{Config: config}
	s.life, s.end = context.WithCancel(context.Background())
	return s
}

// Use keeps all tables in memory until release is called. The context that it returns also ends,
// with the cause ErrClosed, when Close is called.
func (s *Store) Use(ctx context.Context) (_ context.Context, release func(), err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.life.Err() != nil {
		return nil, nil, ErrClosed
	}
	s.users.Add(1)
	ctx, cancel := context.WithCancelCause(ctx)
	forget := context.AfterFunc(s.life, func() { cancel(ErrClosed) })
	return ctx, func() { forget(); cancel(nil); s.users.Done() }, nil
}

// Close stops all builds and users, waits for them, and frees the tables.
func (s *Store) Close() {
	s.mutex.Lock()
	s.end()
	s.mutex.Unlock()
	s.users.Wait()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, arena := range s.arenas {
		arena.Release()
	}
	s.arenas = nil
}

// Err returns ErrClosed once Close has been called, and otherwise nil.
func (s *Store) Err() error {
	if s.life.Err() != nil {
		return ErrClosed
	}
	return nil
}

// NewArena returns memory that lasts until Close. The cap counts tables and not arenas, since the
// untouched part of an arena takes no memory.
func (s *Store) NewArena(bytes uint64) (*Arena, error) {
	arena, err := NewArena(bytes)
	if err != nil {
		return nil, err
	}
	return s.keep(arena), nil
}

func (s *Store) keep(arena *Arena) *Arena {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.arenas = append(s.arenas, arena)
	return arena
}

// Load makes a set ready, from the cache where it can. If the context ends first, only the waiting
// ends.
func (s *Store) Load(ctx context.Context, set *Set) error {
	if set.Ready() {
		return nil
	}
	attempt, err := s.begin(set)
	if err != nil {
		return err
	}
	select {
	case <-attempt.done:
		return attempt.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// begin returns the attempt to load a set. One that failed is not repeated: it would fail again,
// and as slowly.
func (s *Store) begin(set *Set) (*attempt, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.life.Err() != nil {
		return nil, ErrClosed
	}
	if set.loading != nil {
		return set.loading, nil
	}
	if price := s.price(set); !price.Fits {
		return nil, s.shortage(set, price.bytes)
	}
	a := &attempt{done: make(chan struct{})}
	set.loading = a
	s.users.Go(func() {
		defer close(a.done)
		if a.err = s.fetchAll(set); s.life.Err() != nil {
			a.err = ErrClosed
		}
		set.ready.Store(a.err == nil)
	})
	return a, nil
}

// Keep is Load for a user who asked for files: it fails if the cache cannot hold the tables.
func (s *Store) Keep(ctx context.Context, set *Set) error {
	if err := s.Load(ctx, set); err != nil {
		return err
	}
	for _, t := range set.Tables {
		if t.File != "" && !s.Cache.has(t.File) {
			return fmt.Errorf("the tables could not be stored in %s", s.Cache)
		}
	}
	return nil
}
