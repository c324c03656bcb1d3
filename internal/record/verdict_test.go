package record_test

import (
	"strings"
	"testing"
)

// Missing Piece has one answer for both, but shares of a tree may be merged into JSON, which has two.
func TestSharesOfATreeTellUnsolvableFromBeyondTheLimit(t *testing.T) {
	const target = "1 2 3\n4 5 6\n7 8 X\nEND\n"
	for start, want := range map[string]string{"2 1 3\n4 5 6\n7 8 X\n": "unsolvable", "1 2 3\n4 5 6\nX 7 8\n": "not_within_limit"} {
		got, _, err := merge(t, true, job{input: "START 3 1\n" + start + target}.bounded(5).shards(t, 2)...)
		if err != nil || !strings.Contains(got, `"status":"`+want+`"`) {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
	}
}
