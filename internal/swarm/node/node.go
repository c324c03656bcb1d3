// Package node is the memory layout that the swarm kernel and its generator agree on.
package node

// A node is one uint64 in each of these arrays. It holds no board, only how it differs from its
// root: the cells that the blank has left, and the tiles that took its place there. The blank
// changes colour with every move, as on a chessboard, so there is a list for each colour.
const (
	// Place is | away 4 | untried 4 | - 8 | slack 8 | left 8 | -side 8 | side 8 | board 9 | blank 7 |.
	// Untried has a bit for each move that is within the bound and not yet made, and away for each
	// that takes a tile away from its home. Left counts the moves up to the bound.
	Place = iota
	// NextCells has a byte for each cell left, of the colour that the blank moves to next.
	NextCells
	// NextTiles has the matching tiles with the top bit set, or 0 once the blank has come back.
	NextTiles
	OwnCells
	OwnTiles
	Fields
)

// A draft is a child between the kernel's passes: its fields so far, and one more.
const (
	// ListedNeighbours has sixteen bits for each move: the tile there if it is in a list, or 0.
	ListedNeighbours = Fields + iota
	DraftFields
)

// The bytes of Place.
const (
	SideByte = 2 + iota
	MinusSideByte
	LeftByte
	SlackByte
	UndoByte // in a draft, the bit of the move that would undo the last
	MovesByte
)

const (
	// Width is the most lanes in a vector.
	Width = 8
	// MaxMoves is the longest path that the lists hold.
	MaxMoves = 16
	// BoardBytes is the distance between two roots' boards.
	BoardBytes = 128
	// MaxBoards is how many are searched together, and Paths how many paths are followed at once.
	MaxBoards = 512
	Paths     = 128

	// Each array is a stack of nodes that wait, and from Tips on the ends of the paths. The stack
	// passes Roomy only while a single path is followed, and so by no more than one path's length.
	Roomy  = MaxBoards + 2*Paths*MaxMoves
	Tips   = Roomy + 2*MaxMoves + Width
	Stride = Tips + Paths + Width
)
