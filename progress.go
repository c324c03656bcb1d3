package fastsolve

import (
	"example.com/fastsolve/internal/engine"
	"example.com/fastsolve/internal/stream"
)

// Progress is a snapshot of running work.
type Progress struct {
	Cases       int64 // answered so far
	Bytes, Size int64 // of the input: answered, and in all, or 0 if that is unknown

	// During a long search, the rest describes it; otherwise it is zero.
	Bound     int    // no solution is shorter
	Nodes     uint64 // generated for this case
	Iteration uint64 // generated at this bound
	Forecast  uint64 // the expected total at this bound
	Best      int    // the length of the shortest solution so far, or 0
	// OutOfReach says that the bounds still to come would take weeks at the least.
	OutOfReach bool
}

func (s *settings) reportStream(p stream.Progress) {
	search := &p.Search
	s.progress(Progress{Cases: p.Cases, Bytes: p.Bytes, Size: p.Size,
		Bound: search.Bound, Nodes: search.Nodes, Iteration: search.Nodes - search.Finished, Forecast: search.Forecast, Best: search.Best, OutOfReach: search.OutOfReach})
}

// request is what Solve asks of the engine.
func (s *settings) request() engine.Request {
	request := engine.Request{Moves: !s.style.LengthOnly}
	if s.progress != nil {
		request.Progress = func(p engine.Progress) { s.reportStream(stream.Progress{Search: p}) }
	}
	return request
}
