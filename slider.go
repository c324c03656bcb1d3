package fastsolve

import (
	"sync"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/engine"
	"example.com/fastsolve/internal/search"
	"example.com/fastsolve/internal/slide"
)

// slider is what the generated slide functions work on.
type slider struct {
	search.Meter
	search.Trace
	rules *slide.Rules
	words bitboard.Words // the tiles, on boards too large for one word
}

func newSlider() engine.Slider { return &slider{rules: &slide.Pruning} }

func (s *slider) Reaches(board *bitboard.Board, slack int) bool {
	return s.slide(board, slack, slide.Start)
}

// slideWalker offers the generated slide functions to the scheduler.
type slideWalker struct {
	slider
	slide.Trail
}

var slideWalkers = sync.Pool{New: func() any { return new(slideWalker) }}

// slideTree returns the tree of a solvable board of an unrolled shape, under Manhattan distance.
func slideTree(board bitboard.Board, rules *slide.Rules) search.Tree {
	return search.Tree{Order: slide.Order, Step: 2, Open: func() search.Walker {
		w := slideWalkers.Get().(*slideWalker)
		w.Reset(&board, rules)
		w.rules = rules
		return w
	}}
}

func (w *slideWalker) Estimate() int { return int(w.Board.Manhattan) }

func (w *slideWalker) Search(left int) bool {
	return w.slide(&w.Board, (left-w.Estimate())/2, w.State)
}

func (w *slideWalker) Close() { slideWalkers.Put(w) }
