package main

import (
	"strings"
	"testing"
	"time"

	"example.com/fastsolve"
)

func TestTheOutlookNamesBothBoundsAndTheFlagThatHelps(t *testing.T) {
	brief := fastsolve.Progress{Bound: 90, Nodes: 2e6, Iteration: 1e6, Forecast: 2e6}
	slow, hopeless, known, between := brief, brief, brief, brief
	slow.Forecast, hopeless.OutOfReach, known.Best, between.Best = 1e9, true, 90, 96
	for _, c := range []struct {
		progress        fastsolve.Progress
		options         fastsolve.Options
		advice, caption string
	}{
		{brief, fastsolve.Options{}, "", "at least 90 moves, 1 second at this bound"},
		{slow, fastsolve.Options{}, "long; --any", "minutes at this bound"},
		{slow, fastsolve.Options{LengthOnly: true}, "long; --within", "at least 90"},
		{hopeless, fastsolve.Options{}, "out of reach", "moves, out of reach;"},
		{known, fastsolve.Options{}, "--any would print it now", ": 90 moves"},
		{between, fastsolve.Options{Within: time.Minute}, "", "90 to 96 moves"},
	} {
		o := newOutlook(c.progress, fastsolve.Progress{}, time.Second)
		if advice := o.advice(&c.options); !strings.Contains(advice, c.advice) || (advice == "") != (c.advice == "") || !strings.Contains(o.caption(), c.caption) {
			t.Errorf("%+v: %q and %q, want %q and %q", c.progress, advice, o.caption(), c.advice, c.caption)
		}
	}
}
