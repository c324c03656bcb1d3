package puzzle

// SetVerdict is all that a judge of Missing Piece asks about a case: | moves 31 | solved 1 |. The
// moves are the fewest if it is solved, and else its limit. Most cases cost less to decide than an
// Answer costs to fill.
type SetVerdict uint32

// Undecided stands for a case that needs an Answer.
const Undecided = ^SetVerdict(0)

// SolvedIn is the verdict on a case whose shortest solution has that length.
func SolvedIn(moves int32) SetVerdict { return SetVerdict(moves)<<1 | 1 }

// NotWithin is the verdict on a case with no solution within its limit.
func NotWithin(limit int32) SetVerdict { return SetVerdict(limit) << 1 }

// Moves returns the length or the limit.
func (v SetVerdict) Moves() int32 { return int32(v >> 1) }
