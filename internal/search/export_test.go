package search

import "testing"

// LosePatience has every task handed back at its kernel's first poll, until the test ends.
func LosePatience(t *testing.T) {
	tracer, plain := tracerPatience, plainPatience
	tracerPatience, plainPatience = patience{}, patience{}
	t.Cleanup(func() { tracerPatience, plainPatience = tracer, plain })
}
