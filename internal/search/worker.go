package search

import (
	"slices"
	"time"
)

// patience is how long a task may last before it goes back on the agenda, to be cut into smaller
// ones. That is what keeps a checkpoint moving, and every worker busy. A task must exceed both
// measures, since time also passes while a worker waits for a CPU.
type patience struct {
	time  time.Duration
	nodes uint64
}

var (
	// A Tracer hands back only what it has not searched, so it may do that often.
	tracerPatience = patience{10 * time.Millisecond, 1 << 16}
	// Any other kernel abandons the task, whose work is then repeated.
	plainPatience = patience{400 * time.Millisecond, 1 << 21}
)

// worker takes tasks from the agenda and searches them.
type worker struct {
	it *iteration
	frontier
	meter    *Meter
	traces   bool // its walker is a Tracer
	patience patience

	task  *span
	begun time.Time
}

// work returns when no span is open, or the iteration must stop.
func (it *iteration) work() {
	w := worker{it: it, frontier: it.newFrontier(it.plan.Share), patience: plainPatience}
	defer w.walker.Close()
	if _, w.traces = w.walker.(Tracer); w.traces {
		w.patience = tracerPatience
	}
	it.lookAhead(w.walker)
	w.meter = w.walker.Gauge()
	halt := w.halt
	for s := it.agenda.firstOpen(); s != nil && !it.spent(0); s = it.agenda.firstOpen() {
		if w.take(s) {
			w.meter.Watch(halt)
			w.search()
		}
	}
}

// take cuts a task from a span. It fails if there is none, or if another worker was quicker.
func (w *worker) take(s *span) bool {
	task, rest, walked := w.cut(s, w.it.grain.heaviest())
	parts := slices.DeleteFunc([]*span{task, rest}, func(part *span) bool { return part == nil })
	if !w.it.agenda.replace(s, parts...) {
		return false
	}
	w.it.nodes.Add(walked)
	w.it.grain.coarsen(walked)
	w.task, w.begun = task, time.Now()
	return task != nil
}

// search searches the task, and puts what became of it on the agenda.
func (w *worker) search() {
	it, task := w.it, w.task
	switch stopped := reaches(w.walker, w.left()); {
	case !stopped:
		it.agenda.replace(task)
	case !w.meter.Halted:
		it.agenda.solve(task, traced(w.walker, task.from), it.plan.Want() == FirstMoves)
	case w.traces:
		it.handBack(task, traced(w.walker, task.from))
	case w.overdue():
		it.grain.refine(weigh(w.walker.Estimate(), w.left()) - 3*doubling)
		it.handBack(task, task.from)
		return // its nodes are counted when they are generated again
	}
	it.nodes.Add(w.meter.Nodes)
}

func (w *worker) overdue() bool {
	return w.meter.Nodes >= w.patience.nodes && time.Since(w.begun) >= w.patience.time
}

// halt also ends a task that another worker's solution has taken off the agenda.
func (w *worker) halt() bool {
	return w.it.spent(w.meter.Nodes) || w.overdue() || !slices.Contains(w.it.agenda.spans(), w.task)
}
