package quick

import (
	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/puzzle"
)

// Task is a board to solve, and the metric in which its solution should be short.
type Task struct {
	Board   bitboard.Board
	Colours *puzzle.Colours // nil if every tile has one home
	Metric  puzzle.Metric
}

// TaskOf returns the task of a sliding case.
func TaskOf(c *puzzle.Case, metric puzzle.Metric) Task {
	return Task{Board: c.Board, Colours: c.Colours, Metric: metric}
}

// Tidy rewrites legal slides or runs as moves of the task's metric. It drops those that undo each
// other, and all after the goal is first met.
func (t *Task) Tidy(moves []bitboard.Move) []bitboard.Move {
	p := path{board: t.Board, colours: t.Colours}
	p.slide(moves)
	return t.inMetric(p.slides)
}

func (t *Task) inMetric(slides []bitboard.Move) []bitboard.Move {
	if t.Metric == puzzle.Multi {
		return bitboard.Runs(slides)
	}
	return slides
}
