package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"time"

	"github.com/cespare/xxhash/v2"
)

// entrant is a command that is timed on an input.
type entrant struct {
	name        string
	command     []string
	environment string
	input       string // its path
	silent      bool   // it gives no answers

	inputBytes int64
	digest     uint64 // of its output
	seconds    []float64
}

// race warms each entrant up while it takes its output, and then times them in turn, so that a
// change in the machine's load strikes all alike.
func race(entrants []*entrant, runs int) error {
	for _, e := range entrants {
		info, err := os.Stat(e.input)
		if err != nil {
			return err
		}
		output := xxhash.New()
		if _, err := e.run(output); err != nil {
			return err
		}
		e.inputBytes, e.digest = info.Size(), output.Sum64()
	}
	for range runs {
		for _, e := range entrants {
			took, err := e.run(nil)
			if err != nil {
				return err
			}
			e.seconds = append(e.seconds, took.Seconds())
		}
	}
	return nil
}

// run sends the output to the null device if out is nil.
func (e *entrant) run(out io.Writer) (time.Duration, error) {
	in, err := os.Open(e.input)
	if err != nil {
		return 0, err
	}
	defer in.Close()
	var complaints bytes.Buffer
	command := exec.Command(e.command[0], e.command[1:]...)
	command.Stdin, command.Stdout, command.Stderr = in, out, &complaints
	if e.environment != "" {
		command.Env = append(os.Environ(), e.environment)
	}
	begun := time.Now()
	if err := command.Run(); err != nil {
		return 0, fmt.Errorf("%s: %w: %q", e.name, err, &complaints)
	}
	return time.Since(begun), nil
}

// ratioTo is the median, over the turns, of this entrant's time divided by the other's.
func (e *entrant) ratioTo(other *entrant) float64 {
	ratios := slices.Clone(e.seconds)
	for i := range ratios {
		ratios[i] /= other.seconds[i]
	}
	return median(ratios)
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2
}
