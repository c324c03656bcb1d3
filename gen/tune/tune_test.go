package main

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"example.com/fastsolve/gen/knobs"
)

func TestEveryKnobCanBeReadAndSet(t *testing.T) {
	source, err := os.ReadFile("../../" + knobsFile)
	if err != nil {
		t.Fatal(err)
	}
	for _, changed := range knobs.All {
		edited, err := settings{changed.Name: "B' 7"}.applyTo(source)
		if err != nil {
			t.Fatal(err)
		}
		for _, k := range knobs.All {
			want := fmt.Sprint(k.Value)
			if k.Name == changed.Name {
				want = "B' 7"
			}
			if got, _ := valueIn(edited, k.Name); got != want {
				t.Errorf("after a change of %s, %s is %q, want %q", changed.Name, k.Name, got, want)
			}
		}
	}
}

func TestASweepIsCheckedBeforeItIsBuilt(t *testing.T) {
	for _, c := range []struct{ knob, values, want string }{
		{"PruneDepth", "2 8  14", "2|8|14|"},
		{"TurnOrder", "A A' B B' C C' D D', D' D C' C B' B A' A", "A A' B B' C C' D D'|D' D C' C B' B A' A|"},
		{"PruneDepth", "8 15", "PruneDepth is 15, but must be from 2 to 14"},
		{"PruneDepth", "8 010", "PruneDepth is 010, but"},
		{"SlideOrder", "DLRU DLRR", "SlideOrder is DLRR, but must be an order of"},
		{"PruneDepth", "8", "VALUES must list two or more"},
		{"Prune", "2 8", "PruneDepth: from 2 to 14"},
	} {
		_, trials, err := planSweep(c.knob, c.values)
		got := ""
		for _, trial := range trials {
			got += trial.settings[c.knob] + "|"
		}
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s over %q: %s, want %s", c.knob, c.values, got, c.want)
		}
	}
}

func TestTheReportNamesTheBestAndWhatIsNear(t *testing.T) {
	timed := func(name string, nodes int, milliseconds ...int) *trial {
		output := []byte("goos: linux\n")
		for _, ms := range milliseconds {
			output = fmt.Appendf(output, "BenchmarkSearch/manhattan-4x4-2 \t 3\t %d ns/op\t %d nodes/op\nPASS\n", ms*1e6, nodes)
		}
		return &trial{name: name, output: output}
	}
	var out strings.Builder
	if err := report(&out, "PruneDepth", []*trial{timed("2", 900, 50, 52, 51), timed("8", 400, 19, 30, 29), timed("14", 300, 22, 20, 21)}); err != nil {
		t.Fatal(err)
	}
	const want = `benchmark              PruneDepth   median ms   fastest   slowest   nodes
Search/manhattan-4x4   2            51.00       50.00     52.00     900
Search/manhattan-4x4   8            29.00       19.00     30.00     400
Search/manhattan-4x4   14           21.00       20.00     22.00     300

The best on this machine is PruneDepth = 14.
Its times overlap those of 8, so that may be noise.
`
	if out.String() != want {
		t.Errorf("got\n%swant\n%s", &out, want)
	}
}
