package draw

import (
	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/format"
	"example.com/fastsolve/internal/puzzle"
)

// Moves pictures legal moves from a start that the goal suits, with their letters and a legend.
func Moves(start *puzzle.Position, goal *puzzle.Goal, played []bitboard.Move, tileLetters bool) *Film {
	names := make([]string, len(played))
	for i := range played {
		names[i] = string(format.AppendMoves(nil, played[i:i+1], start.Kind, tileLetters))
	}
	if start.Kind == puzzle.Tobo {
		film := Turns(start.Grid, played, names)
		film.Legend = "A turns dial A clockwise, and A' anticlockwise."
		return &film
	}
	target, _ := goal.For(start.Layout.Shape)
	film := Slides(start.Layout, target, played, names)
	if film.Legend = "Letters follow the blank, arrows the tiles."; tileLetters {
		film.Legend = "Letters and arrows follow the tiles."
	}
	return &film
}
