// Tune times the benchmarks under several settings of the knobs, for `make tune` and `make sweep`.
// It runs in the root of the module. Other settings than the tree's own are generated in a
// temporary copy, so however it ends, the tree is as it was.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"example.com/fastsolve/gen/knobs"
)

func main() {
	var lab laboratory
	flag.StringVar(&lab.goTool, "go", "go", "the go command")
	flag.StringVar(&lab.pattern, "bench", "", "the benchmarks; by default those that show the knobs in question")
	flag.IntVar(&lab.turns, "count", 8, "how often each setting is timed")
	knob := flag.String("knob", "", "sweep: the knob")
	values := flag.String("values", "", "sweep: its values, between spaces or commas")
	folder := flag.String("out", ".", "compare: the folder for before.txt and after.txt")
	flag.Parse()
	log.SetFlags(0)
	log.SetPrefix("tune: ")
	knobs.MustBeValid()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	err := errors.New("say compare or sweep, after the flags")
	switch flag.Arg(0) {
	case "compare":
		err = compare(ctx, lab, *folder)
	case "sweep":
		err = sweep(ctx, lab, *knob, *values)
	}
	if err != nil {
		log.Fatal(cmp.Or(context.Cause(ctx), err))
	}
}

// compare times the tree, which must be generated, beside a copy of it with the committed knobs.
func compare(ctx context.Context, lab laboratory, folder string) error {
	show := exec.CommandContext(ctx, "git", "show", "HEAD:./"+knobsFile)
	show.Stderr = os.Stderr
	source, err := show.Output()
	if err != nil {
		return fmt.Errorf("the committed knobs are unknown (%w); make sweep needs no git", err)
	}
	committed, patterns := settings{}, map[string]bool{}
	for _, k := range knobs.All {
		// A knob that is new since the commit keeps its value.
		if value, ok := valueIn(source, k.Name); ok && value != fmt.Sprint(k.Value) {
			log.Printf("%s was %s, and is %v", k.Name, value, k.Value)
			committed[k.Name], patterns[k.Benchmark] = value, true
		}
	}
	if len(committed) == 0 {
		log.Printf("no knob in %s differs from the last commit, so this shows only the noise", knobsFile)
		patterns["."] = true
	}
	lab.pattern = cmp.Or(lab.pattern, strings.Join(slices.Sorted(maps.Keys(patterns)), "|"))
	trials := []*trial{{name: "after"}, {name: "before", settings: committed}}
	if err := lab.run(ctx, trials); err != nil {
		return err
	}
	for _, t := range trials {
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, t.name+".txt"), t.output, 0o666))
	}
	return err
}

// sweep times each value of one knob, with the others as they stand.
func sweep(ctx context.Context, lab laboratory, name, values string) error {
	knob, trials, err := planSweep(name, values)
	if err != nil {
		return err
	}
	lab.pattern = cmp.Or(lab.pattern, knob.Benchmark)
	if err := lab.run(ctx, trials); err != nil {
		return err
	}
	return report(os.Stdout, knob.Name, trials)
}

// planSweep checks every value before any is built.
func planSweep(name, values string) (knob knobs.Knob, trials []*trial, err error) {
	i := slices.IndexFunc(knobs.All, func(k knobs.Knob) bool { return k.Name == name })
	if i < 0 {
		var known strings.Builder
		for _, k := range knobs.All {
			fmt.Fprintf(&known, "\n  %s: %s", k.Name, k.Range.Text)
		}
		return knob, nil, fmt.Errorf("KNOB is %q, but must be one of:%s", name, &known)
	}
	knob = knobs.All[i]
	list := strings.Fields(values)
	if strings.Contains(values, ",") {
		list = strings.Split(values, ",")
	}
	for _, value := range list {
		value = strings.TrimSpace(value)
		err = errors.Join(err, knob.Check(value))
		trials = append(trials, &trial{name: value, settings: settings{name: value}})
	}
	if len(trials) < 2 {
		return knob, nil, fmt.Errorf("VALUES must list two or more, between spaces or commas, each %s", knob.Range.Text)
	}
	return knob, trials, err
}
