package main

import (
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
)

// result is one line of Go's benchmark output.
type result struct {
	benchmark          string
	nanoseconds, nodes float64
}

var resultLine = regexp.MustCompile(`(?m)^Benchmark(\S+?)(?:-\d+)?\s+\d+\s+(\S+) ns/op(?:.*\s(\S+) nodes/op)?`)

func parseResults(output []byte) (results []result) {
	for _, match := range resultLine.FindAllStringSubmatch(string(output), -1) {
		// Go printed these numbers. Nodes that it did not print are 0.
		nanoseconds, _ := strconv.ParseFloat(match[2], 64)
		nodes, _ := strconv.ParseFloat(match[3], 64)
		results = append(results, result{match[1], nanoseconds, nodes})
	}
	return results
}

// timing sums up the turns of one trial at one benchmark, or at all of them together.
type timing struct {
	fastest, median, slowest float64
	nodes                    float64
}

func timingOf(t *trial, benchmark string) timing {
	var times []float64
	var nodes float64
	for _, r := range parseResults(t.output) {
		if r.benchmark == benchmark {
			times, nodes = append(times, r.nanoseconds), r.nodes
		}
	}
	slices.Sort(times)
	last := len(times) - 1
	return timing{times[0], (times[last/2] + times[(last+1)/2]) / 2, times[last], nodes}
}

// overall is the geometric mean, in which a short benchmark counts as much as a long one.
func overall(t *trial, benchmarks []string) timing {
	mean, root := timing{1, 1, 1, 0}, 1/float64(len(benchmarks))
	for _, benchmark := range benchmarks {
		one := timingOf(t, benchmark)
		mean.fastest *= math.Pow(one.fastest, root)
		mean.median *= math.Pow(one.median, root)
		mean.slowest *= math.Pow(one.slowest, root)
	}
	return mean
}

// report prints a table of a sweep, and names the best value.
func report(out io.Writer, knob string, trials []*trial) error {
	var benchmarks []string
	for _, r := range parseResults(trials[0].output) {
		if !slices.Contains(benchmarks, r.benchmark) {
			benchmarks = append(benchmarks, r.benchmark)
		}
	}
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	fmt.Fprintf(table, "benchmark\t%s\tmedian ms\tfastest\tslowest\tnodes\n", knob)
	for _, benchmark := range benchmarks {
		for _, t := range trials {
			one := timingOf(t, benchmark)
			fmt.Fprintf(table, "%s\t%s\t%.2f\t%.2f\t%.2f\t%.0f\n", benchmark, t.name, one.median/1e6, one.fastest/1e6, one.slowest/1e6, one.nodes)
		}
	}

	best := trials[0]
	for _, t := range trials {
		if overall(t, benchmarks).median < overall(best, benchmarks).median {
			best = t
		}
	}
	fmt.Fprintf(table, "\nThe best on this machine is %s = %s.\n", knob, best.name)
	var near []string
	for _, t := range trials {
		if t != best && overall(t, benchmarks).fastest <= overall(best, benchmarks).slowest {
			near = append(near, t.name)
		}
	}
	if len(near) > 0 {
		fmt.Fprintf(table, "Its times overlap those of %s, so that may be noise.\n", strings.Join(near, " and "))
	}
	return table.Flush()
}
