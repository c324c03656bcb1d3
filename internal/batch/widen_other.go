//go:build !linux

package batch

func widen(any) {}
