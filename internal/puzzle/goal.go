package puzzle

import (
	"fmt"

	"example.com/fastsolve/internal/bitboard"
)

// Goal gives the target of cases that carry none. The zero Goal has the blank last.
type Goal struct {
	standard int             // an index into StandardGoals
	layout   bitboard.Layout // used instead, if set
}

// StandardGoals are the goals that have names.
var StandardGoals = [...]struct {
	Name   string
	Layout func(bitboard.Shape) bitboard.Layout
}{{"last", bitboard.BlankLast}, {"first", bitboard.BlankFirst}, {"spiral", bitboard.Spiral}}

// StandardGoal returns the goal with an index in StandardGoals. It serves every shape.
func StandardGoal(index int) Goal { return Goal{standard: index} }

// LayoutGoal returns a goal that serves only the layout's shape.
func LayoutGoal(layout bitboard.Layout) Goal { return Goal{layout: layout} }

// For returns the target of a board of the given shape.
func (g *Goal) For(shape bitboard.Shape) (bitboard.Layout, error) {
	switch g.layout.Shape {
	case bitboard.Shape{}:
		return StandardGoals[g.standard].Layout(shape), nil
	case shape:
		return g.layout, nil
	}
	return bitboard.Layout{}, fmt.Errorf("the board is %v, but the goal is %v", shape, g.layout.Shape)
}

// Case asks for the way from a position to the goal. Tobo has only one goal, and ignores this.
func (g *Goal) Case(start *Position, limit int32) (Case, error) {
	if start.Kind == Tobo {
		return Case{Kind: Tobo, Grid: start.Grid, Limit: limit}, nil
	}
	target, err := g.For(start.Layout.Shape)
	if err != nil {
		return Case{}, err
	}
	return Case{Board: bitboard.NewBoard(&start.Layout, &target), Limit: limit}, nil
}

// String is the same for all ways to write one goal.
func (g *Goal) String() string {
	if g.layout.Width != 0 {
		return g.layout.String()
	}
	return StandardGoals[g.standard].Name
}
