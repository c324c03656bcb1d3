package format

import (
	"bytes"
	"errors"

	"example.com/fastsolve/internal/puzzle"
)

// Boards has one BOARD a line, after any index.
var Boards = register(&Format{
	Name:      "boards",
	Moves:     true,
	recognise: func(o *opening) bool { return isNumeric(o.words[0]) && !opensTobo(o) && !opensGrid(o) },
	parse:     parseBoards,
	cut:       cutLines,
	answer:    appendBoardAnswer,
	Statement: Statement{
		Sides: anySides, Rectangles: true, strict: strictBoard, claim: claimBoard,
		write: func(out []byte, p *Puzzle) []byte { return appendRows(out, &p.Start, '0', '/') },
	},
})

func parseBoards(p *Parser) *Error {
	for p.nextCase() {
		position, err := ParsePosition(withoutIndex(p.line, p.words))
		if err != nil {
			return p.errorf("%v", err)
		}
		if position.Kind == puzzle.Tobo {
			p.Cases = append(p.Cases, puzzle.Case{Kind: puzzle.Tobo, Grid: position.Grid, Limit: p.Limit})
		} else if err := p.addBoard(&position.Layout); err != nil {
			return err
		}
	}
	return nil
}

// withoutIndex drops the first word of a line if it is a number that the board has no place for.
func withoutIndex(line []byte, words [][]byte) []byte {
	index := words[0]
	if len(words) < 2 || !allDigits(bytes.TrimRight(index, ".)")) {
		return line
	}
	_, indexed := squareRoot(len(words) - 1)
	if first, rest, hasRows := bytes.Cut(line, []byte("/")); hasRows && bytes.Contains(bytes.Join(words, nil), []byte("/")) {
		second, _, _ := bytes.Cut(rest, []byte("/"))
		indexed = len(appendWords(nil, first)) == len(appendWords(nil, second))+1
		// A short second row is no sign of an index.
		if _, others, _ := bytes.Cut(rest, []byte("/")); indexed {
			third, _, _ := bytes.Cut(others, []byte("/"))
			indexed = len(appendWords(nil, third)) != len(appendWords(nil, first))
		}
	} else if bytes.Contains(words[1], []byte(":")) {
		indexed = true
	}
	if !indexed {
		return line
	}
	_, rest, _ := bytes.Cut(line, index)
	return rest
}

func appendBoardAnswer(out []byte, _ int64, a *puzzle.Answer, style Style) []byte {
	if a.Status != puzzle.Solved {
		return appendUnsolved(out, a, "unsolvable")
	}
	if out = appendInt(out, a.Length); !style.LengthOnly {
		out = AppendMoves(append(out, '\t'), a.Moves, a.Kind, style.TileLetters)
	}
	return append(out, '\n')
}

// strictBoard takes any notation that the solver does, since no statement prefers one.
func strictBoard(s *StrictReader, p *Puzzle) {
	line := s.line("a board")
	if bytes.IndexByte(line, '#') >= 0 {
		s.failf("%s has a comment", Quote(line))
	}
	words := appendWords(nil, line)
	if len(words) > 0 {
		line = withoutIndex(line, words)
	}
	position, err := ParsePosition(line)
	if err != nil {
		s.failf("%v", err)
	}
	p.Start, p.Grid = position.Layout, position.Grid
}

func claimBoard(words [][]byte, _ int64, c *puzzle.Case, style Style) (puzzle.Answer, error) {
	if _, ok := match(words, "unsolvable"); ok {
		return puzzle.Answer{Status: puzzle.Unsolvable}, nil
	}
	if limit, ok := match(words, "not within # moves"); ok {
		return puzzle.Answer{Status: puzzle.NotWithinLimit, Limit: limit}, nil
	}
	length, ok := match(words[:1], "#")
	moves, err := ParseMoves(bytes.Join(words[1:], []byte(" ")), c.Kind, style.TileLetters)
	if !ok || err != nil {
		return puzzle.Answer{}, errors.New(`expected a length and its moves, or "unsolvable"`)
	}
	return puzzle.Answer{Status: puzzle.Solved, Length: length, Moves: moves}, nil
}
