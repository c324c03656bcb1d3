package setter

import (
	"math/rand/v2"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/format"
	"example.com/fastsolve/internal/puzzle"
)

// dice makes all the random choices for one case. Go's own regression test pins the numbers of a
// seeded PCG, and what IntN makes of them, for every release and word size; a test here pins whole
// files. To change the order of any calls in this package is to change users' files.
type dice struct{ *rand.Rand }

func (d dice) from(r format.Range) int { return r.Min + int(d.Int64N(int64(r.Max-r.Min)+1)) }

// permute fills order with a uniformly random arrangement of 0 to len(order)-1.
func (d dice) permute(order []uint8) {
	for i := range order {
		other := d.IntN(i + 1)
		order[i], order[other] = order[other], order[i]
		order[other] = uint8(i)
	}
}

// shuffle makes the start uniformly random among those that can reach the target.
func (d dice) shuffle(p *format.Puzzle) {
	if p.Tobo() {
		var homes [bitboard.GridCells]uint8
		d.permute(homes[:])
		p.Grid = bitboard.Grid(pack(homes[:]))
		return
	}
	d.permute(p.Start.Tiles())
	// A swap pairs each unsolvable board with a solvable one, so all stay equally likely.
	if board := bitboard.NewBoard(&p.Start, &p.Target); !board.Solvable() {
		d.spoil(p)
	}
}

// spoil swaps two tiles, which flips solvability. No swap spoils Tobo, so there a digit repeats.
func (d dice) spoil(p *format.Puzzle) {
	if p.Tobo() {
		from, to := d.pair(bitboard.GridCells)
		p.Grid = p.Grid&^(15<<(4*to)) | bitboard.Grid(p.Grid.Home(from))<<(4*to)
		return
	}
	tiles := p.Start.Tiles()
	a, b := d.pair(len(tiles))
	for tiles[a] == 0 || tiles[b] == 0 {
		a, b = d.pair(len(tiles))
	}
	tiles[a], tiles[b] = tiles[b], tiles[a]
}

// pair returns two different cells.
func (d dice) pair(cells int) (a, b bitboard.Cell) {
	first := d.IntN(cells)
	return bitboard.Cell(first), bitboard.Cell((first + 1 + d.IntN(cells-1)) % cells)
}

// noMove stands for the move before a walk's first.
const noMove = ^bitboard.Move(0)

// turn makes random quarter turns, none of which undoes the one before, and returns the last.
func (d dice) turn(grid *bitboard.Grid, turns int, last bitboard.Move) bitboard.Move {
	for turns > 0 {
		if move := bitboard.Move(d.IntN(bitboard.Turns)); move != last.Unturn() {
			*grid, last, turns = grid.Turn(move), move, turns-1
		}
	}
	return last
}

// walk makes random moves, none of which undoes the one before, and returns the last.
func (d dice) walk(layout *bitboard.Layout, moves int, metric puzzle.Metric, last bitboard.Move) bitboard.Move {
	if metric == puzzle.Multi {
		return d.walkInRuns(layout, moves, last)
	}
	for blank := layout.Blank(); moves > 0; {
		move := bitboard.Move(d.IntN(bitboard.Slides))
		if next, ok := layout.Neighbour(blank, move); ok && move != last.Opposite() {
			layout.Numbers[blank], layout.Numbers[next] = layout.Numbers[next], 0
			blank, last, moves = next, move, moves-1
		}
	}
	return last
}

// walkInRuns takes the blank to any other cell of its row and of its column by turns, since two
// moves along one line are no more than one. It returns the direction of the last.
func (d dice) walkInRuns(layout *bitboard.Layout, moves int, last bitboard.Move) bitboard.Move {
	if last == noMove {
		last = bitboard.Move(d.IntN(bitboard.Slides))
	}
	for range moves {
		row, column := layout.Place(layout.Blank())
		at, length, forward := row, int(layout.Height), bitboard.Down
		if rows, _ := last.Step(); rows != 0 {
			at, length, forward = column, int(layout.Width), bitboard.Right
		}
		to := (at + 1 + d.IntN(length-1)) % length
		if last = forward; to < at {
			last = forward.Opposite()
		}
		for range max(to-at, at-to) {
			layout.Slide(last)
		}
	}
	return last
}

// walkOutward makes up to so many slides that each take a tile farther from home, and returns how
// many. That number is then the Manhattan distance, and so the optimum too.
func (d dice) walkOutward(p *format.Puzzle, slides int) int {
	const (
		attempts = 1 << 12
		// A walk boxes itself in every few dozen slides. It then takes back up to so many.
		retreat = 24
	)
	path := []bitboard.Board{bitboard.NewBoard(&p.Target, &p.Target)}
	farthest := path[0]
	for attempt := 0; attempt < attempts && int(farthest.Manhattan) < slides; {
		here, first, moved := path[len(path)-1], d.IntN(bitboard.Slides), false
		for i := 0; i < bitboard.Slides && !moved; i++ {
			next := here
			if moved = next.Slide(bitboard.Move((first+i)%bitboard.Slides)) && next.Manhattan > here.Manhattan; moved {
				path = append(path, next)
			}
		}
		if !moved {
			path, attempt = path[:max(1, len(path)-1-d.IntN(1+d.IntN(retreat)))], attempt+1
		} else if last := path[len(path)-1]; last.Manhattan > farthest.Manhattan {
			farthest = last
		}
	}
	for cell := range p.Start.Tiles() {
		p.Start.Numbers[cell] = p.Target.Numbers[farthest.Home[cell]]
	}
	return int(farthest.Manhattan)
}
