package format

import (
	"fmt"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/puzzle"
)

// Error is a fault in an input, or a warning about one.
type Error struct {
	Line     int64 // from 1, in the text that was parsed
	Cause    string
	cutShort bool // more text could have mended it
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// Padding is the spare capacity, zeroed, that text needs after its end for the fast paths to run.
const Padding = 128

// Parser reads the cases in one piece of an input. It may be used again for the next piece.
type Parser struct {
	Goal  puzzle.Goal // for formats that carry no target
	Limit int32       // for formats that carry no limit

	// What the last piece held.
	Cases    []puzzle.Case
	Verdicts []Verdict // in place of Cases, from ParseVerdicts
	Lines    int64
	Warning  *Error
	Ended    bool  // a terminator closed the input
	Beyond   int64 // the first line with words after the terminator, or 0

	text       []byte
	at         int
	lineStart  int
	line       []byte
	words      [][]byte
	caseStart  int  // where the case being read begins, or the next will
	unfinished bool // more text follows this piece
	caseLines  []int64
	plain      bool // tests use it to turn the fast paths off
	tiles      bitboard.Tiles
}

// Parse reads whole cases. On an error, Cases holds those that came before it.
func (p *Parser) Parse(f *Format, text []byte) *Error {
	p.reset(text)
	return f.parse(p)
}

func (p *Parser) reset(text []byte) {
	p.Cases, p.Verdicts, p.Lines, p.Warning, p.Ended, p.Beyond = p.Cases[:0], p.Verdicts[:0], 0, nil, false, 0
	p.text, p.at, p.caseStart, p.caseLines = text, 0, 0, p.caseLines[:0]
}

// nextLine goes to the next line that has words, or reports false at the end of the text.
func (p *Parser) nextLine() bool {
	for p.lineStart = p.at; p.at < len(p.text); p.lineStart = p.at {
		line, length := firstLine(p.text[p.at:])
		p.at += length
		p.Lines++
		if p.line, p.words = line, appendWords(p.words[:0], line); len(p.words) > 0 {
			return true
		}
	}
	return false
}

// nextCase is nextLine between cases.
func (p *Parser) nextCase() bool {
	more := p.nextLine()
	p.caseStart = p.lineStart
	return more
}

// LineOfCase returns the line where a case of a Counted format begins, or failed to.
func (p *Parser) LineOfCase(index int) int64 { return p.caseLines[index] }

// FirstWords returns the number of the first line of a text that has words, or 0.
func FirstWords(text []byte) int64 {
	if p := (Parser{text: text}); p.nextLine() {
		return p.Lines
	}
	return 0
}

func (p *Parser) errorf(cause string, arguments ...any) *Error {
	return &Error{Line: p.Lines, Cause: fmt.Sprintf(cause, arguments...)}
}

func (p *Parser) cutShort(what string) *Error {
	return &Error{Line: p.Lines, Cause: "the input is cut short: " + what, cutShort: true}
}

// continueCase goes to the next line once this one is used up. If the case ends there, the fault
// is placed at its last line, wherever the input was cut into chunks.
func (p *Parser) continueCase(missing func() string) *Error {
	last := p.Lines
	ended := len(p.words) == 0 && !p.nextLine()
	if !ended && !isKeyword(p.words[0], "START") {
		return nil
	}
	return &Error{Line: last, Cause: "the case is cut short: " + missing(), cutShort: ended}
}

// readBoard fills a layout from the words that are left on this line and from the next lines.
// A line may hold several rows, but a row may not span lines: that would hide a short one.
func (p *Parser) readBoard(shape bitboard.Shape, name string) (bitboard.Layout, *Error) {
	board := filling{Layout: bitboard.Layout{Shape: shape}}
	width := int(shape.Width)
	for row := 1; row <= int(shape.Height); row++ {
		// The shape shows a user what size was taken, where the text gives none.
		place := func() string { return fmt.Sprintf("row %d of the %v %s", row, shape, name) }
		missing := func() string { return place() + " is missing" }
		if err := p.continueCase(missing); err != nil {
			return board.Layout, err
		}
		if isKeyword(p.words[0], "END") {
			return board.Layout, p.errorf("the case is cut short: %s", missing())
		}
		rest := len(p.words) - width
		if rest > 0 && isKeyword(p.words[len(p.words)-1], "END") {
			rest--
		}
		if err := board.add(p.words[:min(width, len(p.words))]); err != nil {
			return board.Layout, p.errorf("in %s, %v", place(), err)
		}
		if rest > width && rest%width != 0 {
			return board.Layout, p.errorf("the line has %d tiles, which do not make whole rows of the %v %s", width+rest, shape, name)
		}
		if rest < 0 || rest%width != 0 {
			return board.Layout, p.errorf("%s has %d tiles, not %d", place(), width+rest, width)
		}
		p.words = p.words[width:]
	}
	return board.Layout, nil
}

// addBoard adds a case whose target and limit come from the options.
func (p *Parser) addBoard(start *bitboard.Layout) *Error {
	target, err := p.Goal.For(start.Shape)
	if err != nil {
		return p.errorf("%v", err)
	}
	p.Cases = append(p.Cases, puzzle.Case{Board: bitboard.NewBoard(start, &target), Limit: p.Limit})
	return nil
}

// parseBoardsOf reads boards of one shape, each of which ends a line.
func (p *Parser) parseBoardsOf(shape bitboard.Shape) *Error {
	for p.nextCase() {
		p.caseLines = append(p.caseLines, p.Lines)
		if err := p.parseBoardOf(shape); err != nil {
			return err
		}
	}
	return nil
}

func (p *Parser) parseBoardOf(shape bitboard.Shape) *Error {
	start, err := p.readBoard(shape, "board")
	if err != nil {
		return err
	}
	if len(p.words) > 0 {
		return p.errorf("the board has more than %d tiles", shape.Cells())
	}
	return p.addBoard(&start)
}

// filling is a layout that is being read. Once it is full, it is valid.
type filling struct {
	bitboard.Layout
	count int
	seen  [bitboard.MaxCells]bool
}

func (f *filling) add(words [][]byte) error {
	for _, word := range words {
		n, ok := tile(word)
		switch {
		case !ok && !allDigits(word):
			return fmt.Errorf("%s is not a tile", Quote(word))
		case !ok || n >= f.Cells():
			return fmt.Errorf("tile %s is out of range: a %v board has 1 to %d and a blank", Quote(word), f.Shape, f.Cells()-1)
		case f.seen[n] && n == 0:
			return fmt.Errorf("the blank is repeated")
		case f.seen[n]:
			return fmt.Errorf("tile %d is repeated", n)
		}
		f.seen[n], f.Numbers[f.count] = true, uint8(n)
		f.count++
	}
	return nil
}
