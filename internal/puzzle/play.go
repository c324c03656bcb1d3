package puzzle

import (
	"encoding/binary"

	"example.com/fastsolve/internal/bitboard"
)

// Play makes a move from the start. At a wall it reports false, and the case is of no more use.
func (c *Case) Play(move bitboard.Move) bool {
	if c.Kind == Tobo {
		c.Grid = c.Grid.Turn(move)
		return true
	}
	return c.Board.Play(move)
}

// AppendKey appends what tells the start from other positions of the same case. Tiles of one
// colour are not told apart.
func (c *Case) AppendKey(out []byte) []byte {
	if c.Kind == Tobo {
		return binary.LittleEndian.AppendUint64(out, uint64(c.Grid))
	}
	homes := c.Board.Home[:c.Board.Cells()]
	if c.Colours == nil {
		return append(out, homes...)
	}
	for _, home := range homes {
		out = append(out, c.Colours.Of[home])
	}
	return out
}
