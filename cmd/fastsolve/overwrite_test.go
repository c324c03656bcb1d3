//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestNoOutputMayBeAnInput(t *testing.T) {
	const input = "3413569728\n0000000000\n"
	for script, refused := range map[string]bool{
		"fastsolve --cpuprofile in in":                                         true,
		"fastsolve --memprofile ./in < in":                                     true,
		"ln in hard && fastsolve --trace hard samples in":                      true,
		"ln -s in soft && fastsolve --checkpoint soft in":                      true,
		"fastsolve in >> in":                                                   true,
		"fastsolve merge in 1<> in":                                            true,
		"fastsolve validate tobo in --cpuprofile in":                           true,
		"fastsolve check --protocol testlib in in in in":                       true,
		"fastsolve solve 413569728 --svg in < in":                              true,
		"fastsolve --checkpoint new in > new":                                  true,
		"fastsolve --checkpoint new --cpuprofile ./new in":                     true,
		"ln -s new dangling && fastsolve --checkpoint dangling --trace new in": true,

		"fastsolve generate tobo > tobo":                                        false,
		"fastsolve --cpuprofile /dev/null --trace /dev/null in > /dev/null":     false,
		"mkdir d && fastsolve --cpuprofile d/new --checkpoint new - < in > ./-": false,
		"fastsolve solve 413569728 --svg /dev/stdout > picture":                 false,
	} {
		path := filepath.Join(t.TempDir(), "in")
		if err := os.WriteFile(path, []byte(input), 0o666); err != nil {
			t.Fatal(err)
		}
		shell := exec.Command("sh", "-c", script)
		shell.Dir = filepath.Dir(path)
		said, err := shell.CombinedOutput()
		if (err != nil) != refused || strings.Contains(string(said), "are the same file") != refused {
			t.Errorf("%s: %v, %s", script, err, said)
		}
		if after, _ := os.ReadFile(path); string(after) != input {
			t.Errorf("%s leaves the input as %q", script, after)
		}
	}
}
