package colouring

import (
	"math/bits"
	"slices"
	"sync/atomic"

	"example.com/fastsolve/internal/bitboard"
)

// memo holds the solution of each board that a descent has passed, by rank and cell of the blank, or
// 0. The rest of a first shortest solution is itself the first one, so in a large input nearly every
// descent meets a known board within a step or two. Workers that race to store a solution store
// the same. A solution is its slides, two bits each from the lowest, and then a one:
//
//	| 0 ... 0 1 | last | ... | second | first |
type memo []atomic.Uint64

const (
	// memoArrangements admits the 3x3 board, none of whose solutions is too long for a word.
	memoArrangements = 1 << 18
	memoSlides       = 31
	noSlides         = 1
)

func (p *packedView) descendByMemo(moves []bitboard.Move, d *descent) []bitboard.Move {
	// passed holds the places in the memo of the last boards, by their number modulo its size.
	var passed [memoSlides + 1]int32
	var solution uint64
	steps := 0
	for ; ; steps++ {
		place := d.rank*p.cells + int(d.blankAt)
		if solution = p.memo[place].Load(); solution != 0 {
			break
		}
		move, ok := p.step(d)
		if !ok {
			solution = noSlides
			break
		}
		moves, passed[steps%len(passed)] = append(moves, move), int32(place)
	}

	known := bits.Len64(solution) / 2
	longer := solution
	for back := 1; back <= min(steps, memoSlides-known); back++ {
		longer = longer<<2 | uint64(moves[len(moves)-back])
		p.memo[passed[(steps-back)%len(passed)]].Store(longer)
	}
	moves = slices.Grow(moves, known)[:len(moves)+known]
	rest := moves[len(moves)-known:]
	for i := range rest {
		rest[i], solution = bitboard.Move(solution&3), solution>>2
	}
	return moves
}
