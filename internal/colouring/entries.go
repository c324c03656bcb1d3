package colouring

import "example.com/fastsolve/internal/bitboard"

// residue is a table's entry: one more than the distance modulo 3, or 0 if there is none. A move
// changes the distance by at most one, so a search that knows the distance before a move can tell it after.
type residue uint8

func residueOf(distance int) residue { return residue(distance%3 + 1) }

// spread returns the two words of a group whose entries all have the residue.
func (r residue) spread() (low, high uint64) { return -uint64(r & 1), -uint64(r >> 1) }

// distanceChange holds what a move does to the distance, by the residues before and after it.
var distanceChange = [4][4]int8{1: {2: 1, 3: -1}, 2: {1: -1, 3: 1}, 3: {1: 1, 2: -1}}

// nearer holds the residue of a distance one less.
var nearer = [4]residue{1: 3, 2: 1, 3: 2}

// entries holds a residue for each rank and cell of the blank. Sixty-four ranks form a group, which
// has two words for each cell: the low bits of the residues, and the high bits.
//
//	| ranks 0 to 63                      | ranks 64 to 127
//	| cell 0    | cell 1    | ... | last | cell 0    | ...
//	| low, high | low, high |     |      | low, high |
//
// The builder thus writes 64 entries at once, and all slides along a row of a 4x4 board stay in one
// cache line.
type entries struct {
	words []uint64
	cells int
}

// index returns where the low word of an entry is.
func (e *entries) index(rank int, blankAt bitboard.Cell) int {
	return 2 * (rank>>6*e.cells + int(blankAt))
}

func (e *entries) at(rank int, blankAt bitboard.Cell) residue {
	i := e.index(rank, blankAt)
	return residueIn(e.words[i], e.words[i+1], uint(rank))
}

func residueIn(low, high uint64, rank uint) residue {
	return residue(low>>(rank&63)&1 | high>>(rank&63)&1<<1)
}

// groups counts the groups of a colouring whose arrangements are few enough for a table.
func (c *colouring) groups() uint64 { return (uint64(c.arrangements())/uint64(c.Cells()) + 63) / 64 }

// tableWords is the size of a colouring's entries.
func (c *colouring) tableWords() uint64 { return 2 * c.groups() * uint64(c.Cells()) }
