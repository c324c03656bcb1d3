package bitboard

// Move is a direction in which the blank travels, or a quarter turn of a Tobo dial.
type Move uint8

// The slides. Their values are fixed; the order in which a search tries them is a generator knob.
const (
	Down Move = iota
	Left
	Right
	Up
	Slides = 4
)

// SlideLetters names each slide, indexed by Move.
const SlideLetters = "DLRU"

// Run returns the move that slides several tiles at once, which only the multi-tile metric has.
// A run of one tile is the slide itself:
//
//	| tiles less one 6 | direction 2 |
func Run(direction Move, tiles int) Move { return direction | Move(tiles-1)<<2 }

// RunOrder lists the runs of a board whose longest side is given: by direction, then shortest first.
func RunOrder(directions []Move, side int) (order []Move) {
	for _, direction := range directions {
		for tiles := 1; tiles < side; tiles++ {
			order = append(order, Run(direction, tiles))
		}
	}
	return order
}

// Direction returns the slide that a run repeats.
func (m Move) Direction() Move { return m % Slides }

// Tiles returns how many tiles a run slides.
func (m Move) Tiles() int { return int(m/Slides) + 1 }

// Runs joins successive slides in one direction.
func Runs(slides []Move) (runs []Move) {
	for _, slide := range slides {
		if last := len(runs) - 1; last >= 0 && runs[last].Direction() == slide.Direction() {
			runs[last] = Run(slide.Direction(), runs[last].Tiles()+slide.Tiles())
		} else {
			runs = append(runs, slide)
		}
	}
	return runs
}

// Opposite returns the slide or run that undoes this one.
func (m Move) Opposite() Move { return m ^ Up }

// Reversed returns the slides that lead back along a path.
func Reversed(path []Move) []Move {
	back := make([]Move, len(path))
	for i, move := range path {
		back[len(path)-1-i] = move.Opposite()
	}
	return back
}

// Step returns how far a slide takes the blank.
func (m Move) Step() (rows, columns int) {
	return int(rowStep[m&3]), int(columnStep[m&3])
}

var (
	rowStep    = [Slides]int8{Down: 1, Up: -1}
	columnStep = [Slides]int8{Right: 1, Left: -1}
)

// Tobo has four dials, A to D. Move 2d turns dial d clockwise, and 2d+1 turns it back.
const (
	Dials = 4
	Turns = 2 * Dials
)

// Dial returns the dial of a turn, from 0 for A.
func (m Move) Dial() int { return int(m / 2) }

// Clockwise reports the direction of a turn.
func (m Move) Clockwise() bool { return m%2 == 0 }

// Unturn returns the turn that undoes this one.
func (m Move) Unturn() Move { return m ^ 1 }
