package search

import (
	"fmt"
	"math/bits"

	"example.com/fastsolve/internal/bitboard"
)

// Share is one of Count disjoint parts of a tree. The zero Share is the whole.
type Share struct {
	Index, Count int
	// Wide is for the trees of the multi-tile metric, in which one move branches about as much as two
	// single slides. It deals at half the depth, since every share walks the nodes above the deal.
	Wide bool
}

// Deal names how the tree is dealt out, or is empty for the zero Share. Shares of different deals
// would leave gaps, so stored files carry the name: change it whenever owns changes.
func (s Share) Deal() string {
	if s.Count == 0 {
		return ""
	}
	if s.Count <= 1<<roundLevels {
		return fmt.Sprintf("fnv1a/%d", s.depth())
	}
	return fmt.Sprintf("fnv1a/%d/%d", s.depth(), roundLevels/s.levelsPerMove())
}

// levelsPerMove is how often one move is taken to double the paths.
func (s Share) levelsPerMove() int {
	if s.Wide {
		return 2
	}
	return 1
}

// depth is the move at which the tree is dealt out: deep enough that no subtree is much of a share.
// Like owns, it depends on no heuristic.
func (s Share) depth() int {
	if s.Count <= 1 {
		return 0
	}
	levels := 12 + bits.Len(uint(s.Count-1))
	return (levels + s.levelsPerMove() - 1) / s.levelsPerMove()
}

// roundLevels is the distance between the rounds of a deal. Each round, counted back from depth,
// divides a group of shares into at most 2^roundLevels, so a share walks only its own group's part of
// what lies below. With one round, each of 4096 shares would walk half a billion nodes of a 5x5.
const roundLevels = 4

// owns reports whether a path may lead into the share, if its prefixes do. It deals out paths by a
// hash: FNV-1a, then mixed so that the last moves reach the top bits.
func (s Share) owns(path []bitboard.Move) bool {
	above := (s.depth() - len(path)) * s.levelsPerMove()
	if above < 0 || above%roundLevels != 0 || s.Count <= 1<<above {
		return true
	}
	group := 1 << (above + roundLevels)
	first := s.Index / group * group
	hash := uint64(14695981039346656037)
	for _, move := range path {
		hash = (hash ^ uint64(move)) * 1099511628211
	}
	index, _ := bits.Mul64((hash^hash>>32)*0x9E3779B97F4A7C15, uint64(min(group, s.Count-first)))
	return (first+int(index))>>above == s.Index>>above
}
