package main

import (
	"cmp"
	"errors"
	"io"
	"os"

	"example.com/fastsolve/internal/draw"
	"example.com/fastsolve/internal/format"
	"example.com/fastsolve/internal/puzzle"
)

func (s *solution) draw(show bool, svgPath string) error {
	var names []string
	for i := range s.Moves {
		names = append(names, string(format.AppendMoves(nil, s.Moves[i:i+1], s.position.Kind, s.options.TileLetters)))
	}
	var film draw.Film
	if s.position.Kind == puzzle.Tobo {
		film = draw.Turns(s.position.Grid, s.Moves, names)
	} else {
		film = draw.Slides(s.position.Layout, s.Moves, names)
	}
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
