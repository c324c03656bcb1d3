package batch_test

import (
	"io"
	"os"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

func TestOnlyABusyPipeIsWidened(t *testing.T) {
	for lines, wantWider := range map[int]bool{10: false, 100_000: true} {
		r, w, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		defer r.Close()
		size := func() int {
			size, err := unix.FcntlInt(r.Fd(), unix.F_GETPIPE_SZ, 0)
			if err != nil {
				t.Fatal(err)
			}
			return size
		}
		before, text := size(), strings.Repeat("line\n", lines)
		go func() {
			defer w.Close()
			_, _ = io.WriteString(w, text) // a failure shows in the output
		}()
		if got, err := number(t, r, 2); err != nil || got != string(numbered(text, 0)) {
			t.Fatalf("%d lines: %d bytes, %v", lines, len(got), err)
		}
		after := size()
		if wantWider && after == before {
			if _, err := unix.FcntlInt(r.Fd(), unix.F_SETPIPE_SZ, 1<<20); err != nil || before >= 1<<20 {
				t.Skipf("a pipe of %d bytes cannot grow here: %v", before, err)
			}
		}
		if after > before != wantWider {
			t.Errorf("after %d lines, the pipe went from %d to %d bytes", lines, before, after)
		}
	}
}
