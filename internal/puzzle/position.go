package puzzle

import "example.com/fastsolve/internal/bitboard"

// Position is what a user calls a board: a sliding layout without a target, or a Tobo grid.
type Position struct {
	Kind   Kind
	Layout bitboard.Layout // if Sliding
	Grid   bitboard.Grid   // if Tobo
}

// String writes rows, as in "1 2 3/4 5 6/7 0 8", or nine digits for Tobo.
func (p *Position) String() string {
	if p.Kind == Tobo {
		return p.Grid.String()
	}
	return p.Layout.String()
}

// Play makes a legal slide, run or turn.
func (p *Position) Play(move bitboard.Move) {
	if p.Kind == Tobo {
		p.Grid = p.Grid.Turn(move)
		return
	}
	for range move.Tiles() {
		p.Layout.Slide(move.Direction())
	}
}
