package puzzle

import "example.com/fastsolve/internal/bitboard"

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
