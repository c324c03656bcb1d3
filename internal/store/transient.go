package store

import (
	"runtime"
	"weak"
)

// CountWhileReachable has the cap count a table only until the garbage collector frees it. That is
// for a table on Go's heap that its owner may drop, and is called once it has been built.
func (s *Store) CountWhileReachable(t *Table) {
	// The store leads to the table through its Note, so a strong pointer would keep both for ever.
	owner := weak.Make(s)
	runtime.AddCleanup(t, func(bytes uint64) {
		if s := owner.Value(); s != nil {
			s.unreserve(bytes)
		}
	}, t.Bytes)
}
