package record

import (
	"bytes"
	"fmt"
	"io"

	"github.com/cespare/xxhash/v2"

	"example.com/fastsolve/internal/format"
	"example.com/fastsolve/internal/puzzle"
)

const (
	shardKind    = "shard"
	shardVersion = 1
	trailerMark  = "end "
)

type shardHeader struct {
	Question
	shardOptions
}

// shardOptions are what shards must agree on, but may change between the runs of a checkpoint.
type shardOptions struct {
	Bound       int  `json:"bound"`
	TileLetters bool `json:"tile_letters"`
	LengthOnly  bool `json:"length_only"`
}

func (h *shardHeader) style() format.Style {
	return format.Style{JSON: h.JSON, TileLetters: h.TileLetters, LengthOnly: h.LengthOnly}
}

// shardTrailer is written last, so only a finished shard has one.
type shardTrailer struct {
	Input    string `json:"input"` // the sum of DigestCases
	Cases    int64  `json:"cases"`
	GaveUp   int64  `json:"gave_up"`
	Nodes    uint64 `json:"nodes"`
	Checksum string `json:"checksum"` // of all lines before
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
}

// NewShardWriter begins the shard that answers a question.
func NewShardWriter(out io.Writer, question Question, bound int, style format.Style) *ShardWriter {
	w := &ShardWriter{out: out, header: shardHeader{question, shardOptions{bound, style.TileLetters, style.LengthOnly}}, sum: xxhash.New()}
	w.format, _ = format.Named(question.Format)
	w.ending = w.header.ending(w.format)
	w.pending = appendSealed([]byte(title(shardKind, shardVersion)), w.header)
	return w
}

// AppendAnswer appends the line for an answer. For a share of the cases, that is its final text.
// Any goroutine may call it.
func (w *ShardWriter) AppendAnswer(out []byte, number int64, a *puzzle.Answer) []byte {
	if w.header.Bound != NoBound {
		return append(appendAnswer(out, number, a), '\n')
	}
	out = w.format.AppendAnswer(out, number, a, w.header.style())
	return append(bytes.TrimSuffix(out, w.ending), '\n')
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
	trailer := shardTrailer{fmt.Sprintf("%016x", w.digest), cases, gaveUp, nodes, fmt.Sprintf("%016x", w.sum.Sum64())}
	_, err := w.out.Write(appendSealed([]byte(trailerMark), trailer))
	return err
}
