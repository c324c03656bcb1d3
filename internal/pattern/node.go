package pattern

import (
	"math"
	"slices"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/slide"
)

// node is a board as the tables see it, with what the pruning rules remember of the way there.
type node struct {
	*Heuristic
	placements []placement // by term
	rules      *slide.Rules
	state      slide.State
	blank      bitboard.Cell
}

func (n node) estimateIn(v *view) (estimate int) {
	for _, term := range v.terms {
		estimate += int(n.placements[term].distance)
	}
	return estimate
}

func (n node) estimate() (largest int) {
	for v := range n.views {
		largest = max(largest, n.estimateIn(&n.views[v]))
	}
	return largest
}

// These were measured.
var (
	// kernelViews is how many views a batcher follows.
	kernelViews = 2
	// shared is what a view loses, in eighths of a move, for each pattern of a view that is chosen.
	shared = 3
	// heaviest is the largest subtree for which views are chosen once, as search.Weigh measures it.
	heaviest = 110
)

// appendTightest appends the views that promise the smallest tree below the node, the best first.
// Views that share patterns tend to cut off the same nodes, and so count for less together.
func (n node) appendTightest(chosen []*view) []*view {
	for len(chosen) < min(len(n.views), kernelViews) {
		var best *view
		bestScore := math.MinInt
		for v := range n.views {
			candidate := &n.views[v]
			score := 8 * n.estimateIn(candidate)
			for _, other := range chosen {
				for _, term := range other.terms {
					if slices.Contains(candidate.terms, term) {
						score -= shared
					}
				}
			}
			if score > bestScore && !slices.Contains(chosen, candidate) {
				best, bestScore = candidate, score
			}
		}
		chosen = append(chosen, best)
	}
	return chosen
}

// Root is a solvable board under one heuristic.
type Root struct {
	node
	board    bitboard.Board
	Estimate int
}

// Root finds a board's patterns in the tables, which must be Ready.
func (h *Heuristic) Root(board bitboard.Board, rules *slide.Rules) *Root {
	h.prepared.Do(h.prepare)
	r := &Root{board: board, node: node{h, make([]placement, len(h.terms)), rules, slide.Start, board.Blank}}
	var image bitboard.Board
	for i := range h.terms {
		t := &h.terms[i]
		if i == 0 || t.symmetry != h.terms[i-1].symmetry {
			image = t.symmetry.Board(&board)
		}
		r.placements[i] = t.placementOn(&image)
	}
	r.Estimate = r.estimate()
	return r
}
