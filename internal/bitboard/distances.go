package bitboard

// Distances holds the fewest turns for each Tobo grid, by rank, low nibble first. At two grids a
// byte, it stays in a core's own cache while an input streams past.
type Distances [Grids / 2]byte

// At returns the distance of the grid with a rank.
func (d *Distances) At(rank int) uint8 { return d[uint(rank)/2] >> (uint(rank) % 2 * 4) & 15 }

// Of returns the distance of a solvable grid.
func (d *Distances) Of(grid Grid) uint8 { return d.At(grid.Rank()) }

// FirstTurns returns the shortest solution of a solvable grid that comes first in an order of turns.
func (d *Distances) FirstTurns(grid Grid, order []Move) (moves []Move) {
	for left := d.Of(grid); left > 0; left-- {
		for _, move := range order {
			if next := grid.Turn(move); d.Of(next) < left {
				grid, moves = next, append(moves, move)
				break
			}
		}
	}
	return moves
}
