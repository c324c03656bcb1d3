package main

import "testing"

func TestEachCommandIsSetUpByItsOwnName(t *testing.T) {
	for _, command := range commands {
		if got := commandsFor([]string{"--workers", "1", command.name}); len(got) != 1 || got[0].Name != command.name {
			t.Errorf("%s sets up %v", command.name, got)
		}
	}
	if got := commandsFor([]string{"--json", "huge.in"}); got != nil {
		t.Errorf("answering a file sets up %v", got)
	}
}
