//go:build unix

package setter

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestCommandNamesFaults(t *testing.T) {
	for _, test := range []struct {
		script                string
		timeout               time.Duration
		output, errors, fault string
	}{
		{"cat; echo note >&2", time.Hour, "input\n", "note\n", ""},
		{"exit 3", time.Hour, "", "", "it ended with exit status 3"},
		{"kill -KILL $$", time.Hour, "", "", "it ended with signal: killed"},
		{"sleep 1000", 20 * time.Millisecond, "", "", "it took longer than 20ms"},
	} {
		got, err := Command("sh", []string{"-c", test.script}, test.timeout)(t.Context(), []byte("input\n"))
		if err != nil || string(got.Output) != test.output || string(got.Errors) != test.errors || got.Fault != test.fault {
			t.Errorf("%s: got %q, %v", test.script, got, err)
		}
	}
	if got, err := Command("cat", []string{"/dev/zero"}, time.Hour)(t.Context(), nil); err != nil || !strings.Contains(got.Fault, "more than 64 MiB") {
		t.Errorf("endless output: got %q, %v", got.Fault, err)
	}
	if _, err := Command(t.TempDir(), nil, time.Hour)(t.Context(), nil); !errors.As(err, new(PlanError)) {
		t.Errorf("a folder: got %v", err)
	}
}

// The program's child holds a FIFO open, so the end of that is the end of the child.
func TestCommandLeavesNoChildBehind(t *testing.T) {
	for ending, cancelled := range map[string]bool{"exit": false, "wait": true} {
		fifo := filepath.Join(t.TempDir(), "fifo")
		if err := syscall.Mkfifo(fifo, 0o600); err != nil {
			t.Fatal(err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		ended := make(chan error)
		go func() {
			_, err := Command("sh", []string{"-c", `exec 3>"$0"; sleep 1000 >/dev/null 2>&1 & echo >&3; ` + ending, fifo}, time.Hour)(ctx, nil)
			ended <- err
		}()
		held, err := os.Open(fifo)
		if err != nil {
			t.Fatal(err)
		}
		defer held.Close()
		if _, err := held.Read(make([]byte, 1)); err != nil {
			t.Fatal(err)
		}
		if cancelled {
			cancel()
		}
		if err := <-ended; errors.Is(err, context.Canceled) != cancelled {
			t.Errorf("%s: got %v", ending, err)
		}
		closed := make(chan error, 1)
		go func() { _, err := io.ReadAll(held); closed <- err }()
		select {
		case <-closed:
		case <-time.After(2 * time.Minute):
			t.Fatalf("%s: the child lives on", ending)
		}
	}
}
