package fastsolve

import (
	"io"

	"example.com/fastsolve/internal/draw"
)

// WriteSVG draws moves on a board as one self-contained picture: an animation, and still frames.
// Tiles are coloured by their row in the solver's goal. The moves are read as [Solver.Review] reads
// them, so those of a [Result] will do. Errors in them or the board are of type [*InputError].
func (s *Solver) WriteSVG(w io.Writer, board Board, moves string) error {
	_, played, err := s.readGame(board, moves)
	if err != nil {
		return err
	}
	film := draw.Moves(&board.position, &s.settings.goal, played, s.settings.style.TileLetters)
	film.Title = board.String()
	return film.WriteSVG(w)
}
