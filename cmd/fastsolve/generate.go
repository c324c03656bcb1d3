package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/urfave/cli/v3"

	"example.com/fastsolve"
	"example.com/fastsolve/internal/engine"
	"example.com/fastsolve/internal/format"
	"example.com/fastsolve/internal/setter"
)

func generateCommand() *cli.Command {
	share := func(name, usage string) cli.Flag {
		return &cli.IntFlag{Name: name, Config: decimal, HideDefault: true, Usage: usage}
	}
	return &cli.Command{
		Name:      "generate",
		Usage:     "write test input",
		ArgsUsage: "FORMAT",
		Description: `Boards are uniformly random among the solvable ones, unless --moves or --scramble
says otherwise. From a range such as 3..10, each case draws its own number. The same flags
give the same file on every machine. Formats: ` + strings.Join(format.Names(), ", ") + `.

Examples:
  fastsolve generate tobo --count 1000 --seed 7
  fastsolve generate missing-piece --scramble 0..24 --unsolvable 10 --over-limit 30
  fastsolve generate eight --moves 31 --count 2
  fastsolve generate boards --size 4 --goal first --count 100`,
		Flags: []cli.Flag{
			&cli.Int64Flag{Name: "count", Value: 10, Config: decimal, Usage: "write `N` cases"},
			&cli.Uint64Flag{Name: "seed", Value: 1, Config: decimal, Usage: "`N` decides every random choice"},
			&cli.StringFlag{Name: "size", DefaultText: "all that the statement allows, or 3", Usage: "`SIZE`: 4, 4x3 or 3..10"},
			&cli.StringFlag{Name: "goal", DefaultText: "random in missing-piece, else last", Usage: "`GOAL`: last, first, spiral or a board"},
			&cli.StringFlag{Name: "moves", Usage: "boards whose proven optimum is `K`, or in a range"},
			&cli.StringFlag{Name: "scramble", Usage: "boards `N` random moves from the target, or a range; needs no search"},
			&cli.StringFlag{Name: "max-moves", DefaultText: "as in the statement",
				Usage: "the limit `N` of each case, or a range; where a format has none, a cap on the optimum"},
			share("unsolvable", "make about `PERCENT` of the cases unsolvable"),
			share("at-limit", "make about `PERCENT` need exactly their limit"),
			share("over-limit", "make about `PERCENT` need one move more than their limit"),
		},
		Action: generate,
	}
}

func generate(ctx context.Context, c *cli.Command) (err error) {
	plan := setter.Plan{
		Count: c.Int64("count"), Seed: c.Uint64("seed"), Size: c.String("size"), Timeout: c.Duration("timeout"), Note: screen.note,
		Unsolvable: c.Int("unsolvable"), AtLimit: c.Int("at-limit"), OverLimit: c.Int("over-limit"),
	}
	if c.NArg() != 1 {
		return usageErrorf("name one format, as in fastsolve generate tobo --count 100")
	}
	if plan.Format, err = namedFormat(c.Args().First()); err != nil {
		return err
	}
	for _, flag := range []struct {
		name string
		to   **format.Range
	}{{"moves", &plan.Moves}, {"scramble", &plan.Scramble}, {"max-moves", &plan.Limit}} {
		text, set := ownOrRoot(c, flag.name)
		if r, ok := format.ParseRange(text); ok {
			*flag.to = &r
		} else if set {
			return usageErrorf("--%s is %q, but must be a number or a range, as in 8 or 0..9", flag.name, text)
		}
	}
	if text, set := ownOrRoot(c, "goal"); set {
		goal, err := format.ParseGoal(text)
		if err != nil {
			return usageErrorf("%v", err)
		}
		plan.Goal = &goal
	}
	solve, err := exactSolver(c)
	if err != nil {
		return err
	}
	return setterStatus(setter.Generate(ctx, plan, solve, os.Stdout))
}

// ownOrRoot reads a flag that the command defines anew, on whichever side of its name it was given.
func ownOrRoot(c *cli.Command, flag string) (text string, set bool) {
	for _, command := range []*cli.Command{c, c.Root()} {
		if command.IsSet(flag) {
			return fmt.Sprint(command.Value(flag)), true
		}
	}
	return "", false
}

func namedFormat(name string) (*format.Format, error) {
	f, err := format.Named(name)
	if err != nil {
		return nil, usageErrorf("%v", err)
	}
	return f, nil
}

// exactSolver takes only those of the solver's flags that cannot change an answer.
func exactSolver(c *cli.Command) (setter.Solver, error) {
	for _, flag := range []string{"quick", "json", "stats"} {
		if c.Bool(flag) {
			return nil, usageErrorf("--%s does not apply to %s", flag, c.FullName())
		}
	}
	all, err := solverOptions(c.Root())
	if err != nil {
		return nil, err
	}
	solver, err := fastsolve.New(fastsolve.Options{
		Workers: all.Workers, Heuristic: all.Heuristic, Timeout: all.Timeout, Memory: all.Memory, CacheDir: all.CacheDir, Note: all.Note,
	})
	if err != nil {
		return nil, err
	}
	return engine.Of(solver).Lengths, nil
}

// setterStatus gives the setter's errors their exit statuses.
func setterStatus(err error) error {
	switch {
	case errors.Is(err, setter.ErrGaveUp):
		return &exitError{statusGaveUp, err.Error()}
	case errors.As(err, new(setter.PlanError)):
		return usageErrorf("%v", err)
	}
	return err
}
