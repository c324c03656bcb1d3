package draw

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

// Sizes in pixels.
const (
	sheetWidth = 760 // about that of a printed page
	margin     = 16
	headHeight = 52
	// The most that a letter takes on average, in common fonts.
	titleLetter  = 12
	legendLetter = 7
)

const (
	paperColour    = "#ffffff"
	trayColour     = "#4a5563"
	inkColour      = "#14191f"
	wastefulColour = "#c01818"
)

// WriteSVG draws one picture that needs no script and no other file. It has a looping animation at
// the top left, which a viewer that cannot animate shows at the start, and then still frames.
func (f *Film) WriteSVG(w io.Writer) error {
	corner := point{margin, margin + headHeight}
	moving := newAnimation(f, corner)
	still := newStoryboard(f, corner, moving.size)
	headWidth := max(titleLetter*utf8.RuneCountInString(f.Title), legendLetter*utf8.RuneCountInString(f.Legend))
	size := point{
		max(corner.x+max(moving.size.x, headWidth), still.end.x) + margin,
		max(corner.y+moving.size.y, still.end.y) + margin,
	}

	// The buffer keeps the first error, for Flush to report.
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="%d" height="%d" viewBox="0 0 %v" role="img" font-family="sans-serif" text-anchor="middle" fill="%s">`+"\n",
		size.x, size.y, size, inkColour)
	fmt.Fprintf(out, "<title>%v: %s</title>\n", f.start, escape(f.Title))
	fmt.Fprintf(out, `<rect width="%d" height="%d" fill="%s"/>`+"\n", size.x, size.y, paperColour)
	fmt.Fprintf(out, `<text x="%d" y="%d" font-size="18" font-weight="bold" text-anchor="start">%s</text>`+"\n", margin, margin+18, escape(f.Title))
	fmt.Fprintf(out, `<text x="%d" y="%d" font-size="12" text-anchor="start">%s</text>`+"\n", margin, margin+38, escape(f.Legend))
	moving.write(out)
	still.write(out)
	out.WriteString("</svg>\n")
	return out.Flush()
}

// ink returns the attribute that colours the name of a move.
func (s step) ink() string {
	if s.wasteful {
		return ` fill="` + wastefulColour + `"`
	}
	return ""
}

// escape makes text safe between XML tags. Importing encoding/xml for this would add to the
// start-up time of every command.
func escape(text string) string {
	var safe strings.Builder
	for _, char := range text {
		switch {
		case char == '<' || char == '>' || char == '&':
			fmt.Fprintf(&safe, "&#%d;", char)
		case char < ' ' || char == 0xFFFE || char == 0xFFFF: // XML has no way to write most of these
			safe.WriteByte(' ')
		default:
			safe.WriteRune(char)
		}
	}
	return safe.String()
}
