// Package casetest gives tests seeded cases with any kind of goal, and their true distances. It
// stands apart from boardtest so that the tests of package puzzle can use that.
package casetest

import (
	"math/rand/v2"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/boardtest"
	"example.com/fastsolve/internal/puzzle"
)

// Random returns a solvable case with a random target. Its tiles have at most so many different
// numbers, and so many cells of its target are wild.
func Random(rng *rand.Rand, shape bitboard.Shape, numbers, wild int) puzzle.Case {
	for {
		start, target := boardtest.Shuffled(rng, shape), boardtest.Shuffled(rng, shape)
		for _, tiles := range [][]uint8{start.Tiles(), target.Tiles()} {
			for cell, tile := range tiles {
				if tile != 0 {
					tiles[cell] = 1 + (tile-1)%uint8(numbers)
				}
			}
		}
		for _, cell := range rng.Perm(shape.Cells())[:wild] {
			target.Numbers[cell] = bitboard.AnyTile
		}
		if c, err := puzzle.NewCase(&start, &target, puzzle.NoLimit); err == nil && c.Board.Solvable() {
			return c
		}
	}
}

// Any returns a solvable case whose goal is ordinary, partial, of identical tiles, or both.
func Any(rng *rand.Rand, shape bitboard.Shape) puzzle.Case {
	cells := shape.Cells()
	switch rng.IntN(4) {
	case 0:
		return Random(rng, shape, cells, 0)
	case 1:
		return Random(rng, shape, cells, rng.IntN(cells))
	case 2:
		return Random(rng, shape, 1+rng.IntN(cells), 0)
	}
	return Random(rng, shape, 1+rng.IntN(cells/2), rng.IntN(cells/2))
}

// Wander returns so many random legal slides, which may well undo each other.
func Wander(rng *rand.Rand, board bitboard.Board, count int) (slides []bitboard.Move) {
	for len(slides) < count {
		if slide := bitboard.Move(rng.IntN(bitboard.Slides)); board.Slide(slide) {
			slides = append(slides, slide)
		}
	}
	return slides
}

// Distance returns the length of a small sliding case's shortest solution, by breadth-first
// search, or -1 if it has none.
func Distance(c puzzle.Case, metric puzzle.Metric) int {
	seen := map[bitboard.Board]bool{c.Board: true}
	for distance, level := 0, []bitboard.Board{c.Board}; len(level) > 0; distance++ {
		var next []bitboard.Board
		for _, board := range level {
			if c.Colours.MetBy(&board) {
				return distance
			}
			for slide := range bitboard.Move(bitboard.Slides) {
				for child, more := board, true; more && child.Slide(slide); more = metric == puzzle.Multi {
					if !seen[child] {
						seen[child], next = true, append(next, child)
					}
				}
			}
		}
		level = next
	}
	return -1
}
