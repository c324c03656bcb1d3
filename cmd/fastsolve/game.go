package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"

	"example.com/fastsolve"
	"example.com/fastsolve/internal/batch"
	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/format"
	"example.com/fastsolve/internal/puzzle"
)

// game is the one board of solve, apply or review, with what it takes to talk about it.
type game struct {
	options  fastsolve.Options
	goal     puzzle.Goal
	position puzzle.Position
	question puzzle.Case
}

// newGame reads the words of a BOARD. The options must have passed fastsolve.New.
func newGame(ctx context.Context, c *cli.Command, options fastsolve.Options, words []string) (*game, error) {
	g := &game{options: options}
	g.goal, _ = format.ParseGoal(options.Goal)
	text, err := boardText(ctx, words)
	if err != nil {
		return nil, err
	}
	var notes []string
	if g.position, notes, err = format.ReadPosition([]byte(text), &g.goal); err != nil {
		if _, statErr := os.Stat(text); statErr == nil {
			return nil, fileForBoard(c.Name, text)
		}
		// Only a command that takes moves can do anything with a solved board.
		if c.Name == "solve" || !isSize(text) {
			return nil, err
		}
		if g.position, err = solvedBoard(text, &g.goal); err != nil {
			return nil, err
		}
	}
	for _, note := range notes {
		screen.note(note)
	}
	if g.position.Kind == puzzle.Tobo {
		noteSlidingFlags(c)
	}
	g.question, err = g.goal.Case(&g.position, limitOf(options))
	return g, err
}

// noteSlidingFlags names the flags that mean nothing for a Tobo grid.
func noteSlidingFlags(c *cli.Command) {
	for _, flag := range [...]struct{ name, why string }{
		{"goal", "whose goal is 123456789"},
		{"metric", "where each quarter turn is a move"},
		{"letters", "whose letters name its dials"},
	} {
		if c.IsSet(flag.name) {
			noteIgnored(flag.name, "a board without a blank is a Tobo grid, "+flag.why)
		}
	}
}

// boardText joins the words of a BOARD, or reads standard input for "-".
func boardText(ctx context.Context, words []string) (string, error) {
	if text := strings.Join(words, " "); text != "-" {
		return text, nil
	}
	if isTerminal(os.Stdin) {
		screen.note("waiting for input: type or paste a board, and end with Ctrl-D")
	}
	for source := batch.NewSource(os.Stdin); ; {
		if text, final, err := source.Peek(ctx); final || err != nil {
			return string(text), err
		}
	}
}

func fileForBoard(command, path string) error {
	if command == "solve" {
		return fmt.Errorf("solve takes a board, not a file: use fastsolve %s, or fastsolve solve - < %[1]s", path)
	}
	return fmt.Errorf("%s takes a board, not a file: use fastsolve %[1]s - MOVES < %s", command, path)
}

// isSize reports whether a text is meant as a size, such as 4x4, or as "tobo".
func isSize(text string) bool {
	const mostDigits = 99 // with more it is a board, as in 1234567X8
	width, height, ok := format.ParseSize(text)
	return ok && max(width, height) <= mostDigits || strings.EqualFold(text, "tobo")
}

// solvedBoard returns the goal of a size.
func solvedBoard(size string, goal *puzzle.Goal) (puzzle.Position, error) {
	if strings.EqualFold(size, "tobo") {
		return puzzle.Position{Kind: puzzle.Tobo, Grid: bitboard.SolvedGrid}, nil
	}
	shape, err := parseShape(size)
	if err != nil {
		return puzzle.Position{}, err
	}
	target, err := goal.For(shape)
	if err == nil && slices.Contains(target.Tiles(), bitboard.AnyTile) {
		err = usageErrorf("a size stands for the goal, but the goal %v leaves tiles open: give a board", goal)
	}
	return puzzle.Position{Layout: target}, err
}

// target returns the goal of a sliding board, which newGame has found to suit it.
func (g *game) target() bitboard.Layout {
	target, _ := g.goal.For(g.position.Layout.Shape)
	return target
}

func (g *game) style() format.Style {
	style := format.Style{TileLetters: g.options.TileLetters, LengthOnly: g.options.LengthOnly}
	if g.options.Metric == puzzle.Multi.String() {
		style.Metric = puzzle.Multi
	}
	return style
}

func (g *game) spell(moves []bitboard.Move) string {
	return string(format.AppendMoves(nil, moves, g.position.Kind, g.options.TileLetters))
}

func moves(n int) string { return counted(int64(n), "move") }

func (g *game) legend() string {
	switch {
	case g.position.Kind == puzzle.Tobo:
		return "Tobo: A is the top left dial, B top right, C bottom left, D bottom right; A is clockwise, A' anticlockwise."
	case g.options.TileLetters:
		return "Each letter is the direction in which a tile moves; U2 moves two tiles up."
	case g.style().Metric == puzzle.Multi:
		return "Each letter is the direction in which the blank moves; R2 is one move, past two tiles."
	}
	return "Each letter is the direction in which the blank moves."
}

func (g *game) explainUnsolvable() string {
	text := fmt.Sprintf("This board is unsolvable: its parity differs from that of the goal %v, as if two tiles had been swapped", g.target())
	var reachable []string
	for i, standard := range puzzle.StandardGoals {
		other := puzzle.StandardGoal(i)
		if c, err := other.Case(&g.position, puzzle.NoLimit); err == nil && c.Board.Solvable() {
			reachable = append(reachable, fmt.Sprintf("--goal %s (%v)", standard.Name, standard.Layout(c.Board.Shape)))
		}
	}
	if len(reachable) > 0 {
		text += "; it can reach " + strings.Join(reachable, " and ")
	}
	return text + "."
}
