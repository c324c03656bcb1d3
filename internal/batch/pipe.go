package batch

import (
	"context"
	"errors"
	"io"
	"time"
)

// interrupter is a reader whose waiting Read can be made to return, as with os.Pipe and net.Conn.
type interrupter interface{ SetReadDeadline(time.Time) error }

var (
	errAbandoned = errors.New("a read was given up")
	errStopped   = errors.New("the input was stopped")
)

// readStream is a Read that can be given up, since a pipe or a person may never answer. It returns
// bytes or an error, never both.
func (s *Source) readStream(ctx context.Context, room []byte) (int, error) {
	if s.failure != nil {
		return 0, s.failure
	}
	type result struct {
		n   int
		err error
	}
	done := make(chan result, 1)
	go func(reader io.Reader) {
		n, err := readSome(reader, room)
		done <- result{n, err}
	}(s.reader)
	select {
	case r := <-done:
		if s.failure = r.err; r.n > 0 {
			return r.n, nil
		}
		return 0, r.err
	case <-ctx.Done():
	case <-s.stop:
	}
	// A read that stays waiting would take what was meant for the reader's next user.
	if s.interrupter != nil && s.interrupter.SetReadDeadline(time.Unix(1, 0)) == nil {
		select {
		case <-done:
		case <-time.After(interruptGrace):
		}
		_ = s.interrupter.SetReadDeadline(time.Time{}) // it has just taken one
	}
	return 0, errAbandoned
}

// interruptGrace bounds the wait for a read that ignores its deadline, as one of an os.File does
// after a call of its Fd method.
const interruptGrace = 100 * time.Millisecond

// readSome reads at least a byte. Unlike io.ReadAtLeast, it keeps an error that comes with bytes.
func readSome(reader io.Reader, room []byte) (n int, err error) {
	for n == 0 && err == nil {
		n, err = reader.Read(room)
	}
	return n, err
}
