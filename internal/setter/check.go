package setter

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/format"
	"example.com/fastsolve/internal/puzzle"
	"example.com/fastsolve/internal/stream"
)

// Checker judges outputs.
type Checker struct {
	Format *format.Format // nil to recognise it
	Solve  Solver
	Goal   puzzle.Goal // for formats that carry no target
	Limit  int32       // for formats that carry no limit
	Style  format.Style
}

// Rejection is the first wrong answer in an output.
type Rejection struct {
	Case, Line int64
	Malformed  bool // no answer could be read at all
	Cause      string
}

func (r *Rejection) Error() string {
	return fmt.Sprintf("case %d, line %d of the output: %s", r.Case, r.Line, r.Cause)
}

// Check returns the number of cases if all are answered rightly, and otherwise a *Rejection.
// A fault in the input is a *format.Error.
func (c *Checker) Check(ctx context.Context, cases, output io.Reader) (count int64, err error) {
	in := stream.Input{Format: c.Format, Goal: c.Goal, Limit: c.Limit}
	if err := in.Open(ctx, cases); err != nil {
		return 0, err
	}
	if c.Format == nil && in.Format.Moves {
		// A judge's format that must be asked for by name looks like one of these.
		defer func() { suggestFormat(err, count, in.Format) }()
	}
	j := judge{Format: in.Format, style: c.Style, claims: format.NewClaimReader(in.Format, c.Style, output)}
	err = in.Each(ctx, func(cases []puzzle.Case) (err error) {
		// Where any path will do, parity and a replay decide, and no search is needed.
		truths := make([]puzzle.Answer, len(cases))
		if !j.Statement.AnyPath {
			if truths, err = c.Solve(ctx, cases); err != nil {
				return err
			}
		}
		for i := range cases {
			count++
			if err := j.judge(count, &cases[i], &truths[i]); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return count, err
	}
	return count, malformed(count+1, j.claims.End())
}

// suggestFormat adds to a fault that came before any answer could be read.
func suggestFormat(err error, count int64, taken *format.Format) {
	hint := fmt.Sprintf(" (the input was taken for %s; --format names another)", taken.Name)
	if rejection, ok := errors.AsType[*Rejection](err); ok && rejection.Malformed && count == 1 {
		rejection.Cause += hint
	} else if fault, ok := errors.AsType[*format.Error](err); ok && count == 0 {
		fault.Cause += hint
	}
}

type judge struct {
	*format.Format
	style  format.Style
	claims *format.ClaimReader
}

func (j *judge) judge(number int64, c *puzzle.Case, truth *puzzle.Answer) error {
	if truth.Status == puzzle.GaveUp {
		return fmt.Errorf("%w on case %d: --timeout ran out", ErrGaveUp, number)
	}
	claim, err := j.claims.Next(number, c)
	if err != nil {
		return malformed(number, err)
	}
	var cause string
	if j.Statement.AnyPath {
		cause = j.faultInAnyPath(c, &claim)
	} else {
		cause = j.faultInOptimum(number, c, &claim, truth)
	}
	if cause != "" {
		return &Rejection{Case: number, Line: j.claims.Lines, Cause: cause}
	}
	return nil
}

// malformed blames the output for a fault in its text, but not for an error of reading.
func malformed(number int64, err error) error {
	if fault, ok := errors.AsType[*format.Error](err); ok {
		return &Rejection{Case: number, Line: fault.Line, Malformed: true, Cause: fault.Cause}
	}
	return err
}

func (j *judge) faultInAnyPath(c *puzzle.Case, claim *puzzle.Answer) string {
	switch solvable, longest := c.Board.Solvable(), j.Statement.LongestPath; {
	case claim.Status == puzzle.Unsolvable && solvable:
		return "the board is solvable"
	case claim.Status == puzzle.Unsolvable:
		return ""
	case !solvable:
		return "the board is unsolvable"
	case longest > 0 && len(claim.Moves) > longest:
		return fmt.Sprintf("the path has %d moves, but the statement allows %d", len(claim.Moves), longest)
	}
	return faultInPath(c, claim.Moves)
}

func (j *judge) faultInOptimum(number int64, c *puzzle.Case, claim, truth *puzzle.Answer) string {
	if j.Terse && truth.Status == puzzle.Unsolvable {
		truth.Status = puzzle.NotWithinLimit
	}
	if claim.Status != truth.Status || claim.Length != truth.Length || claim.Status == puzzle.NotWithinLimit && claim.Limit != c.Limit {
		expected := bytes.TrimSpace(j.AppendAnswer(nil, number, truth, format.Style{LengthOnly: true}))
		return fmt.Sprintf("expected %s, but found %s", format.Quote(expected), format.Quote(j.claims.Text()))
	}
	switch {
	case claim.Status != puzzle.Solved || !j.NeedsMoves(j.style) && len(claim.Moves) == 0:
		return ""
	case len(claim.Moves) != int(claim.Length):
		return fmt.Sprintf("the length is given as %d, but the path has %d moves", claim.Length, len(claim.Moves))
	}
	return faultInPath(c, claim.Moves)
}

func faultInPath(c *puzzle.Case, moves []bitboard.Move) string {
	board := c.Board
	for i := 0; i < len(moves) && c.Kind == puzzle.Sliding; i++ {
		if !board.Slide(moves[i]) {
			return fmt.Sprintf("move %d is illegal: it takes the blank off the board", i+1)
		}
	}
	if !board.Solved() || c.Kind == puzzle.Tobo && !c.Grid.SolvedBy(moves) {
		return "the moves do not reach the goal"
	}
	return ""
}
