package colouring

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/puzzle"
	"example.com/fastsolve/internal/store"
)

// storedName is a table that was written when format 1 was fixed. It has a wild blank, identical
// tiles and more than one group.
const storedName = "2x4-multi-aabxcxxx-2.1.2.2.v1.colouring"

func storedBytes(t testing.TB) []byte {
	if binary.NativeEndian.Uint16([]byte{1, 0}) != 1 {
		t.Skip("the stored table is little-endian")
	}
	stored, err := os.ReadFile(filepath.Join("testdata", storedName))
	if err != nil {
		t.Fatal(err)
	}
	return stored
}

// loadStored loads the stored table's colouring from a cache whose file has some content, as a new
// process would. It returns the table's words, whether it was built, and the file afterwards.
func loadStored(t testing.TB, content []byte) (words []uint64, built bool, file []byte) {
	path := filepath.Join(t.TempDir(), storedName)
	if err := os.WriteFile(path, content, 0o666); err != nil {
		t.Fatal(err)
	}
	l := newLibrary(t, filepath.Dir(path))
	l.Store.Note = func(string) { built = true }
	c, _ := parseFileName(storedName)
	table := l.newTable(c)
	l.giveFile(table)
	if err := l.Store.Keep(t.Context(), &store.Set{Tables: []*store.Table{&table.Table}}); err != nil {
		t.Fatal(err)
	}
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return slices.Clone(table.words), built, file
}

func TestStoredTable(t *testing.T) {
	stored := storedBytes(t)
	read, built, _ := loadStored(t, stored)
	if built {
		t.Error("the stored table was not used")
	}
	if fresh, _, file := loadStored(t, nil); !slices.Equal(fresh, read) || !bytes.Equal(file, stored) {
		t.Error("a new table differs from the stored one: raise the format's version")
	}

	l := newLibrary(t, "testdata")
	listed, err := l.Store.Cache.List(l)
	if err != nil || len(listed) != 1 || listed[0].Description != "2x4\t4 colours, multi" {
		t.Fatalf("the cache lists %v, %v", listed, err)
	}
	if err := l.Store.Verify(listed[0]); err != nil {
		t.Error(err)
	}
}

// FuzzTableFile requires that any content gives the right table, and leaves the right file.
func FuzzTableFile(f *testing.F) {
	stored := storedBytes(f)
	want, _, _ := loadStored(f, stored)
	f.Add(stored)
	f.Add(stored[:len(stored)-1])
	for _, at := range []int{0, len(fileMagic), len(fileMagic) + 16, len(stored) - 1} {
		damaged := bytes.Clone(stored)
		damaged[at] ^= 1
		f.Add(damaged)
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		words, built, file := loadStored(t, content)
		if !slices.Equal(words, want) || !bytes.Equal(file, stored) || built == bytes.Equal(content, stored) {
			t.Errorf("built: %v; the table or its file is wrong", built)
		}
	})
}

// FuzzFileName requires that a name is either foreign, or that of a table that can be built.
func FuzzFileName(f *testing.F) {
	for _, name := range []string{
		storedName, "3x3-single-_aabbbccc-2.3.3.v1.colouring", "3x2-000003e-0.v1.table", "2x2-multi-_aa_-2.v1.colouring",
		"2x2-multi-_abb-1.0.2.v1.colouring", "2x2-multi-xxxx-3.v2.colouring", "2x2-multi-_aaa-259.v1.colouring", "---",
	} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		c, own := parseFileName(name)
		if !own || c.arrangements() > 1<<16 {
			return
		}
		census, err := c.build(t.Context(), make([]uint64, c.tableWords()), make([]uint64, c.scratchWords()), 1)
		if err != nil || len(census) == 0 {
			t.Errorf("%s has the census %v, %v", name, census, err)
		}
	})
}

func TestOwnsOnlyItsFiles(t *testing.T) {
	l := newLibrary(t, "")
	for _, h := range l.Goal(lastGoal(t, bitboard.Square(4)), puzzle.Multi).Tiers()[1:] {
		if c, own := parseFileName(h.Tables[0].File); !own || c != h.views[0].colouring {
			t.Errorf("%s is not read back", h.Tables[0].File)
		}
	}
	for _, name := range []string{storedName + ".bak", "my-own-old-notes.colouring", "2x4-multi-aabxcxxx-2.1.2.3.v1.colouring", "2x4-multi-aaaxcxxx-2.1.2.2.v1.colouring"} {
		if _, own := l.Describe(name); own {
			t.Errorf("%s is taken for a table", name)
		}
	}
}
