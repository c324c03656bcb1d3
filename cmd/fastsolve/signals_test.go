//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// None of these commands would ever end by itself.
func TestOneSignalStopsABlockedCommand(t *testing.T) {
	for name, c := range map[string]struct {
		args   string
		signal os.Signal
	}{
		"validate waits for input": {"validate tobo", os.Interrupt},
		"check waits for output":   {"check input -", syscall.SIGTERM},
		"merge waits for input":    {"merge -", os.Interrupt},
		"a FIFO has no writer":     {"fifo", syscall.SIGTERM},
		"nobody reads the answers": {"--json --checkpoint checkpoint input", os.Interrupt},
		"nobody reads the cases":   {"generate tobo --count 1000000000", syscall.SIGTERM},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			command := commandIn(t, strings.Fields("--cpuprofile cpu --trace trace --memprofile mem "+c.args)...)
			r := resumable{t, command.Dir}
			r.must(os.WriteFile(filepath.Join(r.dir, "input"), []byte(strings.Repeat("9413569728\n", 40000)), 0o666))
			r.must(syscall.Mkfifo(filepath.Join(r.dir, "fifo"), 0o666))
			_, _ = command.StdinPipe() // these fail only once it has started
			answers, _ := command.StdoutPipe()
			command.Stderr = command.Stdout // so that a message blocks too
			r.must(command.Start())
			// The last profile is opened once signals are caught.
			for _, err := os.Stat(filepath.Join(r.dir, "mem")); err != nil; _, err = os.Stat(filepath.Join(r.dir, "mem")) {
				time.Sleep(5 * time.Millisecond)
			}
			if strings.HasPrefix(name, "nobody reads") {
				_, err := answers.Read(make([]byte, 1))
				r.must(err)
			}
			time.Sleep(20 * time.Millisecond) // to let it block
			r.must(command.Process.Signal(c.signal))
			if err := command.Wait(); command.ProcessState.ExitCode() != statusInterrupted {
				t.Errorf("it ended with %v", err)
			}
			requireWholeProfiles(t, command)
			if strings.Contains(c.args, "checkpoint") && len(r.saved()) == 0 {
				t.Error("no answer was saved")
			}
		})
	}
}
