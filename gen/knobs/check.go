package knobs

import (
	"errors"
	"fmt"
	"log"
	"slices"
	"strconv"
	"strings"
)

// Knob describes one of the constants, for the checks and for `make sweep`.
type Knob struct {
	Name      string
	Value     any // an int or a string
	Range     Range
	Benchmark string // a pattern for those that show it
}

// Range is the values that a knob may take.
type Range struct {
	Text  string // completes "it must be"
	holds func(value string) bool
}

func between(least, most, step int) Range {
	text := fmt.Sprintf("from %d to %d", least, most)
	if step > 1 {
		text = fmt.Sprintf("a multiple of %d %s", step, text)
	}
	return Range{text, func(value string) bool {
		n, err := strconv.Atoi(value)
		return err == nil && value == strconv.Itoa(n) && least <= n && n <= most && n%step == 0
	}}
}

func orderOf(moves, separator string) Range {
	sorted := func(text string) []string { return slices.Sorted(slices.Values(strings.Split(text, separator))) }
	return Range{fmt.Sprintf("an order of %q", moves), func(value string) bool { return slices.Equal(sorted(value), sorted(moves)) }}
}

// Check fails if the knob cannot take a value.
func (k Knob) Check(value string) error {
	if !k.Range.holds(value) {
		return fmt.Errorf("%s is %s, but must be %s", k.Name, value, k.Range.Text)
	}
	return nil
}

// MustBeValid ends the program if a knob is out of its range. Every generator calls it first, so
// that a bad setting changes no file.
func MustBeValid() {
	var err error
	for _, k := range All {
		err = errors.Join(err, k.Check(fmt.Sprint(k.Value)))
	}
	if err != nil {
		log.SetFlags(0)
		log.Fatal("gen/knobs/knobs.go: ", err)
	}
}
