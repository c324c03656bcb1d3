//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/fastsolve"
)

func TestMergeTakesMoreShardsThanMayBeOpen(t *testing.T) {
	const shards = 300
	dir, input := t.TempDir(), strings.Repeat("3413569728\n1413569728\n0123456789\n", shards)
	solver, err := fastsolve.New(fastsolve.Options{})
	if err != nil {
		t.Fatal(err)
	}
	answer := func(options fastsolve.StreamOptions) []byte {
		var out bytes.Buffer
		if _, err := solver.Stream(t.Context(), strings.NewReader(input), &out, options); err != nil {
			t.Fatal(err)
		}
		return out.Bytes()
	}
	for index := range shards {
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprint(index, ".shard")), answer(fastsolve.StreamOptions{Shard: index, Shards: shards}), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, script := range []string{"fastsolve merge *.shard", "cat 1*.shard | fastsolve merge [02-9]*.shard -"} {
		merge := exec.Command("sh", "-c", "ulimit -n 32 && "+script)
		merge.Dir = dir
		if got, err := merge.CombinedOutput(); err != nil || !bytes.Equal(got, answer(fastsolve.StreamOptions{})) {
			t.Errorf("%s: %v, %.200s", script, err, got)
		}
	}
}

func TestAShardThatChangesDuringAMergeIsNoticed(t *testing.T) {
	r := newResumable(t, "old")
	path, buffer := filepath.Join(r.dir, "input"), make([]byte, 3)
	var inputs shardFiles
	inputs.add(path)
	_, err := inputs.files[0].ReadAt(buffer, 0)
	r.must(err)
	r.must(os.WriteFile(path+".new", []byte("new"), 0o666))
	r.must(os.Rename(path+".new", path))
	if n, err := inputs.files[0].ReadAt(buffer, 0); n > 0 || err == nil {
		t.Errorf("read %q, %v", buffer[:n], err)
	}
}

func TestMergeReadsAPipeOnlyAsFarAsItChecks(t *testing.T) {
	const shard = "echo 1234567X8 | fastsolve --shard "
	for script, want := range map[string]string{
		"fastsolve merge /dev/zero":                      "/dev/zero: it is not a fastsolve shard",
		"{ " + shard + "0/1; yes; } | fastsolve merge -": "stdin: it is not a fastsolve shard",
		"fastsolve merge absent":                         "absent: no such file",
		"mkfifo a b && { { " + shard + "1/2 > a; " + shard + "0/2 > b; } & fastsolve merge a b; }": "1\tR\n",
	} {
		merge := exec.Command("sh", "-c", "ulimit -f 1000 && "+script)
		merge.Dir = t.TempDir()
		if got, _ := merge.CombinedOutput(); !strings.Contains(string(got), want) {
			t.Errorf("%s: %.200q, want %q", script, got, want)
		}
	}
}
