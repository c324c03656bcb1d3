package record

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/cespare/xxhash/v2"

	"example.com/fastsolve/internal/format"
	"example.com/fastsolve/internal/puzzle"
)

const (
	shardKind   = "shard"
	trailerMark = "end "
)

type shardHeader struct {
	Question
	ShardOptions
}

// ShardOptions are what shards must agree on, but may change between the runs of a checkpoint.
type ShardOptions struct {
	Bound       int  `json:"bound"`
	TileLetters bool `json:"tile_letters"`
	LengthOnly  bool `json:"length_only"`
	KeepGoing   bool `json:"keep_going,omitempty"`
}

func (h *shardHeader) version() int {
	if h.KeepGoing {
		return 2 // a merge of version 1 would not report the bad cases
	}
	return h.Question.version()
}

func (h *shardHeader) style() format.Style {
	return format.Style{JSON: h.JSON, TileLetters: h.TileLetters, LengthOnly: h.LengthOnly, Metric: h.metric()}
}

// shardTrailer is written last, so only a finished shard has one.
type shardTrailer struct {
	Input  string `json:"input"` // the sum of DigestCases
	Cases  int64  `json:"cases"`
	GaveUp int64  `json:"gave_up"`
	Bad    int64  `json:"bad,omitempty"`
	Nodes  uint64 `json:"nodes"`
	// IDs holds the index that stands before a case, by its number. An answer word has no place for it.
	IDs      map[int64]json.Number `json:"ids,omitempty"`
	Checksum string                `json:"checksum"` // of all lines before
}

// ShardWriter writes one shard: a header, a line for each answer, and a trailer.
type ShardWriter struct {
	out     io.Writer
	header  shardHeader
	format  *format.Format
	ending  []byte
	pending []byte // the header, until it is written
	sum     *xxhash.Digest
	digest  uint64

	mutex sync.Mutex // for the notes that the trailer takes
	bad   int64
	ids   map[int64]json.Number
}

// NewShardWriter begins the shard that answers a question.
func NewShardWriter(out io.Writer, question Question, options ShardOptions) *ShardWriter {
	w := &ShardWriter{out: out, header: shardHeader{question, options}, ids: map[int64]json.Number{}, sum: xxhash.New()}
	w.format, _ = format.Named(question.Format)
	w.ending = w.header.ending(w.format)
	w.pending = appendSealed([]byte(title(shardKind, w.header.version())), w.header)
	return w
}

// AppendAnswer appends the line for an answer. For a share of the cases, that is its final text,
// without the empty lines that a format puts around it. Any goroutine may call it.
func (w *ShardWriter) AppendAnswer(out []byte, number int64, a *puzzle.Answer) []byte {
	if a.More != nil {
		w.note(number, a.More)
	}
	if w.header.Bound != NoBound {
		return append(appendAnswer(out, number, a), '\n')
	}
	start, style := len(out), w.header.style()
	out = w.format.AppendAnswer(out, number, a, style)
	out = slices.Delete(out, start, start+len(w.format.Gap(number, style)))
	return append(bytes.TrimSuffix(out, w.ending), '\n')
}

func (w *ShardWriter) note(number int64, more *puzzle.Details) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if more.Fault != "" {
		w.bad++
	}
	if more.ID != nil && w.header.Bound != NoBound {
		w.ids[number] = json.Number(more.ID)
	}
}

// ending is what follows the text of each answer in the final output.
func (h *shardHeader) ending(f *format.Format) []byte {
	sample := f.AppendAnswer(nil, 1, &puzzle.Answer{Status: puzzle.Unsolvable}, h.style())
	return sample[bytes.IndexByte(sample, '\n'):]
}

// Write takes lines from AppendAnswer.
func (w *ShardWriter) Write(lines []byte) (int, error) {
	if header := w.pending; header != nil {
		w.pending = nil
		if _, err := w.Write(header); err != nil {
			return 0, err
		}
	}
	_, _ = w.sum.Write(lines) // a hash never fails
	return w.out.Write(lines)
}

// AddDigest takes the DigestCases of one more part of the input.
func (w *ShardWriter) AddDigest(digest uint64) { w.digest += digest }

// Finish writes the trailer. cases counts those of the whole input.
func (w *ShardWriter) Finish(cases, gaveUp int64, nodes uint64) error {
	if _, err := w.Write(nil); err != nil {
		return err
	}
	trailer := shardTrailer{
		Input: fmt.Sprintf("%016x", w.digest), Cases: cases, GaveUp: gaveUp, Bad: w.bad, Nodes: nodes, IDs: w.ids,
		Checksum: fmt.Sprintf("%016x", w.sum.Sum64()),
	}
	_, err := w.out.Write(appendSealed([]byte(trailerMark), trailer))
	return err
}
