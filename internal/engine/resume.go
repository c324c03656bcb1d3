package engine

import (
	"example.com/fastsolve/internal/puzzle"
	"example.com/fastsolve/internal/record"
	"example.com/fastsolve/internal/search"
)

// Checkpoint keeps finished work for a later run on the same input. Cases are known by number.
type Checkpoint interface {
	RecallAnswers(first, last int64, visit func(number int64, a puzzle.Answer))
	RecallSearch(number int64) (record.Search, bool)
	SaveAnswer(number int64, a *puzzle.Answer)
	SaveSearch(number int64, s record.Search)
	// Err returns the first failure to save.
	Err() error
}

// worthSavingNodes is the size from which a glance takes far longer than saving its answer.
const worthSavingNodes = 512

// RecallAnswers gives successive cases the answers that the checkpoint has, and leaves the others
// pending.
func (r *Run) RecallAnswers(first int64, cases []puzzle.Case, answers []puzzle.Answer) {
	clear(answers)
	r.Checkpoint.RecallAnswers(first, first+int64(len(cases))-1, func(number int64, saved puzzle.Answer) {
		answers[number-first] = withinLimit(saved, cases[number-first].Limit)
	})
}

// SaveGlance keeps the answer of a glance, if it has one that is worth the space.
func (r *Run) SaveGlance(number int64, a *puzzle.Answer) {
	if a.Status != puzzle.Pending && (len(a.Moves) > 0 || a.Nodes >= worthSavingNodes) {
		r.Checkpoint.SaveAnswer(number, a)
	}
}

// withinLimit adapts an answer to another limit. The shares of a tree are the same at every bound,
// so one checkpoint serves them bound after bound.
func withinLimit(a puzzle.Answer, limit int32) puzzle.Answer {
	switch {
	case a.Limit == limit, a.Status == puzzle.Unsolvable:
	case a.LowerBound > limit:
		a.Status, a.Length, a.Moves = puzzle.NotWithinLimit, 0, nil
	case a.Status == puzzle.NotWithinLimit:
		a.Status = puzzle.Pending
	}
	a.Limit = limit
	return a
}

// recall gives jobs, which are in the order of their numbers, what the checkpoint knows of them.
func (r *Run) recall(jobs []job) {
	answers := map[int64]puzzle.Answer{}
	r.Checkpoint.RecallAnswers(jobs[0].number, jobs[len(jobs)-1].number, func(number int64, saved puzzle.Answer) {
		answers[number] = saved
	})
	for i := range jobs {
		j := &jobs[i]
		if saved, ok := answers[j.number]; ok {
			*j.answer = withinLimit(saved, j.Limit)
			j.takeOver()
		}
		saved, ok := r.Checkpoint.RecallSearch(j.number)
		if !ok || j.answered() || saved.Kind != j.Kind {
			continue
		}
		if saved.Bound >= j.Bound {
			j.Progress, j.inverse, j.answer.Time = saved.Progress, saved.Inverse, saved.Time
		}
		if saved.Best != nil && j.SolvedBy(saved.Best) {
			// Only an inexact search may answer with it when its time is up.
			if j.known = saved.Best; r.approximates(j) {
				j.best = saved.Best
			}
		}
	}
}

// save keeps a job's answer, and its search if that may go on: with more time, if it gave up, or
// with a higher bound.
func (r *Run) save(j *job) {
	status := j.answer.Status
	if status != puzzle.Pending && status != puzzle.GaveUp {
		r.Checkpoint.SaveAnswer(j.number, j.answer)
	}
	if status == puzzle.Pending || status == puzzle.GaveUp || status == puzzle.NotWithinLimit && r.Share.Count > 0 {
		r.saveSearch(j, j.Progress)
	}
}

func (r *Run) saveSearch(j *job, p search.Progress) {
	best := j.known
	if len(j.best) == j.shortestKnown() {
		best = j.best
	}
	r.Checkpoint.SaveSearch(j.number, record.Search{Progress: p, Kind: j.Kind, Inverse: j.inverse, Best: best, Time: j.elapsed()})
	if r.Checkpoint.Err() != nil {
		r.stop() // or hours of work would go unsaved, and unnoticed
	}
}
