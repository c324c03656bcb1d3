// Fastsolve finds shortest solutions of sliding-tile puzzles and of Tobo. Run fastsolve --help.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"syscall"

	"github.com/urfave/cli/v3"

	"example.com/fastsolve"
)

func main() { os.Exit(run()) }

// The exit statuses.
const (
	statusFailed      = 1
	statusUsage       = 2
	statusGaveUp      = 3
	statusInterrupted = 130
	statusClosedPipe  = 141 // what a shell reports for any filter whose reader has gone
)

// exitError ends the program with a status of its own, and with a message if it has one.
type exitError struct {
	status  int
	message string
}

func (e *exitError) Error() string { return e.message }

func usageErrorf(message string, arguments ...any) error {
	return &exitError{statusUsage, fmt.Sprintf(message, arguments...)}
}

func run() int {
	var profiles profiles
	ctx := stopOnSignal(profiles.stop)
	root := rootCommand(os.Args[1:], &profiles)
	err := root.Run(ctx, setAsideFurther(root, os.Args))
	screen.hideBar()
	if stopErr := profiles.stop(); err == nil {
		err = stopErr
	}

	var exit *exitError
	var option *fastsolve.OptionError
	switch {
	case err == nil:
		return 0
	case errors.Is(err, context.Canceled):
		exit = &exitError{statusInterrupted, "interrupted"}
	case errors.Is(err, syscall.EPIPE):
		exit = &exitError{status: statusClosedPipe}
	case errors.As(err, &option), errors.As(err, new(cli.ExitCoder)):
		exit = &exitError{statusUsage, err.Error()}
	case !errors.As(err, &exit):
		exit = &exitError{statusFailed, err.Error()}
	}
	if exit.message != "" {
		screen.note(exit.message)
	}
	return exit.status
}

// version is set by the Makefile.
var version string

func rootCommand(args []string, profiles *profiles) *cli.Command {
	root := &cli.Command{
		Name:      "fastsolve",
		Usage:     "shortest solutions of sliding-tile puzzles and of Tobo",
		UsageText: "fastsolve [flags] [FILE...]\nfastsolve COMMAND [flags] ...",
		Description: `Answers every case in the files; no FILE, or -, is standard input.

Examples:
  fastsolve < huge.in                      a judge's input, Missing Piece 2001 or Tobo
  fastsolve --goal first korf100.txt       a board a line: prints length and moves
  fastsolve --json --timeout 1m hard.in    node counts, and at most a minute a case
  fastsolve solve '1 2 3/4 5 6/7 0 8'      one board

Exit status: 0 all answered, 1 bad input or an I/O error, 2 wrong usage,
3 gave up on a case, 130 interrupted.`,
		Version:               describeVersion(),
		Flags:                 slices.Concat(streamFlags(), solverFlags(), profileFlags()),
		Commands:              commandsFor(args),
		Action:                answerFiles,
		EnableShellCompletion: true,
		ExitErrHandler:        func(context.Context, *cli.Command, error) {},
	}
	adopt(root, profiles)
	return root
}

// commands are in the order that the help lists them.
var commands = []struct {
	name string
	make func() *cli.Command
}{
	{"solve", solveCommand}, {"apply", applyCommand}, {"review", reviewCommand}, {"generate", generateCommand},
	{"validate", validateCommand}, {"check", checkCommand}, {"stress", stressCommand}, {"census", censusCommand},
	{"tables", tablesCommand}, {"merge", mergeCommand},
}

// commandsFor returns the commands that a command line could have use for. Setting up all of them
// takes longer than answering a judge's whole input.
func commandsFor(args []string) (needed []*cli.Command) {
	listsAll := slices.ContainsFunc(args, func(arg string) bool {
		return listed(cmp.Or(flagName(arg), arg), "h help completion generate-shell-completion")
	})
	for _, command := range commands {
		if listsAll || slices.Contains(args, command.name) {
			needed = append(needed, command.make())
		}
	}
	return needed
}

func pointToHelp(_ context.Context, c *cli.Command, err error, _ bool) error {
	return usageErrorf("%v; see %s --help", err, c.FullName())
}

// adopt gives a command and those below it the same profiling and usage errors.
func adopt(command *cli.Command, profiles *profiles) {
	if command.OnUsageError == nil {
		command.OnUsageError = pointToHelp
	}
	if action := command.Action; action != nil {
		command.Action = func(ctx context.Context, c *cli.Command) error {
			if err := heedFlags(c); err != nil {
				return err
			}
			if err := refuseOverwrite(c); err != nil {
				return protocol(c.String("protocol")).conclude(verdict{err: err})
			}
			if err := profiles.start(ctx, c); err != nil {
				return err
			}
			return action(ctx, c)
		}
	}
	for _, below := range command.Commands {
		below.HideHelpCommand = len(below.Commands) == 0 // each one costs start-up time
		adopt(below, profiles)
	}
}

func describeVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
