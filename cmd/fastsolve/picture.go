package main

import (
	"cmp"
	"errors"
	"io"
	"os"

	"github.com/urfave/cli/v3"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/draw"
	"example.com/fastsolve/internal/format"
	"example.com/fastsolve/internal/puzzle"
)

// pictureFlags belong to the commands that can draw moves.
func pictureFlags() []cli.Flag {
	return []cli.Flag{
		&cli.BoolFlag{Name: "show", Usage: "draw each step"},
		&cli.StringFlag{Name: "svg", TakesFile: true, Usage: "write an animation and still frames to `FILE`"},
	}
}

// wantsPicture reads pictureFlags.
func wantsPicture(c *cli.Command) (bool, error) {
	if c.Bool("show") && c.Bool("json") {
		return false, usageErrorf("--show and --json both write to standard output: choose one")
	}
	return c.Bool("show") || c.IsSet("svg"), nil
}

func (s *solution) draw(show bool, svgPath string) error {
	film := filmOf(&s.position, &s.goal, s.Moves, s.options.TileLetters)
	if film.Title = "Solved in " + moves(len(s.Moves)); s.Optimal() {
		film.Title += ", the fewest"
	}
	return project(film, show, svgPath)
}

// filmOf films legal moves from a start. The goal, which must suit it, colours the tiles.
func filmOf(start *puzzle.Position, goal *puzzle.Goal, played []bitboard.Move, tileLetters bool) *draw.Film {
	names := make([]string, len(played))
	for i := range played {
		names[i] = string(format.AppendMoves(nil, played[i:i+1], start.Kind, tileLetters))
	}
	if start.Kind == puzzle.Tobo {
		film := draw.Turns(start.Grid, played, names)
		film.Legend = "A turns dial A clockwise, and A' anticlockwise."
		return &film
	}
	target, _ := goal.For(start.Layout.Shape)
	film := draw.Slides(start.Layout, target, played, names)
	if film.Legend = "Letters follow the blank, arrows the tiles."; tileLetters {
		film.Legend = "Letters and arrows follow the tiles."
	}
	return &film
}

// project shows a film on standard output, writes it to a file, or both.
func project(film *draw.Film, show bool, svgPath string) error {
	if show {
		_, err := io.WriteString(os.Stdout, "\n")
		if err = cmp.Or(err, film.WriteText(os.Stdout, isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == "")); err != nil {
			return err
		}
	}
	if svgPath == "" {
		return nil
	}
	file, err := os.Create(svgPath)
	if err != nil {
		return err
	}
	return errors.Join(film.WriteSVG(file), file.Close())
}
