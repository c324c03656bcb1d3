package store

import (
	"bytes"
	"errors"
	"slices"
	"testing"
)

func TestBlocksThatChangePlacesWithTheirChecksumsAreDamage(t *testing.T) {
	head, first, second := []byte("header"), bytes.Repeat([]byte{1}, blockBytes), bytes.Repeat([]byte{2}, blockBytes)
	var file bytes.Buffer
	if err := encode(&file, head, slices.Concat(first, second)); err != nil {
		t.Fatal(err)
	}
	read := func(file []byte) error {
		return decode(bytes.NewReader(file), int64(len(file)), head, make([]byte, 2*blockBytes), 1)
	}
	if err := read(file.Bytes()); err != nil {
		t.Fatal(err)
	}
	sums := file.Bytes()[len(head):]
	if err := read(slices.Concat(head, sums[8:16], sums[:8], second, first)); !errors.Is(err, errDamaged) {
		t.Errorf("got %v, want damage", err)
	}
}
