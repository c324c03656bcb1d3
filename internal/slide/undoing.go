package slide

import "example.com/fastsolve/internal/bitboard"

// OnlyUndoing forbids nothing but taking back the last slide, which is how papers count nodes.
// Its states are Start, and one for each last slide. It is filled at start-up, which touches one page.
var OnlyUndoing Rules

func init() {
	after := func(move bitboard.Move) uint64 { return uint64(Start) + 1 + uint64(move) }
	for move := range bitboard.Move(bitboard.Slides) {
		OnlyUndoing[Start] |= after(move) << (16 * move)
		for last := range bitboard.Move(bitboard.Slides) {
			if move != last.Opposite() {
				OnlyUndoing[after(last)] |= after(move) << (16 * move)
			}
		}
	}
}
