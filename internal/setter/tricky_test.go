package setter

import (
	"bytes"
	"errors"
	"testing"

	"example.com/fastsolve"
	"example.com/fastsolve/internal/boardtest"
	"example.com/fastsolve/internal/format"
	"example.com/fastsolve/internal/puzzle"
)

func TestOneTrickyFileCatchesEachWrongProgram(t *testing.T) {
	right := map[*format.Format][]Program{
		format.MissingPiece: {setProgram{}.run, setProgram{testsParity: true, backwards: true, order: "URLD"}.run},
		format.Tobo:         {toboProgram{}.run},
	}
	wrong := map[*format.Format]map[string]Program{format.MissingPiece: {}, format.Tobo: {}}
	for name, program := range wrongSetPrograms() {
		wrong[format.MissingPiece][name] = program.run
	}
	for name, program := range wrongToboPrograms() {
		wrong[format.Tobo][name] = program.run
	}

	solve := newSolver(t, fastsolve.Options{})
	for _, plan := range []Plan{{Format: format.MissingPiece}, {Format: format.Tobo}} {
		for seed := range uint64(boardtest.Effort(1, 1, 50)) {
			plan.Tricky, plan.Count, plan.Seed = true, 10, seed+1
			input := generated(t, plan, fastsolve.Options{})
			if _, err := (&Validator{Format: plan.Format, Solve: solve}).Validate(t.Context(), bytes.NewReader(input)); err != nil {
				t.Fatalf("%s, seed %d: %v", plan.Format.Name, plan.Seed, err)
			}
			verdict := func(program Program) error {
				outcome, _ := program(t.Context(), input)
				_, err := (&Checker{Solve: solve}).Check(t.Context(), bytes.NewReader(input), bytes.NewReader(outcome.Output))
				return err
			}
			for _, program := range right[plan.Format] {
				if err := verdict(program); err != nil {
					t.Errorf("%s, seed %d: a right program fails: %v", plan.Format.Name, plan.Seed, err)
				}
			}
			for name, program := range wrong[plan.Format] {
				if err := verdict(program); !errors.As(err, new(*Rejection)) {
					t.Errorf("%s, seed %d: the program %q is not caught: %v", plan.Format.Name, plan.Seed, name, err)
				}
			}
		}
	}
}

func TestOneLimitForAllStillHasBothSidesOfIt(t *testing.T) {
	found := map[int]bool{}
	for _, c := range casesOf(t, Plan{Format: format.MissingPiece, Tricky: true, Count: 2, Limit: span(15, 15)}) {
		found[textbookLength(c.Board)] = c.Limit == 15
	}
	if !found[15] || !found[16] {
		t.Errorf("the optima are %v, want 15 and 16 with the limit 15", found)
	}
}

func TestTrickyFilesKeepToTheirPlans(t *testing.T) {
	spiral, _ := format.ParseGoal("spiral")
	plans := []Plan{
		{Format: format.MissingPiece, Size: "3", Limit: span(0, 0)},
		{Format: format.MissingPiece, Size: "5..6", Limit: span(7, 9), Goal: &spiral},
		{Format: format.Tobo, Limit: span(3, 4)},
		{Format: format.Boards, Size: "2"},
		{Format: format.Boards, Size: "2x3", Goal: &spiral},
		{Format: format.Grid, Size: "10x2", Limit: span(12, 12)},
	}
	for _, name := range format.Names() {
		f, _ := format.Named(name)
		plans = append(plans, Plan{Format: f, Limit: span(9, 9)})
	}
	solve := newSolver(t, fastsolve.Options{})
	for _, plan := range plans {
		plan.Tricky, plan.Count = true, TrickyCount(plan.Format)
		if _, err := (&Validator{Format: plan.Format, Solve: solve}).Validate(t.Context(), bytes.NewReader(generated(t, plan, fastsolve.Options{}))); err != nil {
			t.Errorf("%s %s: %v", plan.Format.Name, plan.Size, err)
		}
		plan.Count *= 2
		for i, c := range casesOf(t, plan) {
			switch {
			case plan.Limit == nil:
			case plan.Format.Statement.HasLimits():
				if !plan.Limit.Has(int(c.Limit)) {
					t.Errorf("%s: case %d has the limit %d, want %v", plan.Format.Name, i+1, c.Limit, plan.Limit)
				}
			case c.Kind == puzzle.Sliding && c.Board.Solvable() && textbookLength(c.Board) > plan.Limit.Max:
				t.Errorf("%s: case %d needs more than %d moves", plan.Format.Name, i+1, plan.Limit.Max)
			}
		}
	}
}
