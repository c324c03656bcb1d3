package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// laboratory builds and times trials.
type laboratory struct {
	goTool  string
	pattern string // of the benchmarks
	turns   int
}

// trial is one setting of the knobs.
type trial struct {
	name     string
	settings settings // nil for the tree as it is generated now
	binary   string
	output   []byte // of all its turns
}

// run times the trials in turn, so that a machine whose speed drifts favours none.
func (l laboratory) run(ctx context.Context, trials []*trial) error {
	if l.turns < 1 {
		return errors.New("COUNT must be at least 1")
	}
	scratch, err := os.MkdirTemp("", "fastsolve-tune-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	tree := filepath.Join(scratch, "tree")
	if err := copyModule(tree); err != nil {
		return err
	}
	for i, t := range trials {
		log.Printf("building %s", t.name)
		t.binary = filepath.Join(scratch, fmt.Sprintf("%d.exe", i))
		if err := l.build(ctx, t, tree); err != nil {
			return err
		}
		if i > 0 {
			continue
		}
		// A wrong pattern should not have to wait for the other builds.
		if output, err := l.benchmark(ctx, t, "1x"); err != nil {
			return err
		} else if len(parseResults(output)) == 0 {
			return fmt.Errorf("BENCH is %q, which matches no benchmark; docs/tuning.md lists them", l.pattern)
		}
	}
	for turn := range l.turns {
		log.Printf("timing %s, turn %d of %d", l.pattern, turn+1, l.turns)
		for _, t := range trials {
			output, err := l.benchmark(ctx, t, "300ms")
			if err != nil {
				return err
			}
			t.output = append(t.output, output...)
		}
	}
	return nil
}

func (l laboratory) build(ctx context.Context, t *trial, tree string) error {
	if t.settings != nil {
		source, err := os.ReadFile(knobsFile)
		if err == nil {
			source, err = t.settings.applyTo(source)
		}
		if err == nil {
			err = os.WriteFile(filepath.Join(tree, knobsFile), source, 0o666)
		}
		if err == nil {
			_, err = runIn(ctx, tree, l.goTool, "generate", "./...")
		}
		if err != nil {
			return err
		}
	} else {
		tree = "."
	}
	_, err := runIn(ctx, tree, l.goTool, "test", "-c", "-o", t.binary, ".")
	return err
}

func (l laboratory) benchmark(ctx context.Context, t *trial, duration string) ([]byte, error) {
	return runIn(ctx, ".", t.binary, "-test.run", "^$", "-test.bench", l.pattern, "-test.benchtime", duration)
}

func runIn(ctx context.Context, folder string, words ...string) ([]byte, error) {
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	// Without its path in them, the builds of a copy are found in Go's cache the next time.
	command.Dir, command.Env = folder, append(os.Environ(), "GOFLAGS=-trimpath "+os.Getenv("GOFLAGS"))
	output, err := command.CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", strings.Join(words, " "), err, output)
	}
	return output, nil
}

// copyModule leaves out what no build needs: results, and the inputs and binaries that gather in the root.
func copyModule(to string) error {
	return filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{".git", "build", "dist"}, path):
			return fs.SkipDir
		case entry.IsDir():
			return os.MkdirAll(filepath.Join(to, path), 0o777)
		case !entry.Type().IsRegular(), filepath.Dir(path) == "." && !slices.Contains([]string{".go", ".mod", ".sum"}, filepath.Ext(path)):
			return nil
		}
		contents, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(to, path), contents, 0o666)
	})
}
