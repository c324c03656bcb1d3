package record

import (
	"time"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/format"
	"example.com/fastsolve/internal/puzzle"
	"example.com/fastsolve/internal/search"
)

// Search is how far the search of one case has come.
type Search struct {
	search.Progress
	Kind    puzzle.Kind
	Inverse bool            // it runs from the target to the start
	Best    []bitboard.Move // the shortest solution so far, from the start; or nil
	Time    time.Duration
}

// storedSearch is a Search as a line of a checkpoint.
type storedSearch struct {
	Case       int64  `json:"case"`
	Tobo       bool   `json:"tobo,omitempty"`
	Inverse    bool   `json:"inverse,omitempty"`
	LowerBound int32  `json:"lower_bound"`
	Done       string `json:"done,omitempty"`
	// Backward stands for Inverse and Done if the answers show moves. The first release seeks moves
	// only from the start, and must take such a line for no more than a lower bound.
	Backward    *string `json:"backward,omitempty"`
	Best        string  `json:"best,omitempty"`
	Nodes       uint64  `json:"nodes"`
	Finished    uint64  `json:"finished"`
	Forecast    uint64  `json:"forecast"`
	Nanoseconds int64   `json:"nanoseconds"`
}

func (s Search) store(number int64, moves bool) storedSearch {
	spell := func(path []bitboard.Move) string { return string(format.AppendMoves(nil, path, s.Kind, false)) }
	stored := storedSearch{
		Case: number, Tobo: s.Kind == puzzle.Tobo, Inverse: s.Inverse, LowerBound: int32(s.Bound), Done: spell(s.Done), Best: spell(s.Best),
		Nodes: s.Nodes, Finished: s.Finished, Forecast: s.Forecast, Nanoseconds: int64(s.Time),
	}
	if s.Inverse && moves {
		stored.Backward, stored.Inverse, stored.Done = new(stored.Done), false, ""
	}
	return stored
}

func (s storedSearch) load(metric puzzle.Metric) (_ Search, ok bool) {
	kind := puzzle.Sliding
	if s.Tobo {
		kind = puzzle.Tobo
	}
	if s.Backward != nil {
		s.Inverse, s.Done = true, *s.Backward
	}
	style := format.Style{Metric: metric}
	done, doneErr := style.ParseMoves([]byte(s.Done), kind)
	best, bestErr := style.ParseMoves([]byte(s.Best), kind)
	return Search{
		Progress: search.Progress{Bound: int(s.LowerBound), Done: done, Forecast: s.Forecast, Nodes: s.Nodes, Finished: s.Finished},
		Kind:     kind, Inverse: s.Inverse, Best: best, Time: time.Duration(s.Nanoseconds),
	}, doneErr == nil && bestErr == nil && s.LowerBound >= 0 && s.Nanoseconds >= 0
}
