package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/dustin/go-humanize"
)

// Price is what it takes to make a set ready.
type Price struct {
	Work   time.Duration // of one core, roughly
	Builds bool          // some table's file is not in the cache
	Fits   bool          // under the memory cap
	bytes  uint64        // at the peak
}

// readPicoseconds is what one core takes to read and check a byte of a table, as measured: a
// little more than if the file can be mapped, and half of what a copy takes.
const readPicoseconds = 200

// Price estimates what Load would take now.
func (s *Store) Price(set *Set) Price {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.price(set)
}

func (s *Store) price(set *Set) (price Price) {
	var scratch uint64
	for _, t := range set.Tables {
		if t.Ready() {
			continue
		}
		if price.bytes += t.Bytes; s.inCache(t) {
			price.Work += time.Duration(readPicoseconds * t.Bytes / 1000)
		} else if t.Older != nil && s.inCache(&t.Older.Table) {
			price.Work, scratch = price.Work+t.Older.Time, max(scratch, t.Older.Bytes)
		} else {
			price.Work += t.BuildTime
			price.Builds, scratch = price.Builds || t.File != "", max(scratch, t.Scratch)
		}
	}
	price.bytes += scratch
	// A set that is being loaded has been found to fit, and part of it is counted as used.
	price.Fits = set.loading != nil || s.fits(price.bytes)
	return price
}

// inCache looks at the disk only once, since prices are asked for often.
func (s *Store) inCache(t *Table) bool {
	t.looked.Do(func() { t.cached = s.Cache.has(t.File) })
	return t.cached
}

// Check returns the error with which Load would refuse a set for want of memory, or nil.
func (s *Store) Check(set *Set) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if price := s.price(set); !price.Fits {
		return s.shortage(set, price.bytes)
	}
	return nil
}

func (s *Store) fits(bytes uint64) bool {
	if s.Memory == 0 {
		s.Memory = DefaultMemory() // only now, since it reads files and most runs need no table
	}
	return bytes <= s.Memory && s.used <= s.Memory-bytes
}

func (s *Store) shortage(set *Set, bytes uint64) error {
	return fmt.Errorf("%w: the %s need %s, and the cap is %s",
		ErrMemory, set.Name, humanize.IBytes(s.used+bytes), humanize.IBytes(s.Memory))
}

// Buy reports whether a set is ready, after loading it if that costs no more than it is worth.
// Tables only save time, so a set that cannot be had costs just one note.
//
// If loading would outlast the context's deadline, it is begun for later requests, and this one is
// left to do without.
func (s *Store) Buy(ctx context.Context, set *Set, worth time.Duration) bool {
	if set.Ready() {
		return true
	}
	price := s.Price(set)
	if price.Work > worth {
		return false
	}
	var err error
	if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) < price.Work/time.Duration(s.Workers) {
		_, err = s.begin(set)
	} else {
		err = s.Load(ctx, set)
	}
	if err != nil && ctx.Err() == nil && !errors.Is(err, ErrClosed) && !set.noted.Swap(true) {
		s.Note(fmt.Sprintf("%v; going on without those not yet loaded", err))
	}
	return set.Ready()
}
