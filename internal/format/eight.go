package format

import (
	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/puzzle"
)

// Eight is the format of POJ 1077 and HDU 1043: nine words a case.
var Eight = register(&Format{
	Name:  "eight",
	Moves: true,
	parse: func(p *Parser) *Error { return p.parseBoardsOf(bitboard.Square(3)) },
	answer: func(out []byte, _ int64, a *puzzle.Answer, style Style) []byte {
		return appendPath(out, a, style, eightLetters, eightUnsolvable)
	},
	Statement: Statement{
		Sides: Range{3, 3}, AnyPath: true,
		write: func(out []byte, p *Puzzle) []byte { return appendRows(out, &p.Start, 'x', ' ') },
		strict: func(s *StrictReader, p *Puzzle) {
			board := filling{Layout: bitboard.Layout{Shape: bitboard.Square(3)}}
			s.fill(&board, s.words(board.Cells(), "nine tiles, as in 1 2 3 x 4 6 7 5 8"), "x")
			p.Start = board.Layout
		},
		claim: func(words [][]byte, _ int64, _ *puzzle.Case, style Style) (puzzle.Answer, error) {
			return claimPath(words, style, eightLetters, eightUnsolvable)
		},
	},
})

const (
	eightLetters    = "dlru"
	eightUnsolvable = "unsolvable"
)
