package colouring

import "example.com/fastsolve/internal/bitboard"

// crossings is the lower bound that needs no table. Take a border between two rows, or two columns.
// If one side lacks tiles of some colour, they must cross it; each takes a crossing of the blank the
// other way, and the blank's crossings alternate. On an ordinary board the crossings of all borders
// add up to the Manhattan distance.
type crossings struct {
	borders  [2][bitboard.MaxSide - 1]border // by the axis that crosses them
	leftOver [bitboard.MaxCells]int8         // by colour: the tiles that may end on either side
	total    int                             // of the blank's crossings
}

// border counts what its near side, the one above or to the left, has and needs.
type border struct {
	spare    [bitboard.MaxCells]int8 // by colour: its tiles less those that the goal shows there
	lacking  int8                    // tiles that must come to it
	excess   int8                    // tiles that must leave it
	home     side                    // of the blank
	outwards int8                    // the times that the blank must leave it, at least
	inwards  int8                    // and come to it
}

type side = int8

const (
	near side = iota
	far
	eitherSide
)

func (x *crossings) reset(fine *colouring, board *arrangement, blankAt bitboard.Cell) {
	*x = crossings{}
	for hue, tiles := range fine.leftOver() {
		x.leftOver[hue] = int8(tiles)
	}
	home, homeKnown := fine.blankHome()
	from, to := coordinatesOf(fine.Shape, blankAt), coordinatesOf(fine.Shape, home)
	for a := range x.borders {
		var b border
		for line := range from.sides[a] - 1 {
			for i := range from.sides[a^1] {
				cell := line*from.stride[a] + i*from.stride[a^1]
				x.count(&b, board[cell], 1)
				x.count(&b, fine.goal[cell], -1)
			}
			if b.home = sideOf(to.along[a], line); !homeKnown {
				b.home = eitherSide
			}
			x.borders[a][line] = b
			x.settle(&x.borders[a][line], sideOf(from.along[a], line))
		}
	}
}

// sideOf returns on which side a row or column lies of the border that follows another.
func sideOf(line, lastNear int) side {
	if line > lastNear {
		return far
	}
	return near
}

// count adds a tile to a border's near side, or takes one away.
func (x *crossings) count(b *border, hue colour, change int8) {
	if hue == blank || int(hue) >= len(b.spare) {
		return
	}
	before, free := b.spare[hue], x.leftOver[hue]
	after := before + change
	b.spare[hue] = after
	b.lacking += max(-after, 0) - max(-before, 0)
	b.excess += max(after-free, 0) - max(before-free, 0)
}

// settle works out the blank's crossings of a border from those of the tiles.
func (x *crossings) settle(b *border, blankSide side) {
	x.total -= int(b.outwards + b.inwards)
	if b.home == eitherSide {
		b.outwards, b.inwards = max(b.lacking, b.excess-blankSide), max(b.excess, b.lacking-(far-blankSide))
	} else {
		net := b.home - blankSide
		b.outwards = max(b.lacking, b.excess+net)
		b.inwards = b.outwards - net
	}
	x.total += int(b.outwards + b.inwards)
}

// slide notes that the blank has changed places with a tile, and so come to a row or column.
func (x *crossings) slide(direction bitboard.Move, line int, hue colour) {
	borders := &x.borders[axisOf[direction&3]&1]
	if signOf[direction&3] > 0 {
		x.count(&borders[line-1], hue, 1)
		x.settle(&borders[line-1], far)
	} else {
		x.count(&borders[line], hue, -1)
		x.settle(&borders[line], near)
	}
}

// runs returns the fewest multi-tile moves along an axis. One move crosses a border at most once.
func (x *crossings) runs(a axis, lines int) int {
	var outwards, inwards int8
	for i := range lines - 1 {
		b := &x.borders[a&1][i]
		outwards, inwards = max(outwards, b.outwards), max(inwards, b.inwards)
	}
	return int(outwards + inwards)
}
