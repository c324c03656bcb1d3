//go:build !linux

package store

func allocate(size int) ([]byte, error) { return make([]byte, size), nil }

func free([]byte) {}
