package colouring

import (
	"math/bits"
	"slices"
	"sync/atomic"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/puzzle"
	"example.com/fastsolve/internal/store"
)

// memo holds the solution of each board that a descent has passed, by rank and cell of the blank, or
// 0. The rest of a first shortest solution is itself the first one, so in a large input nearly every
// descent meets a known board within a step or two. Workers that race to store a solution store
// the same. A solution is its slides, two bits each from the lowest, and then a one:
//
//	| 0 ... 0 1 | last | ... | second | first |
type memo []uint64

const (
	memoSlides = 31 // the most that fit a word, and that a 3x3 board needs
	noSlides   = 1
)

// newMemo serves the ordinary goals of 3x3 and 4x2, which are few, and returns nil for others. It
// lies in a huge page, since faulting in small ones would take as long as building the table.
func newMemo(fine *colouring, t *table, s *store.Store) memo {
	if t.metric != puzzle.Single || !fine.distinct() || t.Cells() < 8 || t.Cells() > 9 {
		return nil
	}
	arena, err := s.NewArena(8 * uint64(t.arrangements()))
	if err != nil {
		return nil
	}
	return arena.Longs
}

func (p *packedView) descendByMemo(moves []bitboard.Move, d *descent) []bitboard.Move {
	// passed holds the slots in the memo of the last boards, by their number modulo its size.
	var passed [memoSlides + 1]int32
	var solution uint64
	steps := 0
	for ; ; steps++ {
		slot := d.rank*p.cells + int(d.blankAt)
		if solution = atomic.LoadUint64(&p.memo[slot]); solution != 0 {
			break
		}
		move, ok := p.step(d)
		if !ok {
			solution = noSlides
			break
		}
		moves, passed[steps%len(passed)] = append(moves, move), int32(slot)
	}

	known := bits.Len64(solution) / 2
	longer := solution
	for back := 1; back <= min(steps, memoSlides-known); back++ {
		longer = longer<<2 | uint64(moves[len(moves)-back])
		atomic.StoreUint64(&p.memo[passed[(steps-back)%len(passed)]], longer)
	}
	// All of the word is spelled out, since a loop over its slides would end unpredictably.
	moves = slices.Grow(moves, memoSlides+1)
	rest := (*[memoSlides + 1]bitboard.Move)(moves[len(moves):cap(moves)])
	for i := 0; i < len(rest); i, solution = i+4, solution>>8 {
		*(*[4]bitboard.Move)(rest[i:]) = fourSlides[uint8(solution)]
	}
	return moves[:len(moves)+known]
}

// fourSlides spells out a byte of a solution.
var fourSlides = func() (spelled [256][4]bitboard.Move) {
	for i := range spelled {
		slides := bitboard.Move(i)
		spelled[i] = [4]bitboard.Move{slides & 3, slides >> 2 & 3, slides >> 4 & 3, slides >> 6}
	}
	return spelled
}()
