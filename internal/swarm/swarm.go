// Package swarm runs the first iterations of Manhattan IDA* for many shallow boards at once, with
// their nodes mixed in the lanes of vectors. One such board needs only dozens of nodes,
// and a search of its own would spend most of its time on mispredicted branches.
package swarm

import (
	"math"
	"slices"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/swarm/node"
)

// The limits of a swarm.
const (
	MaxBoards = node.MaxBoards
	MaxMoves  = node.MaxMoves
	// iterations is where it leaves a board to a search that prunes duplicates. The first few cost
	// less than the parity test, and mostly make it needless. Both numbers were measured.
	iterations   = 6
	beforeParity = 2
)

// Result is what a swarm found out about one board.
type Result struct {
	Bound  int32 // no solution is shorter
	Solved bool  // one has that length
}

// Swarm is a set of boards. It may be used only if Available.
type Swarm struct {
	// The garbage collector reads no further than the last pointer.
	boards [MaxBoards]*bitboard.Board

	// These begin on cache lines, so that vectors do not straddle two.
	stack  [node.Fields][node.Stride]uint64
	drafts [node.DraftFields][node.Paths]uint64

	// A kernel may read a row above the first board and below the last.
	homes   [MaxBoards][node.BoardBytes]bitboard.Cell
	roots   [MaxBoards]uint64 // node.Place at the next iteration; staying put uses up one move
	limits  [MaxBoards]int32
	results [MaxBoards]Result
	count   int
}

// Add takes a square board whose Manhattan distance is within the limit, which is at most MaxMoves.
// The board must stay as it is until Run returns.
func (s *Swarm) Add(board *bitboard.Board, limit int32) {
	i := s.count
	*(*[len(board.Home)]bitboard.Cell)(s.homes[i][:]) = board.Home
	s.roots[i] = uint64(i*node.BoardBytes) | uint64(board.Blank) | uint64(board.Width)<<(8*node.SideByte) |
		uint64(-board.Width)<<(8*node.MinusSideByte) | uint64(board.Manhattan+1)<<(8*node.LeftByte)
	s.boards[i], s.limits[i], s.results[i] = board, limit, Result{Bound: int32(board.Manhattan)}
	s.count++
}

// Run searches the boards, and empties the swarm. The results are in the order of Add. A board is
// undecided if it is not solved and its bound is within its limit. The nodes are those that it
// visits; a child beyond the bound is never made.
func (s *Swarm) Run() (results []Result, nodes uint64) {
	var all [MaxBoards]uint16
	open := all[:s.count]
	for i := range open {
		open[i] = uint16(i)
	}
	for iteration := 0; iteration < iterations && len(open) > 0; iteration++ {
		if iteration == beforeParity {
			open = s.keepSolvable(open)
		}
		for height, i := range open {
			s.stack[node.Place][height] = s.roots[i]
		}
		clear(s.stack[node.NextTiles][:len(open)])
		clear(s.stack[node.OwnTiles][:len(open)])
		nodes += s.exhaust(len(open))

		// Which boards stay open cannot be predicted, so this loop does not branch on it.
		kept := 0
		for _, i := range open {
			result := &s.results[i]
			failed := 1 - count(result.Solved)
			result.Bound += int32(2 * failed)
			s.roots[i] += 1<<(8*node.SlackByte) + 2<<(8*node.LeftByte)
			open[kept] = i
			kept += failed & count(result.Bound <= s.limits[i])
		}
		open = open[:kept]
	}
	results, s.count = s.results[:s.count], 0
	return results, nodes
}

func (s *Swarm) keepSolvable(open []uint16) []uint16 {
	return slices.DeleteFunc(open, func(i uint16) bool {
		if s.boards[i].Solvable() {
			return false
		}
		s.results[i].Bound = math.MaxInt32
		return true
	})
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// exhaust searches below every node on the stack, and marks the boards that reach their goal. It
// follows many paths down at once. Their forks wait on the stack, and replace the paths that end.
func (s *Swarm) exhaust(height int) (nodes uint64) {
	var goals [node.Paths + node.Width]uint64
	stack, tips := s.stack[0][:node.Tips], s.stack[0][node.Tips:]
	follow := func(children, waiting, parents *uint64, count int) (kept, waits int) {
		kept, waits, reached := advance(children, waiting, parents, count, &s.homes[0][0], &s.drafts[0][0], &goals[0])
		for _, place := range goals[:reached] {
			s.results[uint16(place)/node.BoardBytes].Solved = true
		}
		nodes += uint64(count)
		return kept, waits
	}
	for paths := 0; paths > 0 || height > 0; {
		if paths > 0 {
			kept, waits := follow(&tips[0], &stack[height], &tips[0], paths)
			paths, height = kept, height+waits
		}
		// Each path may yet leave a fork on the stack for every move.
		room := max((node.Roomy-height)/node.MaxMoves, 1)
		if forks := min(height, min(node.Paths, room)-paths); forks > 0 {
			height -= forks
			kept, waits := follow(&tips[paths], &stack[height], &stack[height], forks)
			paths, height = paths+kept, height+waits
		}
	}
	return nodes
}
