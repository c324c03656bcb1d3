package batch_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"example.com/fastsolve/internal/batch"
)

type lineCutter struct{}

func (lineCutter) Cut(text []byte) int       { return bytes.LastIndexByte(text, '\n') + 1 }
func (lineCutter) CutWindow(text []byte) int { return lineCutter{}.Cut(text) }

// numberer is a pipeline that numbers lines, and stops after the chunk that holds the word stop.
type numberer struct {
	*testing.T
	lines int
	out   strings.Builder
}

type numbererChunk struct {
	*numberer
	text     string
	before   int
	numbered []byte
}

func (c *numbererChunk) Parse(text []byte) {
	if c.text = string(text); !bytes.Equal(text[len(text):][:batch.Padding], make([]byte, batch.Padding)) {
		c.Error("the padding is not zeroed")
	}
	for range len(text) % 5 {
		runtime.Gosched() // lets later chunks overtake
	}
}

func (c *numbererChunk) Number() bool {
	c.before, c.lines = c.lines, c.lines+strings.Count(c.text, "\n")
	return strings.Contains(c.text, "stop")
}

func (c *numbererChunk) Answer() { c.numbered = numbered(c.text, c.before) }

func (c *numbererChunk) Search() error { return nil }

func (c *numbererChunk) Write() error {
	_, err := c.out.Write(c.numbered)
	return err
}

func numbered(text string, before int) (out []byte) {
	for line := range strings.Lines(text) {
		before++
		out = fmt.Append(out, before, " ", line)
	}
	return out
}

func number(t *testing.T, in io.Reader, workers int) (string, error) {
	n := &numberer{T: t}
	err := batch.Run(t.Context(), batch.Pipeline{
		Source: batch.NewSource(in), Cutter: lineCutter{}, ChunkBytes: 3000, Workers: workers,
		NewChunk: func() batch.Chunk { return &numbererChunk{numberer: n} },
	})
	return n.out.String(), err
}

// readers returns a text as a pipe, and as a file that has been read up to it.
func readers(t *testing.T, text string) map[string]io.Reader {
	const earlier = "already read\n"
	file, err := os.Create(filepath.Join(t.TempDir(), "input"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { file.Close() })
	_, writeErr := file.WriteString(earlier + text)
	if _, err := file.Seek(int64(len(earlier)), io.SeekStart); err != nil || writeErr != nil {
		t.Fatal(err, writeErr)
	}
	return map[string]io.Reader{"file": file, "pipe": iotest.DataErrReader(strings.NewReader(text))}
}

func TestChunksFinishInOrder(t *testing.T) {
	var lines strings.Builder
	for i := range 3000 {
		lines.WriteString(strings.Repeat("x", i*i%97+i%500/499*9000) + "\n") // some outgrow a chunk
	}
	for _, text := range []string{"", lines.String(), lines.String() + "unfinished"} {
		for _, workers := range []int{1, 2, 7} {
			for way, in := range readers(t, text) {
				if got, err := number(t, in, workers); err != nil || got != string(numbered(text, 0)) {
					t.Errorf("%d bytes, %s, %d workers: %d bytes, %v", len(text), way, workers, len(got), err)
				}
			}
		}
	}
}

func TestNothingIsWrittenAfterTheLastChunk(t *testing.T) {
	filler := strings.Repeat("line\n", 9000)
	for way, in := range readers(t, filler+"stop\n"+filler+"late\n") {
		if got, err := number(t, in, 7); err != nil || !strings.Contains(got, "9001 stop") || strings.Contains(got, "late") {
			t.Errorf("%s: %d bytes, %v", way, len(got), err)
		}
	}
}

func TestTheLongestCase(t *testing.T) {
	for length, want := range map[int]error{batch.MaxCase: nil, batch.MaxCase + 1: batch.ErrTooLong} {
		for way, in := range readers(t, "first\n"+strings.Repeat("x", length-1)+"\n") {
			if got, err := number(t, in, 2); !errors.Is(err, want) || !strings.HasPrefix(got, "1 first\n") {
				t.Errorf("%d bytes, %s: %.20q, %v; want %v", length, way, got, err, want)
			}
		}
	}
}
