package format

import (
	"fmt"
	"strings"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/puzzle"
)

// ParseGoal reads the name of a goal, or a sliding BOARD that may have ? and repeated numbers.
func ParseGoal(text string) (puzzle.Goal, error) {
	for i, standard := range puzzle.StandardGoals {
		if text == "" || strings.EqualFold(text, standard.Name) {
			return puzzle.StandardGoal(i), nil
		}
	}
	if strings.EqualFold(text, "fringe") {
		return puzzle.FringeGoal(), nil
	}
	if hasPrefixFold([]byte(text), "rows:") {
		rows, ok := number([]byte(strings.TrimSpace(text[len("rows:"):])))
		if !ok || rows < 1 || rows > bitboard.MaxSide {
			return puzzle.Goal{}, fmt.Errorf("the goal %s must have a number of rows from 1 to %d, as in rows:2", Quote([]byte(text)), bitboard.MaxSide)
		}
		return puzzle.RowsGoal(rows), nil
	}
	p := Parser{leeway: repeats | wildCards}
	position, err := p.readOnly([]byte(text))
	if err != nil {
		return puzzle.Goal{}, fmt.Errorf("the goal must be last, first, spiral or a board, or else rows:K or fringe: %w", withExample(err))
	}
	if position.Kind == puzzle.Tobo {
		return puzzle.Goal{}, fmt.Errorf("the goal %s has no blank, and Tobo's goal is always 123456789", Quote([]byte(text)))
	}
	return puzzle.LayoutGoal(position.Layout), nil
}
