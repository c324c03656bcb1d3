package draw

import (
	"fmt"
	"slices"

	"example.com/fastsolve/internal/bitboard"
)

// colour is one of the 256 colours of a terminal, from 16 on, so that text and SVG look alike.
type colour uint8

// All are light: black digits stay readable on them, in grey print too.
const (
	red    colour = 210
	orange colour = 215
	yellow colour = 227
	lime   colour = 191
	green  colour = 114
	mint   colour = 122
	sky    colour = 117
	blue   colour = 111
	violet colour = 183
	pink   colour = 218
	grey   colour = 253 // for a tile that the goal does not show
)

// rainbows has a colour for each row, by the number of rows.
var rainbows = [bitboard.MaxSide + 1][]colour{
	2:  {red, sky},
	3:  {red, yellow, sky},
	4:  {red, yellow, green, sky},
	5:  {red, yellow, green, sky, violet},
	6:  {red, orange, yellow, green, sky, violet},
	7:  {red, orange, yellow, green, mint, blue, violet},
	8:  {red, orange, yellow, green, mint, blue, violet, pink},
	9:  {red, orange, yellow, green, mint, sky, blue, violet, pink},
	10: {red, orange, yellow, lime, green, mint, sky, blue, violet, pink},
}

// colourOf returns the colour of a tile's home row. Identical tiles take that of their first home.
func (f *Film) colourOf(tile uint8) colour {
	home := slices.Index(f.goal.Tiles(), tile)
	if home < 0 {
		return grey
	}
	row, _ := f.goal.Place(bitboard.Cell(home))
	return rainbows[f.goal.Height][row]
}

// ansi returns the escape sequence for black text on the colour.
func (c colour) ansi() string { return fmt.Sprintf("\x1b[38;5;16;48;5;%dm", c) }

// hex spells the colour for SVG. A terminal has a cube of 6×6×6 colours from 16, and greys from 232.
func (c colour) hex() string {
	if c >= 232 {
		return fmt.Sprintf("#%02[1]x%02[1]x%02[1]x", 8+10*int(c-232))
	}
	levels, index := [...]int{0, 95, 135, 175, 215, 255}, c-16
	return fmt.Sprintf("#%02x%02x%02x", levels[index/36], levels[index/6%6], levels[index%6])
}
