package main

import (
	"bufio"
	"bytes"
	"errors"
	"hash/crc32"
	"io"
	"os"
)

// layout appends a line of a judge's input, given without its end, as somebody else might write it.
type layout func(out, line []byte) []byte

// rewrite copies a file in this layout.
func (l layout) rewrite(to io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	lines, out := bufio.NewScanner(file), bufio.NewWriter(to)
	for lines.Scan() {
		_, _ = out.Write(l(out.AvailableBuffer(), lines.Bytes())) // Flush returns any error
	}
	return errors.Join(lines.Err(), out.Flush())
}

func ending(end string) layout {
	return func(out, line []byte) []byte { return append(append(out, line...), end...) }
}

// ragged ends lines in ways that cannot be predicted, but are the same in every run.
func ragged(out, line []byte) []byte {
	ends := [...]string{"\n", "\n", " \n", "  \n", "\r\n", "\n\n"}
	return append(append(out, line...), ends[crc32.ChecksumIEEE(line)%uint32(len(ends))]...)
}

func emptyLineAfterEnd(out, line []byte) []byte {
	if out = append(out, line...); string(line) == "END" {
		out = append(out, '\n')
	}
	return append(out, '\n')
}

func alignedColumns(out, line []byte) []byte {
	gap := ""
	for word := range bytes.FieldsSeq(line) {
		if out = append(out, gap...); len(word) == 1 {
			out = append(out, ' ')
		}
		out, gap = append(out, word...), " "
	}
	return append(out, '\n')
}

func tabs(out, line []byte) []byte {
	return append(append(out, bytes.ReplaceAll(line, []byte(" "), []byte("\t"))...), '\n')
}

func lowerAndIndented(out, line []byte) []byte {
	return append(append(append(out, "    "...), bytes.ToLower(line)...), '\n')
}
