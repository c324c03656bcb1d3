package main

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"runtime"
	"runtime/pprof"
	"runtime/trace"
	"sync"
	"time"

	"github.com/urfave/cli/v3"
)

func profileFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "cpuprofile", TakesFile: true, Usage: "write a CPU profile to `FILE`"},
		&cli.StringFlag{Name: "memprofile", TakesFile: true, Usage: "write an allocation profile to `FILE`"},
		&cli.StringFlag{Name: "trace", TakesFile: true, Usage: "write an execution trace to `FILE`"},
	}
}

// profiles holds what must be done to finish the running profiles. A signal may have them stopped
// beside a command that is still running.
type profiles struct {
	mutex    sync.Mutex
	finishes []func() error
}

func (p *profiles) start(ctx context.Context, c *cli.Command) error {
	return errors.Join(
		p.add(ctx, c.String("cpuprofile"), pprof.StartCPUProfile, func(io.Writer) error { pprof.StopCPUProfile(); return nil }),
		p.add(ctx, c.String("trace"), trace.Start, func(io.Writer) error { trace.Stop(); return nil }),
		p.add(ctx, c.String("memprofile"), func(io.Writer) error { return nil }, func(w io.Writer) error {
			runtime.GC() // brings the profile up to date
			return pprof.Lookup("allocs").WriteTo(w, 0)
		}),
	)
}

func (p *profiles) add(ctx context.Context, path string, start, stop func(io.Writer) error) error {
	if path == "" {
		return nil
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	// A pipe that nobody reads must not hold up the stop. A regular file takes no deadline.
	context.AfterFunc(ctx, func() { _ = file.SetWriteDeadline(time.Now().Add(stopGrace + 2*messageGrace)) })
	// The profilers drop write errors, and a bufio.Writer keeps the first for Flush.
	w := bufio.NewWriter(file)
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.finishes = append(p.finishes, func() error { return errors.Join(stop(w), w.Flush(), file.Close()) })
	return start(w)
}

// stop returns when the profiles are whole, whoever finishes them.
func (p *profiles) stop() (err error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, finish := range p.finishes {
		err = errors.Join(err, finish())
	}
	p.finishes = nil
	return err
}
