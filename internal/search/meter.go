package search

// pollNodes is how many nodes pass between two looks at the outside world: under a millisecond.
const pollNodes = 1 << 13

// Meter counts the nodes of one worker, and tells its kernel when to stop. A node is a position
// that a search generates by making a move, whether it is then expanded or cut off.
type Meter struct {
	Nodes  uint64
	Halted bool

	due  uint64
	halt func() bool
}

// Allow clears the meter, and has it halt the kernel once that many nodes are passed.
func (m *Meter) Allow(nodes uint64) { *m = Meter{due: nodes} }

// Watch clears the meter, and has it ask halt now and then.
func (m *Meter) Watch(halt func() bool) { *m = Meter{due: pollNodes, halt: halt} }

// Due reports whether the kernel must call Halt. It is cheap enough for every node.
func (m *Meter) Due() bool { return m.Nodes >= m.due }

// Halt reports whether the kernel must unwind.
//
//go:noinline
func (m *Meter) Halt() bool {
	m.due = m.Nodes + pollNodes
	m.Halted = m.Halted || m.halt == nil || m.halt()
	return m.Halted
}

// Gauge implements Walker for the kernels that embed a Meter.
func (m *Meter) Gauge() *Meter { return m }
