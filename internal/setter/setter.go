// Package setter does a problem setter's three jobs: it generates inputs, validates them, and
// checks outputs. What is particular to a format comes from that format's Statement.
package setter

import (
	"context"
	"errors"
	"fmt"

	"example.com/fastsolve/internal/puzzle"
)

// Solver answers each case exactly, without moves.
type Solver func(ctx context.Context, cases []puzzle.Case) ([]puzzle.Answer, error)

// ErrGaveUp is wrapped by the errors of work that was too hard, though not known to be impossible.
var ErrGaveUp = errors.New("gave up")

// PlanError is a request for a file that cannot exist. It speaks of the command's flags.
type PlanError string

func (e PlanError) Error() string { return string(e) }

func planErrorf(cause string, arguments ...any) error {
	return PlanError(fmt.Sprintf(cause, arguments...))
}
