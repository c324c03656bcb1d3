package store

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestAMappedFileKeepsItsBytesWhateverIsWrittenToIt(t *testing.T) {
	path, sound := filepath.Join(t.TempDir(), "table"), bytes.Repeat([]byte("sound"), hugePage/2)
	if err := os.WriteFile(path, sound, 0o600); err != nil {
		t.Fatal(err)
	}
	m := leaseAndMap(path)
	if m == nil {
		t.Skip("the file system grants no lease")
	}
	defer m.unmap()
	time.AfterFunc(50*time.Millisecond, m.detach)
	if err := os.WriteFile(path, []byte("short and damaged"), 0o600); err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(m.memory, sound) {
		t.Error("the mapping changed with its file")
	}
}

func TestOnlyASoundTableIsMapped(t *testing.T) {
	cache, payload := Cache(t.TempDir()), bytes.Repeat([]byte("12345678"), smallestMapped/8)
	table := &Table{File: "table", Header: []byte("a header"), Bytes: smallestMapped}
	if err := cache.write(table, payload); err != nil {
		t.Fatal(err)
	}
	arena := cache.mapped(table, 2)
	if arena == nil {
		t.Skip("the file system grants no lease, or no huge pages")
	}
	if !bytes.Equal(arena.Bytes, payload) {
		t.Error("the mapping is not the payload")
	}
	arena.Release()

	sound, err := os.ReadFile(cache.path(table.File))
	if err != nil {
		t.Fatal(err)
	}
	flipped := bytes.Clone(sound)
	flipped[len(flipped)-1] ^= 1
	for _, damaged := range [][]byte{flipped, sound[:len(sound)-8]} {
		if err := os.WriteFile(cache.path(table.File), damaged, 0o600); err != nil || cache.mapped(table, 2) != nil {
			t.Errorf("a damaged file of %d bytes was mapped, or not written: %v", len(damaged), err)
		}
	}
}
