package stream

import (
	"slices"
	"time"

	"example.com/fastsolve/internal/engine"
	"example.com/fastsolve/internal/format"
	"example.com/fastsolve/internal/puzzle"
	"example.com/fastsolve/internal/record"
)

// caseChunk answers cases of any format. It glances at all of them in parallel with other chunks.
// Those that need more wait for the chunk's turn to search, when every worker is theirs.
type caseChunk struct {
	chunk
	st      *stream
	glancer *engine.Glancer
	answers []puzzle.Answer
	pending engine.Pending

	first, step int    // the cases of this shard
	digest      uint64 // of all cases, for a shard

	next  int    // the first case whose answer is not yet text
	out   []byte // answers that are not yet written
	tally Stats  // of those
}

func (c *caseChunk) Parse(text []byte) {
	c.st.label(parsing)
	c.chunk.Parse(text)
}

func (c *caseChunk) Answer() {
	st, cases := c.st, c.parser.Cases[:c.count]
	st.label(searching)
	c.answers = slices.Grow(c.answers[:0], c.count)[:c.count]
	if c.first, c.step = 0, 1; st.shard != nil {
		c.keepShare(cases)
	}
	anyPending := true
	switch {
	case st.Format == format.MissingPiece && c.step == 1 && c.glancer.Swarms(len(cases)):
		c.tally.Nodes, anyPending = c.glancer.GlanceAtAll(cases, c.answers)
	case st.checkpoint != nil:
		c.glanceOrRecall(cases)
	default:
		for i := c.first; i < len(cases); i += c.step {
			c.glanceAt(&cases[i], &c.answers[i])
		}
	}
	c.pending.Clear()
	for i := c.first; anyPending && i < len(cases); i += c.step {
		if a := &c.answers[i]; a.Status == puzzle.Pending {
			c.pending.Add(c.number(i), &cases[i], a)
		}
	}
	c.next = c.first
	c.spell(c.pending.First())
}

// Search writes the answers before each long search, so that none waits for a later case.
func (c *caseChunk) Search() error {
	if c.pending.First() == engine.NoCase {
		return nil
	}
	flush := func(firstPending int64) error {
		defer c.st.label(searching)
		c.spell(firstPending)
		return c.flush()
	}
	if err := flush(c.pending.First()); err != nil {
		return err
	}
	return c.st.run.Search(&c.pending, flush)
}

func (c *caseChunk) Write() error {
	if err := c.flush(); err != nil {
		return err
	}
	if shard := c.st.shard; shard != nil {
		shard.AddDigest(c.digest)
	}
	return c.conclude()
}

// glanceAt reads the clock only if the answer will show the time.
func (c *caseChunk) glanceAt(question *puzzle.Case, a *puzzle.Answer) {
	if !c.st.Style.JSON {
		c.glancer.Glance(question, a)
		return
	}
	begun := time.Now()
	c.glancer.Glance(question, a)
	a.Time = time.Since(begun)
}

// glanceOrRecall spares the glances whose answers the checkpoint has.
func (c *caseChunk) glanceOrRecall(cases []puzzle.Case) {
	c.st.run.RecallAnswers(c.number(0), cases, c.answers)
	for i := c.first; i < len(cases); i += c.step {
		if a := &c.answers[i]; a.Status == puzzle.Pending {
			c.glanceAt(&cases[i], a)
			c.st.run.SaveGlance(c.number(i), a)
		}
	}
}

// keepShare narrows the chunk to what the shard must do.
func (c *caseChunk) keepShare(cases []puzzle.Case) {
	st := c.st
	c.digest = record.DigestCases(c.number(0), cases)
	if st.Bound == nil {
		c.step = st.Shards
		c.first = (st.Shard + st.Shards - int(c.before.cases%int64(st.Shards))) % st.Shards
		return
	}
	for i := range cases {
		cases[i].Limit = min(cases[i].Limit, int32(*st.Bound))
	}
}

// spell turns answers into text, up to the case with the given number.
func (c *caseChunk) spell(firstPending int64) {
	st, end := c.st, int(min(firstPending-c.number(0), int64(c.count)))
	st.label(writing)
	for ; c.next < end; c.next += c.step {
		a := c.annotated(c.next, &c.answers[c.next])
		if st.shard != nil {
			c.out = st.shard.AppendAnswer(c.out, c.number(c.next), a)
		} else {
			c.out = st.Format.AppendAnswer(c.out, c.number(c.next), a, st.Style)
		}
		c.tally.Cases++
		if c.tally.Nodes += a.Nodes; a.Status == puzzle.GaveUp {
			c.tally.GaveUp++
		}
	}
}

func (c *caseChunk) flush() error {
	out, tally := c.out, c.tally
	c.out, c.tally = c.out[:0], Stats{}
	return c.st.write(&c.chunk, out, tally)
}
