package stream_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/boardtest"
	"example.com/fastsolve/internal/format"
	"example.com/fastsolve/internal/stream"
)

// choices hands out a fuzzer's bytes as decisions, and zeros once they run out.
type choices []byte

func (c *choices) below(n int) (choice int) {
	if len(*c) > 0 {
		choice, *c = int((*c)[0])%n, (*c)[1:]
	}
	return choice
}

func oneOf[T any](c *choices, options ...T) T { return options[c.below(len(options))] }

// frame is the punctuation of one way to write a board.
type frame struct{ open, betweenCells, betweenRows, close string }

// These say nothing of the rows, and serve only squares.
var flatFrames = []frame{{"", " ", " ", ""}, {"", ",", ",", ""}, {"(", ", ", ", ", ")"}, {"[\n  ", ",\n  ", ",\n  ", "\n]"}}

var lineFrames = []frame{
	{"", " ", "/", ""}, {"", ", ", " / ", ""}, {"[[", ", ", "], [", "]]"}, {"{{", ",", "},{", "}};"}, {"array([[", ", ", "], [", "]])"},
}

var rowFrames = []frame{
	{"", " ", "\n", ""}, {"  ", "   ", " \n\n  ", " # end"}, {"", ",", "\n", ""}, {"", ";", "\r\n", ""}, {"", "\t", "\r", ""},
	{"[[", " ", "]\n [", "]]"}, {"[\n [", ", ", "],\n [", "]\n]"}, {"[\n [\n  ", ",\n  ", "\n ],\n [\n  ", "\n ]\n]"},
	{"+----+\n| ", " | ", " |\n+----+\n| ", " |\n+----+"}, {"╔══╤══╗\n║", "│", "║\n╟──┼──╢\n║", "║\n╚══╧══╝"},
}

// decorate writes a board in one of the ways that people do.
func decorate(c *choices, layout bitboard.Layout, frames []frame) string {
	f := oneOf(c, frames...)
	quote, spelling := oneOf(c, "", "", `"`, "'"), oneOf(c, "%d", "%d", "%02d", "%3d", "%d.0")
	blanks := []string{"0", "x", "X", "_", ".", "*", "None"}
	if layout.Shape != bitboard.Square(3) && (layout.Width == layout.Height || layout.Tiles()[0] != 1) {
		blanks = append(blanks, strconv.Itoa(layout.Cells()))
	}
	// A list that ends in a comma has no empty cell there.
	if strings.ContainsAny(f.betweenCells, ",;\t|│") && !strings.ContainsAny(f.open, "[({") {
		blanks = append(blanks, "", "")
	}
	blank, text := oneOf(c, blanks...), f.open
	for cell, tile := range layout.Tiles() {
		if cell%int(layout.Width) != 0 {
			text += f.betweenCells
		} else if cell > 0 {
			text += f.betweenRows
		}
		if tile == 0 {
			text += quote + blank + quote
		} else {
			text += quote + fmt.Sprintf(spelling, tile) + quote
		}
	}
	return text + f.close + "\n"
}

// requireDecoratedAsClean reads a few decorated boards as a file, as pairs, and one by one.
func requireDecoratedAsClean(t *testing.T, seed uint64, decisions []byte) {
	c, rng := (*choices)(&decisions), boardtest.Rand(seed)
	shape := bitboard.Shape{Width: uint8(2 + c.below(9)), Height: uint8(2 + c.below(9))}
	frames, sizes := rowFrames, []string{"", shape.String() + "\n", fmt.Sprintln(shape.Height, shape.Width)}
	switch c.below(4) {
	case 0:
		shape.Height = shape.Width
		frames, sizes = []frame{oneOf(c, flatFrames...)}, sizes[:1]
	case 1:
		frames, sizes = lineFrames, sizes[:1]
	}
	size := oneOf(c, sizes...)
	var clean []string
	var file, pairs string
	for range 1 + c.below(3) {
		layout := boardtest.Shuffled(rng, shape)
		if size == "" && isAmbiguous(layout) {
			continue
		}
		text := size + decorate(c, layout, frames)
		if got, err := format.ParsePosition([]byte(text)); err != nil || got.Layout != layout {
			t.Fatalf("%q on its own is %v, %v; want %v", text, &got, err, layout)
		}
		clean, file = append(clean, layout.String()), file+text
		pairs += "from\n" + text + "to\n" + size + decorate(c, bitboard.BlankLast(shape), frames)
	}
	for text, f := range map[string]*format.Format{file: nil, pairs: format.Pairs} {
		if got := read(t, stream.Input{Format: f}, text); got.boards() != strings.Join(clean, ", ") || got.fault != "" {
			t.Fatalf("%q is %s; %s; want %s", text, got.boards(), got.fault, clean)
		}
	}
}

// isAmbiguous reports whether a board needs its size: its first rows are a smaller one, or its top
// row may be a size or a board itself. And ",1,2,3" is also a data frame's header.
func isAmbiguous(layout bitboard.Layout) bool {
	width, tiles := int(layout.Width), layout.Tiles()
	for cells := width * width; cells < len(tiles); cells += width {
		if int(slices.Max(tiles[:cells])) < cells {
			return true
		}
	}
	return layout == bitboard.BlankFirst(bitboard.Square(2)) || width == 2 && tiles[0] > 2 && tiles[1] == 2 || width >= bitboard.GridCells && slices.Max(tiles[1:width]) <= bitboard.GridCells
}

func TestDecoratedBoardsAreReadAsCleanOnes(t *testing.T) {
	rng := boardtest.Rand(1)
	for range boardtest.Effort(50, 300, 100_000) {
		decisions := make([]byte, 32)
		for i := range decisions {
			decisions[i] = byte(rng.Uint32())
		}
		// Small boards have the most readings.
		decisions[0], decisions[1] = decisions[0]%9%(1+decisions[30]%9), decisions[1]%9%(1+decisions[31]%9)
		requireDecoratedAsClean(t, rng.Uint64(), decisions)
	}
}

func FuzzDecoratedBoards(f *testing.F) {
	for kind := range byte(4) {
		f.Add(uint64(kind), []byte{kind, 1, kind, 2, 2, 8, 2, 1, 7})
	}
	f.Fuzz(requireDecoratedAsClean)
}
