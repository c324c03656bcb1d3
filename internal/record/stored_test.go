package record_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/fastsolve/internal/puzzle"
	"example.com/fastsolve/internal/record"
	"example.com/fastsolve/internal/search"
	"example.com/fastsolve/internal/slide"
)

// The files in testdata/v1 were written by format version 1, and must never be renewed: users have
// files like them. A new version gets a new folder.
const (
	stored          = "testdata/v1/"
	storedSignature = "DLRU/AA'BB'CC'DD'/14"
)

var storedQuestion = record.Question{
	Format: "boards", Goal: "last", MaxMoves: puzzle.NoLimit, Moves: true, Search: storedSignature,
}

func storedShards(t testing.TB, kind string) []string {
	return []string{read(t, stored+kind+"-0.shard"), read(t, stored+kind+"-1.shard")}
}

// A shard carries its move order, so it merges whatever the generator's knobs are.
func TestStoredShardsMerge(t *testing.T) {
	for _, kind := range []string{"cases", "tree"} {
		expectMerge(t, read(t, stored+"answers"), storedShards(t, kind)...)
	}
}

// If the subtrees were dealt out differently, old and new shares together would leave gaps.
func TestStoredSharesMergeWithNewOnes(t *testing.T) {
	j := manhattanJob(read(t, stored+"input")).bounded(48)
	for index, old := range storedShards(t, "tree") {
		fresh := j.shard(t, index, 2)
		other := storedShards(t, "tree")[1-index]
		if slide.Signature != storedSignature {
			expectRefusal(t, "its search", other, fresh)
			continue
		}
		if !strings.Contains(old, search.Share{Count: 2}.Deal()) {
			expectRefusal(t, "its deal", other, fresh)
			continue
		}
		expectMerge(t, read(t, stored+"answers"), other, fresh)
		if got, want := outcomes.FindAllString(fresh, -1), outcomes.FindAllString(old, -1); !slices.Equal(got, want) {
			t.Errorf("share %d finds %q, and once found %q", index, got, want)
		}
	}
}

var outcomes = regexp.MustCompile(`(?m),(solved|not_within_limit),|,(slides|turns),.*$`)

func TestStoredCheckpointResumes(t *testing.T) {
	j := manhattanJob(read(t, stored+"input")).checkpointed(t)
	write(t, j.stream.Checkpoint, read(t, stored+"checkpoint"))
	digest, _ := record.Digest(strings.NewReader(j.input))
	c := open(t, j.stream.Checkpoint, digest, storedQuestion)
	finished := recallAnswers(c, 1, 4)
	pending, _ := c.RecallSearch(4)
	closeCheckpoint(t, c)
	if finished[1].Length != 37 || finished[2].Kind != puzzle.Tobo || pending.Bound != 48 || len(pending.Done) == 0 {
		t.Fatalf("recalled %+v and %+v", finished, pending)
	}

	if slide.Signature != storedSignature {
		expectUntouched(t, j, "its search")
		return
	}
	hasty := j
	hasty.solver.Timeout = time.Nanosecond
	if got := hasty.run(t); !strings.HasSuffix(got, "gave up: needs at least 48 moves\n") {
		t.Errorf("with no time to search, the stored bound is lost: %q", got)
	}
	if got, want := j.run(t), read(t, stored+"answers"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
