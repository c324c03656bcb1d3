package colouring

import (
	"sync"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/puzzle"
	"example.com/fastsolve/internal/search"
	"example.com/fastsolve/internal/slide"
)

// position is a board of any size, with all that its estimate is made of.
type position struct {
	fine      *colouring
	board     arrangement
	blank     place
	misplaced int // cells that the goal wants another tile in
	parity    bool
	crossings crossings
	cursors   [maxViews]cursor
	views     int
}

// walker implements search.Walker in both metrics.
type walker struct {
	search.Meter
	position
	rules   *slide.Rules
	batched bool // Search is the 4x4 kernel's
	kernel  kernel
	path    []step
	state   slide.State // in the single-tile metric
	last    axis        // in the multi-tile metric, where a second move on one axis is never needed
}

// step is what Pop needs to undo a Push.
type step struct {
	move     bitboard.Move
	state    slide.State
	last     axis
	readings [maxViews]reading
}

var walkers = sync.Pool{New: func() any { return new(walker) }}

// Tree returns the tree of a solvable case of the goal. The heuristic is one of the goal's that is
// ready, or nil for none. The rules prune in the single-tile metric; in the other, the tree has
// every shortest solution.
func (g *Goal) Tree(c *puzzle.Case, h *Heuristic, rules *slide.Rules) search.Tree {
	root := g.positionOf(c, h)
	tree := search.Tree{Order: slide.Order, Step: 1}
	if g.fine.metric == puzzle.Multi {
		tree.Order = runOrder[max(g.fine.Width, g.fine.Height)]
	} else if root.parity {
		tree.Step = 2
	}
	tree.Open = func() search.Walker {
		w := walkers.Get().(*walker)
		w.position, w.rules, w.path, w.state, w.last = *root, rules, w.path[:0], slide.Start, noAxis
		w.batched = g.fine.metric == puzzle.Multi && g.fine.Shape == bitboard.Square(kernelSide) && root.views == maxViews
		return w
	}
	return tree
}

func (g *Goal) positionOf(c *puzzle.Case, h *Heuristic) *position {
	p := &position{fine: &g.fine, board: startOf(c), blank: placeOf(g.fine.Shape, c.Board.Blank)}
	_, p.parity = g.fine.blankHome()
	p.crossings.reset(p.fine, &p.board, c.Board.Blank)
	for cell := range g.fine.Cells() {
		p.misplaced += p.unmet(cell)
	}
	if h != nil {
		p.views = len(h.views)
		for i, v := range h.views {
			p.cursors[i] = v.cursorAt(&p.board)
			p.cursors[i].distance = len(v.descend(nil, g.fine.Shape, &p.board))
		}
	}
	return p
}

// unmet is 1 if the goal wants a tile in a cell, and another is there.
func (p *position) unmet(cell int) int {
	if wanted := p.fine.goal[cell]; wanted != p.board[cell] && wanted != anyColour && wanted != blank {
		return 1
	}
	return 0
}

// slide moves the blank one cell. The cursors are left behind, since many nodes end without them.
func (p *position) slide(direction bitboard.Move) {
	from := p.blank.cell
	p.blank.slide(direction)
	to := p.blank.cell
	hue := p.board[to]
	if p.fine.goal[to] == hue {
		p.misplaced++
	}
	if p.fine.goal[from] == hue {
		p.misplaced--
	}
	p.board[from], p.board[to] = hue, blank
	p.crossings.slide(direction, p.blank.along[axisOf[direction&3]&1], hue)
}

// follow takes the cursors one cell on.
func (p *position) follow(direction bitboard.Move) {
	for i := range p.views {
		p.cursors[i].slide(direction)
		p.cursors[i].read()
	}
}

// retreat takes the cursors back from a move, to the readings that they had.
func (p *position) retreat(direction bitboard.Move, tiles int, readings *[maxViews]reading) {
	for i := range p.views {
		for range tiles {
			p.cursors[i].slide(direction.Opposite())
		}
		p.cursors[i].reading = readings[i]
	}
}

func (p *position) readings() [maxViews]reading {
	return [maxViews]reading{p.cursors[0].reading, p.cursors[1].reading}
}

