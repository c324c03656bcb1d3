package main

import (
	"cmp"
	"errors"
	"io"
	"os"

	"github.com/urfave/cli/v3"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/draw"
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

// film pictures legal moves from the game's start.
func (g *game) film(played []bitboard.Move, title string) *draw.Film {
	film := draw.Moves(&g.position, &g.goal, played, g.options.TileLetters)
	film.Title = title
	return film
}

// project shows a film wherever pictureFlags ask for it.
func project(c *cli.Command, film *draw.Film) error {
	if c.Bool("show") {
		_, err := io.WriteString(os.Stdout, "\n")
		if err = cmp.Or(err, film.WriteText(os.Stdout, isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == "")); err != nil {
			return err
		}
	}
	if c.String("svg") == "" {
		return nil
	}
	file, err := os.Create(c.String("svg"))
	if err != nil {
		return err
	}
	return errors.Join(film.WriteSVG(file), file.Close())
}
