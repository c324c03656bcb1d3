package format

import (
	"bytes"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/puzzle"
)

// maxTitleBytes ends an endless input of words.
const maxTitleBytes = 1 << 20

// Preamble reads what stands above the first case: comments, a title, a data frame's header and a
// count. It also recognises the format, unless one is given.
type Preamble struct {
	// Format may be replaced by a copy that knows of a count or an index column.
	Format *Format
	Goal   puzzle.Goal
	Lines  int64 // read so far
	Notes  Notes
	Count  int64 // of cases, if the format is Counted
	Empty  bool  // the input holds no case
	// AfterCR says that it ends in a CR, so an LF that follows is no new line.
	AfterCR bool

	titleBytes int
	leeway     leeway // beside what the goal allows
}

// Read takes the input's next text, and returns how much of it belongs to the preamble. Until it
// is done, it wants the rest again with more behind it. final says that no more will come.
func (r *Preamble) Read(text []byte, final bool) (used int, done bool, err *Error) {
	if used, done, err = r.read(text, final); used > 0 {
		r.AfterCR = text[used-1] == '\r'
	}
	return used, done, err
}

func (r *Preamble) read(text []byte, final bool) (used int, done bool, err *Error) {
	if !final {
		text = text[:endOfLines(text)]
	}
	p := &Parser{Goal: r.Goal, format: r.Format}
	if p.reset(text); r.Format == nil {
		p.format = Grid // any look ahead is for a board of several lines
	}
	p.Lines, p.Notes, p.unfinished, p.leeway = r.Lines, r.Notes, !final, p.leeway|r.leeway
	if r.AfterCR && bytes.HasPrefix(text, []byte("\n")) {
		p.at = 1
	}
	for p.nextLine() {
		here := p.bookmark()
		r.Lines, r.Notes = here.linesBefore, p.Notes
		if hasControl(p.line[:len(p.line)-len(p.tokens.comment)]) {
			return 0, true, p.notText()
		}
		if title := p.isTitle(); !p.skipHeader(title) && title && !p.starved {
			if r.titleBytes += len(p.line) + 1; r.titleBytes > maxTitleBytes {
				return 0, true, p.errorf("no case in the first 1 MiB of words")
			}
			if !p.format.headings {
				p.notef(titleNote, "skipped the title %s", Quote(p.line))
			}
			continue
		}
		// The parser will make its own notes on the cases that are looked at here.
		header, comment := p.Notes[headerNote], p.Notes[commentNote]
		format, count, err := p.open(r.Format)
		if p.starved {
			return here.at, false, nil
		}
		r.Format, r.Count, r.Lines, r.Notes[headerNote], r.Notes[commentNote] = format, count, p.Lines, header, comment
		return p.at, true, err
	}
	if final && r.titleBytes > 0 {
		return 0, true, &Error{Line: p.firstTitleLine(), Cause: "the input has words, but no case"}
	}
	r.Lines, r.Notes, r.Empty = p.Lines, p.Notes, final
	return p.at, final, nil
}

func (p *Parser) firstTitleLine() int64 {
	if title := p.Notes[titleNote]; title != nil {
		return title.Line
	}
	return max(p.Lines, 1)
}

// open settles the format at the first line that is no title, and reads any count there. It
// leaves the parser before the first case.
func (p *Parser) open(given *Format) (f *Format, count int64, err *Error) {
	if len(p.tokens.words) == 0 {
		return Boards, 0, nil // a header, and nothing below it
	}
	if p.tokens.tooDeep {
		return nil, 0, p.errorf("%v", errTooDeep)
	}
	here, indexed := p.bookmark(), p.format.columns > 0
	counted := given != nil && given.Counted
	if f = given; !counted && !indexed && p.format.mayCount {
		if counted, err = p.isCount(given); counted {
			f = p.format.variant(func(f *Format) { f.Counted = true })
		}
	}
	if f == nil && err == nil {
		f, err = p.recognise()
	}
	switch {
	case err != nil:
		return nil, 0, err
	case counted:
		n, ok := number(p.words[0])
		if !ok || len(p.words) > 1 {
			return nil, 0, p.errorf("expected the number of cases, found %s", Quote(p.line))
		}
		return f, int64(n), nil
	case indexed:
		f = f.variant(func(f *Format) { f.columns = p.format.columns })
	}
	p.at, p.Lines = here.at, here.linesBefore
	return f, 0, nil
}

// isCount tells the number of boards from the size of the first. A number that can be its size is.
func (p *Parser) isCount(given *Format) (bool, *Error) {
	t := &p.tokens
	count, ok := number(t.words[0])
	if !ok || len(t.words) > 1 || len(t.words[0]) >= bitboard.GridCells {
		return false, nil
	}
	here, line, mayBeRow := p.bookmark(), p.Lines, t.hasEmpty()
	defer p.returnTo(here)
	if p.format.headings {
		return !mayBeRow || !p.nextLine() || len(t.words) != 2, nil
	}
	if (anySides.Has(count) || mayBeRow) && p.readPosition(p.leeway, p.shapeOfRows, true) == nil {
		return false, nil
	}
	if p.returnTo(here); !p.nextLine() {
		return count == 0, nil
	}
	if row := tilesOf(t.words); given == nil && row.count == 4 && count != 4 && !row.faulty && !row.whole() && t.rows() == 1 {
		// The two formats answer in different words.
		p.Lines = line
		return false, p.errorf("%d is not the size of the rows below: if it counts 4x4 boards, use --format uva10181 or --format grid", count)
	}
	switch _, isSize := t.rowsAndColumns(); {
	case len(t.words) == 1 && opensWithSize(t.words[0]) && !t.hasEmpty(), isSize && count != 2:
		return true, nil
	case len(t.words) == count && count != 2 && (count > bitboard.MaxSide && !isSquare(count) || !t.looksWhole()):
		return false, nil // it is the size of a faulty board
	case len(t.words) > 1 && !anySides.Has(count) && !mayBeRow && t.mostlyCells():
		return true, nil // so that a fault below is the one that is told
	}
	return p.readPosition(p.leeway, p.shapeOfRows, true) == nil, nil
}
