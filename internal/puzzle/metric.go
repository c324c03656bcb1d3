package puzzle

// Metric says what counts as one move of a sliding board.
type Metric uint8

// The metrics.
const (
	Single Metric = iota // a slide of one tile
	Multi                // a slide of any number of tiles of one row or column
)

// MetricNames spells them for users.
var MetricNames = [...]string{Single: "single", Multi: "multi"}

func (m Metric) String() string { return MetricNames[m] }
