package format

import (
	"errors"
	"fmt"
	"slices"

	"example.com/fastsolve/internal/puzzle"
)

// ParsePosition reads any BOARD notation.
func ParsePosition(text []byte) (puzzle.Position, error) {
	position, _, err := ReadPosition(text, &puzzle.Goal{})
	return position, err
}

// ReadPosition reads one board, in any form that a file may give it, for a goal that may let its
// numbers repeat. The notes say how anything doubtful was read.
func ReadPosition(text []byte, goal *puzzle.Goal) (position puzzle.Position, notes []string, err error) {
	p := Parser{Goal: *goal}
	if position, err = p.readOnly(text); err != nil {
		return position, nil, withExample(err)
	}
	for _, note := range new(Notes).Add(&p.Notes, 0) {
		notes = append(notes, note.Cause)
	}
	return position, notes, nil
}

func withExample(err error) error {
	return fmt.Errorf(`%w (a board looks like "1 2 3/4 5 6/7 0 8", or "413569728" for Tobo)`, err)
}

// readOnly reads a text that holds one board.
func (p *Parser) readOnly(text []byte) (puzzle.Position, error) {
	p.format = Boards
	p.reset(text)
	if !p.nextLine() {
		if note := p.Notes[commentNote]; note != nil {
			return puzzle.Position{}, errors.New(note.Cause)
		}
		return puzzle.Position{}, errors.New("the board is empty")
	}
	first := p.bookmark()
	if several := p.nextLine(); several {
		return p.readLines(text)
	}
	p.returnTo(first)
	p.skipLabel()
	last := p.words[len(p.words)-1]
	if err := p.readNotation(p.leeway, p.leeway&wildCards == 0); err != nil {
		return puzzle.Position{}, errors.New(p.errorf("%v", err).Cause)
	}
	// In a file, the other lines show which it is.
	if p.index != nil && slices.Equal(p.index, last) && !p.board.empty {
		return puzzle.Position{}, fmt.Errorf("%s stands first and last, and one of the two is extra", Quote(last))
	} else if p.index != nil {
		p.notef(indexNote, "%s before the board is read as its index", Quote(p.index))
	}
	return p.board.position(), nil
}

// readLines reads several lines as a file that has one board, or else as the rows of a BOARD.
func (p *Parser) readLines(text []byte) (puzzle.Position, error) {
	var positions []puzzle.Position
	preamble := Preamble{Goal: p.Goal, leeway: p.leeway}
	used, _, fault := preamble.Read(text, true)
	isFile := fault != nil || preamble.Format.takesGoal()
	if fault == nil && isFile {
		p.positions = &positions
		fault = p.Parse(preamble.Format, text[used:])
		preamble.Notes.Add(&p.Notes, preamble.Lines)
		if p.Notes = preamble.Notes; fault != nil {
			fault.Line += preamble.Lines
		} else if preamble.Format.Counted && preamble.Count != int64(len(positions)) {
			return puzzle.Position{}, fmt.Errorf("%d is neither the size of the board nor the number of boards", preamble.Count)
		} else if len(positions) == 1 {
			return positions[0], nil
		}
	}

	p.format = Boards
	p.reset(text)
	t := &p.tokens
	for t.reset(); p.addLine() && !t.tooDeep; t.endRow() {
	}
	err := p.readNotation(p.leeway, false)
	switch {
	case err == nil:
		return p.board.position(), nil
	case len(positions) > 1:
		return puzzle.Position{}, errors.New("the text has more than one board")
	case fault != nil && (fault.notText || !t.colon || used > 0):
		return puzzle.Position{}, fault
	}
	return puzzle.Position{}, err
}
