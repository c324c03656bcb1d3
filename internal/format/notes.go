package format

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"example.com/fastsolve/internal/bitboard"
)

// noteKind is a reason to tell the user how something was read. Each is told once for an input.
type noteKind uint8

const (
	titleNote noteKind = iota
	headerNote
	commentNote
	emptyCellNote
	indexNote
	highestNote
	toboNote
	repeatedDigitNote
	noteKinds
)

// Notes holds the first note of each kind, or nil.
type Notes [noteKinds]*Error

func (n *Notes) has(kind noteKind) bool { return n[kind] != nil }

// notef makes a note on the current line, unless there is one of its kind.
func (p *Parser) notef(kind noteKind, cause string, arguments ...any) {
	if !p.Notes.has(kind) {
		warning := kind != titleNote && kind != headerNote && kind != toboNote
		p.Notes[kind] = &Error{Line: p.Lines, Cause: fmt.Sprintf(cause, arguments...), Warning: warning}
	}
}

// Add takes the notes on text that follows so many lines. It returns those of a new kind, in the
// order of their lines, which now count from the start of the input.
func (n *Notes) Add(more *Notes, linesBefore int64) (fresh []*Error) {
	for kind, note := range more {
		if note != nil && n[kind] == nil {
			n[kind] = &Error{Line: linesBefore + note.Line, Cause: note.Cause, Warning: note.Warning}
			fresh = append(fresh, n[kind])
		}
	}
	slices.SortStableFunc(fresh, func(a, b *Error) int { return cmp.Compare(a.Line, b.Line) })
	return fresh
}

// noteComment warns of a comment that nobody meant as one: a spreadsheet's error, or a case
// whose index was written as "#1". alone says that no word stands before it.
func (p *Parser) noteComment(comment []byte, alone bool) {
	if p.Notes.has(commentNote) {
		return
	}
	if isSpreadsheetError(comment) {
		p.notef(commentNote, "%s begins with a spreadsheet's error, and is skipped as a comment", Quote(comment))
	} else if alone && hidesCase(bytes.TrimLeft(comment, "#")) {
		p.notef(commentNote, "%s is skipped as a comment: if it is a case, remove the #", Quote(comment))
	}
}

func isSpreadsheetError(comment []byte) bool {
	name := bytes.TrimLeft(comment[1:], "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	letters := len(comment) - 1 - len(name)
	return bytes.HasPrefix(comment, []byte("#N/A")) || bytes.HasPrefix(comment, []byte("#DIV/0!")) ||
		letters >= 3 && len(name) > 0 && (name[0] == '!' || name[0] == '?') && (len(name) == 1 || name[1] != ' ' || len(name) > 2 && name[2]-'0' <= 9)
}

// hidesCase reports whether the text after a # is a row or a case. People who mean a comment put
// a space there, or words.
func hidesCase(text []byte) bool {
	if len(text) == 0 || text[0] == ' ' {
		return false
	}
	numbers, others, digits := 0, 0, 0
	for field := range bytes.FieldsFuncSeq(text, separates) {
		if isNumeric(field) {
			numbers, digits = numbers+1, digits+len(field)
		} else {
			others++
		}
	}
	return numbers > others && (numbers > 1 || digits >= bitboard.GridCells)
}
