//go:build unix

package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// The validators of a package are built and called as a judge does it.
func TestKattisPackageJudgesItsOwnData(t *testing.T) {
	t.Setenv("FASTSOLVE_CACHE", t.TempDir())
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	folder := filepath.Join(t.TempDir(), "with space", "missingpiece")
	require := func(status int, stdin, path string, args ...string) {
		t.Helper()
		cmd := exec.Command(path, args...)
		if stdin != "" {
			text, err := os.ReadFile(stdin)
			if err != nil {
				t.Fatal(err)
			}
			cmd.Stdin = bytes.NewReader(text)
		}
		if out, err := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != status {
			t.Fatalf("%v: got %v, want status %d\n%s", cmd, err, status, out)
		}
	}
	script := filepath.Join("..", "..", "mk", "kattis.sh")
	require(0, "", "sh", script, "missing-piece", folder, "fastsolve")
	require(2, "", "sh", script, "missing-piece", folder, "fastsolve")

	validator, checker := folder+"/input_validators/validate/", folder+"/output_validators/check/"
	require(0, "", validator+"build")
	require(0, "", checker+"build")
	data := folder + "/data/secret/1-tricky"
	require(kattisAccepted, data+".in", validator+"run", "maxn=10", "--json")
	require(kattisRejected, data+".ans", validator+"run")
	require(kattisAccepted, data+".ans", checker+"run", data+".in", data+".ans", t.TempDir(), "case_sensitive", "--foo")
	require(kattisRejected, folder+"/data/sample/1.ans", checker+"run", data+".in", data+".ans", t.TempDir())
}
