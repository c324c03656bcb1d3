package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"

	"example.com/fastsolve/internal/parallel"
)

// A table file is a header, an XXH64 checksum for each block of the payload, and the payload.
// docs/files.md describes it.
const blockBytes = 1 << 19

var errDamaged = errors.New("damaged")

func blockCount(payloadBytes int) int { return (payloadBytes + blockBytes - 1) / blockBytes }

// checksum is seeded, so that a block moved with its checksum to another place or table fails.
func checksum(header []byte, index int, block []byte) uint64 {
	digest := xxhash.NewWithSeed(xxhash.Sum64(header) + uint64(index))
	_, _ = digest.Write(block) // a hash never fails
	return digest.Sum64()
}

func block(payload []byte, index int) []byte {
	return payload[index*blockBytes : min(len(payload), (index+1)*blockBytes)]
}

func encode(w io.Writer, head []byte, payload []byte) error {
	front := bytes.Clone(head)
	for i := range blockCount(len(payload)) {
		front = binary.NativeEndian.AppendUint64(front, checksum(head, i, block(payload, i)))
	}
	if _, err := w.Write(front); err != nil {
		return err
	}
	_, err := w.Write(payload)
	return err
}

// decode fills the payload, and checks the very bytes that a search will read.
func decode(r io.ReaderAt, size int64, head []byte, payload []byte, workers int) error {
	front := make([]byte, frontBytes(head, len(payload)))
	if want := int64(len(front) + len(payload)); size != want {
		return fmt.Errorf("%w: it has %d bytes, not %d", errDamaged, size, want)
	}
	if _, err := r.ReadAt(front, 0); err != nil {
		return err
	}
	return check(front, head, payload, workers, func(i int) error {
		_, err := r.ReadAt(block(payload, i), int64(len(front)+i*blockBytes))
		return err
	})
}

// frontBytes is the size of what comes before the payload.
func frontBytes(head []byte, payloadBytes int) int { return len(head) + 8*blockCount(payloadBytes) }

// check compares the front of a file with the header and the payload. It calls fill just before it
// needs each block.
func check(front, head, payload []byte, workers int, fill func(block int) error) error {
	sums, ok := bytes.CutPrefix(front, head)
	if !ok {
		return fmt.Errorf("%w: its header is not that of this table, in the format that its name gives", errDamaged)
	}
	var failure atomic.Pointer[error]
	parallel.For(workers, blockCount(len(payload)), func(_, i int) bool {
		err := fill(i)
		if err == nil && checksum(head, i, block(payload, i)) != binary.NativeEndian.Uint64(sums[8*i:]) {
			err = fmt.Errorf("%w: block %d fails its checksum", errDamaged, i)
		}
		if err != nil {
			failure.Store(&err)
		}
		return err == nil
	})
	if err := failure.Load(); err != nil {
		return *err
	}
	return nil
}

// AlignPayload pads a header with zeros, so that the payload begins on a cache line of its file.
func AlignPayload(header []byte, payloadBytes uint64) []byte {
	const cacheLine = 64
	front := uint64(len(header)) + 8*((payloadBytes+blockBytes-1)/blockBytes)
	return append(header, make([]byte, -front%cacheLine)...)
}
