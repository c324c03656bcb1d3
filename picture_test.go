package fastsolve

import (
	"errors"
	"strings"
	"testing"
)

func TestWriteSVGDrawsLegalMovesOnly(t *testing.T) {
	t.Parallel()
	var picture strings.Builder
	solver, board := solverWith(t, Options{Metric: "multi"}), mustParse(t, "0 1 2/4 5 3/7 8 6")
	if err := solver.WriteSVG(&picture, board, "R R D2"); err != nil || !strings.HasPrefix(picture.String(), "<svg") || !strings.Contains(picture.String(), "2. D2") {
		t.Errorf("%v after\n%s", err, &picture)
	}
	picture.Reset()
	if err := solver.WriteSVG(&picture, board, "U"); !errors.As(err, new(*InputError)) || picture.Len() > 0 {
		t.Errorf("a move into the wall gives %v after %d bytes", err, picture.Len())
	}
}
