package batch

// Widener enlarges the buffer of a pipe that proves to carry much, so that the programs at its two
// ends take turns less often. A user's pipes share a quota, and so a pipe that carries little is
// left alone.
type Widener struct{ carried int }

// These were measured. A pipe of 1 MiB is also the most that Linux grants by default.
const (
	widenAfter    = 128 << 10
	widePipeBytes = 1 << 20
)

// Carried counts bytes that have passed through a reader or writer, which need not be a pipe.
func (w *Widener) Carried(end any, bytes int) {
	if w.carried >= widenAfter {
		return
	}
	if w.carried += bytes; w.carried >= widenAfter {
		widen(end)
	}
}
