package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"
)

// The root's flags can be given with any command. These lists, of names with spaces between, say
// what each command makes of them.
const (
	// Every command honours these.
	commonFlags = "cpuprofile memprofile trace help version "
	// These change how a search runs, but not what it finds.
	searchFlags = "timeout heuristic workers memory partition no-pruning "
	// These ask for inexact answers or for other output, which a problem setter's commands cannot give.
	reportFlags = "quick within solutions explain json stats "
)

// rootFlagUse returns the root's flags that a command honours, and those that are wrong usage with
// it. It ignores all others.
func rootFlagUse(command string) (honoured, refused string) {
	switch command {
	case "solve":
		return searchFlags + reportFlags + "goal max-moves metric letters length-only any", ""
	case "apply":
		return "goal metric letters json", "solutions"
	case "review":
		return searchFlags + "goal metric letters json within", "solutions"
	case "census":
		return "goal metric workers memory json", "solutions"
	case "generate":
		return searchFlags + "goal max-moves metric", reportFlags
	case "validate":
		return searchFlags, reportFlags
	case "check":
		return searchFlags + "goal max-moves metric letters length-only format", reportFlags
	case "stress":
		return searchFlags + "goal max-moves metric letters length-only", reportFlags
	case "tables build":
		return "goal metric workers memory partition", ""
	case "merge":
		return "json stats", ""
	}
	return "", ""
}

// heedFlags lets no flag pass in silence that a command will not honour.
func heedFlags(c *cli.Command) error {
	root := c.Root()
	if c == root {
		return nil
	}
	command := commandName(c)
	_, refused := rootFlagUse(command)
	for _, flag := range root.Flags {
		switch name := flag.Names()[0]; {
		case !flag.IsSet() || flag.Get() == false || honours(c, name):
		case listed(name, refused):
			return wrongUsage(c, fmt.Errorf("--%s does not apply to %s", name, command))
		default:
			noteIgnored(name, "it does not apply to "+command)
		}
	}
	return nil
}

// honours reports whether a command acts on one of the root's flags.
func honours(c *cli.Command, flag string) bool {
	honoured, _ := rootFlagUse(commandName(c))
	return listed(flag, commonFlags+honoured)
}

// commandName returns the words after the program's name, as in "tables build".
func commandName(c *cli.Command) string { return strings.TrimPrefix(c.FullName(), c.Root().Name+" ") }

func listed(name, names string) bool { return slices.Contains(strings.Fields(names), name) }

func noteIgnored(flag, why string) { screen.note(fmt.Sprintf("--%s is ignored: %s", flag, why)) }

// wrongUsage ends a command as its --protocol demands, if it has one.
func wrongUsage(c *cli.Command, cause error) error {
	return protocol(c.String("protocol")).conclude(verdict{err: usageErrorf("%v", cause)})
}
