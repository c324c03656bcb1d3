package setter

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"time"
)

// Outcome is what a program made of one input.
type Outcome struct {
	Output []byte
	Errors []byte // the start of its standard error
	Fault  string // how it failed, whatever its output; "" if it ended in time with status 0
}

// Program is someone's solution. An error says that it could not be tried, and not that it is wrong.
type Program func(ctx context.Context, input []byte) (Outcome, error)

const (
	maxOutput = 64 << 20
	maxErrors = 2 << 10
	// pipeDelay is how long a program's pipes may stay open, in its children, after it has ended.
	pipeDelay = time.Second
)

// Command is the Program that runs an executable, without a shell, for at most the timeout. Each run
// ends the processes that it started, where the system has process groups.
func Command(path string, args []string, timeout time.Duration) Program {
	return func(ctx context.Context, input []byte) (Outcome, error) {
		run, stop := context.WithTimeout(ctx, timeout)
		defer stop()
		output, complaints := &cappedBuffer{room: maxOutput, onFull: stop}, &cappedBuffer{room: maxErrors}
		cmd := exec.CommandContext(run, path, args...)
		cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = bytes.NewReader(input), output, complaints, pipeDelay
		err := runAsGroup(cmd)

		outcome := Outcome{Output: output.bytes, Errors: complaints.bytes}
		switch {
		case ctx.Err() != nil:
			return outcome, ctx.Err()
		case output.room < 0:
			outcome.Fault = fmt.Sprintf("it wrote more than %d MiB", maxOutput>>20)
		case cmd.ProcessState != nil && cmd.ProcessState.Success():
		case run.Err() != nil:
			outcome.Fault = fmt.Sprintf("it took longer than %v", timeout)
		case errors.As(err, new(*exec.ExitError)):
			outcome.Fault = "it ended with " + err.Error()
		default:
			return outcome, planErrorf("the program cannot be run: %v", err)
		}
		return outcome, nil
	}
}

// cappedBuffer keeps the start of what is written to it.
type cappedBuffer struct {
	bytes  []byte
	room   int    // -1 once something has been dropped
	onFull func() // may be nil
}

func (b *cappedBuffer) Write(text []byte) (int, error) {
	b.bytes = append(b.bytes, text[:min(len(text), max(b.room, 0))]...)
	if b.room = max(b.room-len(text), -1); b.room < 0 && b.onFull != nil {
		b.onFull()
	}
	return len(text), nil
}
