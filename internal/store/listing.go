package store

import (
	"os"
	"slices"
)

// Family is one kind of table, as the commands that manage the cache see it.
type Family interface {
	// Describe tells the family's files from all others, by name alone. The description is two
	// fields of a listing, as in "4x4\t7 tiles".
	Describe(file string) (description string, own bool)
	// TableIn returns the table that one of its files should hold.
	TableIn(path string) (*Table, error)
}

// Listing is a table in the cache.
type Listing struct {
	Path        string
	Description string
	Bytes       int64

	family Family
}

// List returns the cached tables of some families, by name.
func (c Cache) List(families ...Family) (tables []Listing, err error) {
	err = c.each(func(file string) error {
		for _, family := range families {
			if description, own := family.Describe(file); own {
				info, err := os.Stat(c.path(file))
				if err == nil {
					tables = append(tables, Listing{c.path(file), description, info.Size(), family})
				}
				return err
			}
		}
		return nil
	})
	return tables, err
}

// Clean removes the tables of some families with their leftovers, and nothing else.
func (c Cache) Clean(families ...Family) error {
	return c.remove(func(file string) bool {
		return slices.ContainsFunc(families, func(family Family) bool {
			_, own := family.Describe(tableOf(file))
			return own
		})
	})
}

// Verify reads a cached table whole, and checks it as a search would.
func (s *Store) Verify(listing Listing) error {
	t, err := listing.family.TableIn(listing.Path)
	if err != nil {
		return err
	}
	arena, err := NewArena(t.Bytes)
	if err != nil {
		return err
	}
	defer arena.Release()
	return s.Cache.read(t, arena.Bytes[:t.Bytes], s.Workers)
}
