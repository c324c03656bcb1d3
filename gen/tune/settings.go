package main

import (
	"fmt"
	"regexp"
)

const knobsFile = "gen/knobs/knobs.go"

// settings are values of some knobs, by name.
type settings map[string]string

// declaration matches a knob's line. Its second group is the value, without any quotes.
func declaration(name string) *regexp.Regexp {
	return regexp.MustCompile(`(?m)^(\s*` + name + `\s*=\s*"?)([^"/\r\n]*[^"/\s])`)
}

// valueIn reads a knob from the text of knobsFile.
func valueIn(source []byte, name string) (value string, ok bool) {
	match := declaration(name).FindSubmatch(source)
	if match == nil {
		return "", false
	}
	return string(match[2]), true
}

// applyTo edits the text of knobsFile.
func (s settings) applyTo(source []byte) ([]byte, error) {
	for name, value := range s {
		if _, ok := valueIn(source, name); !ok {
			return nil, fmt.Errorf("%s has no line that sets %s", knobsFile, name)
		}
		source = declaration(name).ReplaceAll(source, []byte("${1}"+value))
	}
	return source, nil
}
