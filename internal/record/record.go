// Package record writes and reads what outlives a run: checkpoints, and the results of shards.
// docs/files.md describes both formats.
package record

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"example.com/fastsolve/internal/format"
	"example.com/fastsolve/internal/puzzle"
)

// The limits of sharding.
const (
	MaxShards = 1 << 20
	MaxBound  = 10_000
	NoBound   = -1
)

// Question is all that, beside the input, decides a run's answers and the meaning of its paths.
type Question struct {
	Format   string `json:"format"`
	Goal     string `json:"goal"`
	MaxMoves int32  `json:"max_moves"`
	JSON     bool   `json:"json"`
	Moves    bool   `json:"moves"`
	Quick    bool   `json:"quick"`
	Search   string `json:"search"` // slide.Signature
	Shard    int    `json:"shard"`
	Shards   int    `json:"shards"`
	Deal     string `json:"deal"` // search.Share.Deal, or "" unless subtrees are shared out
}

// difference names the first field in which two structs of one type differ, or returns "".
func difference[T any](theirs, ours T) string {
	a, b := reflect.ValueOf(theirs), reflect.ValueOf(ours)
	for i := range a.NumField() {
		if x, y := a.Field(i).Interface(), b.Field(i).Interface(); x != y {
			return fmt.Sprintf("its %s is %#v, not %#v", a.Type().Field(i).Tag.Get("json"), x, y)
		}
	}
	return ""
}

// Digest identifies an input by its bytes.
func Digest(input io.Reader) (string, error) {
	hash := xxhash.New()
	size, err := io.CopyBuffer(hash, input, make([]byte, 256<<10))
	return fmt.Sprintf("%d:%016x", size, hash.Sum64()), err
}

// DigestCases identifies cases with their numbers. The digests of an input's parts add up to that
// of the whole, however it is cut.
func DigestCases(first int64, cases []puzzle.Case) (sum uint64) {
	var buffer [128]byte
	for i := range cases {
		c := &cases[i]
		key := binary.LittleEndian.AppendUint64(buffer[:0], uint64(first)+uint64(i))
		key = binary.LittleEndian.AppendUint32(key, uint32(c.Limit))
		key = binary.LittleEndian.AppendUint64(key, uint64(c.Grid))
		key = append(key, c.Board.Width, c.Board.Height, c.Board.Blank)
		sum += xxhash.Sum64(append(key, c.Board.Home[:c.Board.Cells()]...))
	}
	return sum
}

var errDamaged = errors.New("it is damaged")

// appendSealedText appends a line that checks itself: an XXH64 in hexadecimal, a space, and the text.
func appendSealedText(out, text []byte) []byte {
	return fmt.Appendf(out, "%016x %s\n", xxhash.Sum64(text), text)
}

func unsealText(line []byte) (text []byte, ok bool) {
	sum, text, _ := bytes.Cut(bytes.TrimSuffix(line, []byte("\n")), []byte(" "))
	return text, string(sum) == fmt.Sprintf("%016x", xxhash.Sum64(text))
}

// appendSealed appends a sealed line of JSON.
func appendSealed(out []byte, value any) []byte {
	text, _ := json.Marshal(value) // plain structs always marshal
	return appendSealedText(out, text)
}

func unseal(line []byte, value any) error {
	if text, ok := unsealText(line); !ok || json.Unmarshal(text, value) != nil {
		return errDamaged
	}
	return nil
}

// isReadFault tells a failure to read from what a file's own contents can cause.
func isReadFault(err error) bool { return err != nil && err != io.EOF && err != bufio.ErrBufferFull }

// checkTitle checks a file's first line, which gives its kind and format version.
func checkTitle(line []byte, kind string, version int) error {
	if string(line) == title(kind, version) {
		return nil
	}
	// An editor, or a redirection in PowerShell, may add byte-order marks, zeros, spaces and CRs.
	words := strings.FieldsFunc(strings.ReplaceAll(string(line), "\x00", ""), func(c rune) bool { return c <= ' ' || c > '~' })
	switch {
	case len(bytes.TrimSpace(line)) == 0:
		return fmt.Errorf("it is not a fastsolve %s: it has an empty line where one should begin", kind)
	case len(words) < 3 || words[0] != "fastsolve" || words[1] != kind:
		return fmt.Errorf("it is not a fastsolve %s", kind)
	case words[2] == strconv.Itoa(version):
		return fmt.Errorf("its line ends, spaces or encoding were changed; a %s must be kept byte for byte", kind)
	}
	return fmt.Errorf("it has format %s, and this fastsolve reads format %d", format.Quote([]byte(words[2])), version)
}

func title(kind string, version int) string { return fmt.Sprintf("fastsolve %s %d\n", kind, version) }
