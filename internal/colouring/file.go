package colouring

import (
	"encoding/binary"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/puzzle"
	"example.com/fastsolve/internal/store"
)

// docs/files.md describes the file of a colouring.
const (
	fileVersion = 1
	fileMagic   = "fastsolve colouring\n"

	colourLetters = "_abcdefghijklmno" // from the blank to maxColours
	anyLetter     = 'x'
)

// fileName spells out the colouring, as in 3x3-multi-_aabbbxxx-2.3.3.v1.colouring.
func (c *colouring) fileName() string {
	name := fmt.Appendf(nil, "%v-%s-", c.Shape, c.metric)
	for _, wanted := range c.goal[:c.Cells()] {
		if wanted == anyColour {
			name = append(name, anyLetter)
		} else {
			name = append(name, colourLetters[wanted])
		}
	}
	name = append(name, '-')
	for _, count := range c.counts[1 : c.colours()+1] {
		name = fmt.Appendf(name, "%d.", count)
	}
	return fmt.Sprintf("%sv%d.colouring", name, fileVersion)
}

// parseFileName is the inverse of fileName. It refuses what no table could be.
func parseFileName(file string) (c colouring, ok bool) {
	fields := strings.Split(file, "-")
	if len(fields) != 4 {
		return c, false
	}
	var width, height int
	_, _ = fmt.Sscanf(fields[0], "%dx%d", &width, &height) // the name is compared at the end
	shape, err := bitboard.NewShape(width, height)
	counts := strings.Split(fields[3], ".")
	counts = counts[:max(len(counts)-2, 0)]
	if err != nil || width > height || len(fields[2]) != shape.Cells() || len(counts) > maxColours {
		return c, false
	}
	if c.Shape = shape; fields[1] == puzzle.Multi.String() {
		c.metric = puzzle.Multi
	}
	c.counts[blank] = 1
	cells := 1
	for i, text := range counts {
		count, _ := strconv.ParseUint(text, 10, 8)
		c.counts[i+1], cells = uint8(count), cells+int(count)
	}
	left := c.counts
	for cell, letter := range []byte(fields[2]) {
		if c.goal[cell] = anyColour; letter != anyLetter {
			wanted := strings.IndexByte(colourLetters, letter)
			if wanted < 0 || left[wanted] == 0 {
				return c, false
			}
			c.goal[cell] = colour(wanted)
			left[wanted]--
		}
	}
	return c, cells == c.Cells() && c.fileName() == file && c.arrangements() <= largeArrangements
}

func (c *colouring) header() []byte {
	h := binary.NativeEndian.AppendUint32([]byte(fileMagic), fileVersion)
	h = binary.NativeEndian.AppendUint64(h, 8*c.tableWords())
	h = append(h, c.Width, c.Height, byte(c.metric), c.colours())
	h = append(h, c.goal[:c.Cells()]...)
	h = append(h, c.counts[1:c.colours()+1]...)
	// The payload is used where it lies in the file, and the kernel counts on whole cache lines.
	return store.AlignPayload(h, 8*c.tableWords())
}

// Describe implements store.Family.
func (*Library) Describe(file string) (description string, own bool) {
	c, own := parseFileName(file)
	if !own {
		return "", false
	}
	return fmt.Sprintf("%v\t%d colours, %s", c.Shape, c.colours(), c.metric), true
}

// TableIn implements store.Family.
func (l *Library) TableIn(path string) (*store.Table, error) {
	c, own := parseFileName(filepath.Base(path))
	if !own {
		return nil, fmt.Errorf("%s is not the name of a colouring", path)
	}
	t := l.newTable(c)
	l.giveFile(t)
	return &t.Table, nil
}
