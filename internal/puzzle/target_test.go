package puzzle_test

import (
	"strconv"
	"strings"
	"testing"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/boardtest"
	"example.com/fastsolve/internal/puzzle"
)

// Package colouring holds NewCase to breadth-first search. These tests pin the rest.

func layout(text string) *bitboard.Layout {
	rows := strings.Split(text, "/")
	l := &bitboard.Layout{Shape: bitboard.Shape{Width: uint8(len(strings.Fields(rows[0]))), Height: uint8(len(rows))}}
	for cell, word := range strings.Fields(strings.Join(rows, " ")) {
		number, err := strconv.Atoi(word)
		if l.Numbers[cell] = uint8(number); err != nil {
			l.Numbers[cell] = bitboard.AnyTile
		}
	}
	return l
}

func TestNewCaseNamesTheFault(t *testing.T) {
	for _, c := range []struct{ start, target, fault string }{
		{"1 2/3 0", "1 2 3/4 5 0", "the board is 2x2, but the goal is 3x2"},
		{"1 ?/3 0", "1 ?/? ?", "only a goal may have"},
		{"1 0/3 0", "1 ?/? ?", "the board has 2 blanks"},
		{"1 1/2 0", "1 1/2 2", "the goal has 0 blanks"},
		{"1 2/2 0", "1 ?/? ?", "the board repeats 2"},
		{"1 2/7 0", "1 ?/? ?", "the board has 7"},
		{"1 2/2 0", "1 1/2 0", "the goal has 2 of tile 1, but the board has 1"},
		{"1 2/3 0", "4 ?/? ?", "the goal has 1 of tile 4, but the board has 0"},
	} {
		if _, err := puzzle.NewCase(layout(c.start), layout(c.target), puzzle.NoLimit); err == nil || !strings.Contains(err.Error(), c.fault) {
			t.Errorf("%s to %s: got %v, want %q", c.start, c.target, err, c.fault)
		}
	}
}

func TestNewCaseKeepsColoursOnlyIfSeveralArrangementsCanDo(t *testing.T) {
	for _, c := range []struct {
		start, target      string
		solvable, coloured bool
	}{
		{"2 1 3/4 5 0", "1 2 3/4 5 ?", false, false},
		{"2 1 3/4 5 0", "1 2 3/? ? 0", true, false},
		{"2 1 3/3 5 0", "1 2 3/3 5 0", true, false},
		{"2 1 3/4 5 0", "1 2 3/4 ? ?", false, true}, // the last slide changes nothing
		{"2 1 3/4 5 0", "1 2 3/? 5 ?", true, false},
		{"2 1 3/4 5 0", "1 2 3/? ? ?", true, true},
		{"9 9 9/4 4 0", "4 4 9/9 9 0", true, true},
	} {
		got, err := puzzle.NewCase(layout(c.start), layout(c.target), 7)
		if err != nil || got.Board.Solvable() != c.solvable || (got.Colours != nil) != c.coloured || got.Limit != 7 {
			t.Errorf("%+v: got solvable %v, colours %v, %v", c, got.Board.Solvable(), got.Colours != nil, err)
		}
	}
}

func TestPartialGoals(t *testing.T) {
	shape := bitboard.Shape{Width: 3, Height: 4}
	for want, goal := range map[string]puzzle.Goal{
		"rows:1 1 2 3/? ? ?/? ? ?/? ? ?":   puzzle.RowsGoal(1),
		"rows:4 1 2 3/4 5 6/7 8 9/10 11 0": puzzle.RowsGoal(4),
		"fringe 1 2 3/4 ? ?/7 ? ?/10 ? ?":  puzzle.FringeGoal(),
	} {
		target, err := goal.For(shape)
		if got := goal.String() + " " + target.String(); err != nil || got != want {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
		if met, err := goal.Met(shape); err != nil || !met.SolvedBy(nil) {
			t.Errorf("%v is not met: %v", &goal, err)
		}
	}
	if _, err := new(puzzle.RowsGoal(5)).For(shape); err == nil {
		t.Error("a board of four rows has a goal of five")
	}
}

func TestReplayAgreesWithTheBoard(t *testing.T) {
	rng, solved := boardtest.Rand(1), 0
	for range 5000 {
		c := puzzle.Case{Board: boardtest.Scrambled(rng, bitboard.Shape{Width: uint8(2 + rng.IntN(3)), Height: uint8(2 + rng.IntN(3))}, rng.IntN(4))}
		moves := make([]bitboard.Move, rng.IntN(4))
		for i := range moves {
			moves[i] = bitboard.Run(bitboard.Move(rng.IntN(bitboard.Slides)), 1+rng.IntN(4)/3)
		}
		want := c.Board.SolvedBy(moves)
		if c.SolvedBy(moves) != want {
			t.Fatalf("%v after %v: want %v", c.Board, moves, want)
		}
		if want && len(moves) > 0 {
			solved++
		}
	}
	if solved < 20 {
		t.Errorf("only %d solutions were tried", solved)
	}
}