func (p *position) tableBound() int { return max(p.cursors[0].distance, p.cursors[1].distance) }

// slideBound is the estimate without tables in the single-tile metric.
func (p *position) slideBound() int {
	bound := max(p.crossings.total, p.misplaced)
	if p.parity {
		bound += (bound - p.crossings.total) & 1
	}
	return bound
}

// runBound is the estimate without tables in the multi-tile metric, where the axes take turns.
func (p *position) runBound(last axis) int {
	down, across := p.crossings.runs(vertical, p.blank.sides[vertical]), p.crossings.runs(horizontal, p.blank.sides[horizontal])
	beginning := [...]int{vertical: max(2*down-1, 2*across), horizontal: max(2*across-1, 2*down)}
	if last == noAxis {
		return max(min(beginning[vertical], beginning[horizontal]), min(p.misplaced, 1))
	}
	return max(beginning[last&1^1], min(p.misplaced, 1))
}

func (w *walker) Estimate() int {
	switch {
	case w.fine.metric == puzzle.Single:
		return max(w.slideBound(), w.tableBound())
	case w.batched:
		return max(min(w.misplaced, 1), w.tableBound())
	}
	return max(w.runBound(w.last), w.tableBound())
}

func (w *walker) Push(move bitboard.Move) bool {
	direction, tiles := move.Direction(), move.Tiles()
	state := slide.Start
	if w.fine.metric == puzzle.Multi {
		if axisOf[direction] == w.last {
			return false
		}
	} else if state = w.rules.Next(w.state, direction); state == slide.Forbidden || tiles > 1 {
		return false
	}
	if tiles > w.blank.reach(direction) {
		return false
	}
	w.path = append(w.path, step{move, w.state, w.last, w.readings()})
	w.state, w.last = state, axisOf[direction]
	for range tiles {
		w.slide(direction)
		w.follow(direction)
	}
	return true
}

func (w *walker) Pop() {
	undone := &w.path[len(w.path)-1]
	w.undo(undone.move.Direction(), undone.move.Tiles(), &undone.readings)
	w.path, w.state, w.last = w.path[:len(w.path)-1], undone.state, undone.last
}

func (p *position) undo(direction bitboard.Move, tiles int, readings *[maxViews]reading) {
	for range tiles {
		p.slide(direction.Opposite())
	}
	p.retreat(direction, tiles, readings)
}

func (w *walker) Search(left int) bool {
	switch {
	case w.fine.metric == puzzle.Single:
		return w.searchSlides(left, w.state)
	case w.batched:
		return w.kernel.search(&w.Meter, &w.position, left, w.last)
	}
	return w.searchRuns(left, w.last)
}

func (w *walker) searchSlides(left int, state slide.State) (found bool) {
	if w.Due() && w.Halt() {
		return true
	}
	readings := w.readings()
	for _, direction := range slide.Order {
		next := w.rules.Next(state, direction)
		if next == slide.Forbidden || w.blank.reach(direction) == 0 {
			continue
		}
		w.Nodes++
		w.slide(direction)
		if bound := w.slideBound(); bound < left {
			w.follow(direction)
			found = bound == 0 || w.tableBound() < left && w.searchSlides(left-1, next)
			w.retreat(direction, 1, &readings)
		}
		if w.slide(direction.Opposite()); found {
			return true
		}
	}
	return false
}

func (w *walker) searchRuns(left int, last axis) (found bool) {
	if w.Due() && w.Halt() {
		return true
	}
	readings := w.readings()
	for _, direction := range slide.Order {
		along := axisOf[direction&3]
		if along == last {
			continue
		}
		tiles := 0
		for longest := w.blank.reach(direction); tiles < longest && !found; tiles++ {
			w.Nodes++
			w.slide(direction)
			if w.follow(direction); w.tableBound() < left {
				bound := w.runBound(along)
				found = bound == 0 || bound < left && w.searchRuns(left-1, along)
			}
		}
		if w.undo(direction, tiles, &readings); found {
			return true
		}
	}
	return false
}

func (w *walker) Close() { walkers.Put(w) }
