package format

import (
	"fmt"
	"strings"

	"example.com/fastsolve/internal/puzzle"
)

// ParseGoal reads the name of a standard goal, or a sliding BOARD.
func ParseGoal(text string) (puzzle.Goal, error) {
	for i, standard := range puzzle.StandardGoals {
		if text == "" || strings.EqualFold(text, standard.Name) {
			return puzzle.StandardGoal(i), nil
		}
	}
	position, err := ParsePosition([]byte(text))
	if err != nil {
		return puzzle.Goal{}, fmt.Errorf("the goal must be last, first, spiral or a board: %w", err)
	}
	if position.Kind == puzzle.Tobo {
		return puzzle.Goal{}, fmt.Errorf("the goal %s has no blank, and Tobo's goal is always 123456789", Quote([]byte(text)))
	}
	return puzzle.LayoutGoal(position.Layout), nil
}
