package setter

import (
	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/format"
	"example.com/fastsolve/internal/puzzle"
)

// prepare works out the shapes, targets and limits of the plan, and refuses one that no board can meet.
func (g *generator) prepare() (err error) {
	if err := g.check(); err != nil {
		return err
	}
	if g.shapes, err = g.Plan.shapes(); err != nil {
		return err
	}
	g.limits = g.Plan.limits()
	if g.Goal == nil && !g.Format.Statement.Targets {
		g.Goal = new(puzzle.Goal)
	}
	moves, flag := g.longestOptimum()
	for _, shape := range g.shapes {
		homes := format.Range{Max: max(0, shape.Cells()-1)}
		if g.Goal != nil && shape.Width != 0 {
			target, err := g.Goal.For(shape)
			if err != nil {
				return planErrorf("%v: leave out --size", err)
			}
			g.targets = append(g.targets, target)
			homes = format.Range{Min: int(target.Blank()), Max: int(target.Blank())}
		}
		if hardest := g.hardest(shape, homes, moves); hardest < moves {
			return impossible(shape, flag, moves, hardest)
		}
	}
	return nil
}

// hardest returns the longest optimum, up to a cap, for targets with the blank in the given cells.
func (g *generator) hardest(shape bitboard.Shape, homes format.Range, most int) (hardest int) {
	if shape.Cells() > maxEnumeratedCells {
		if published := publishedHardest(shape, g.Metric); published > 0 {
			return min(published, most)
		}
		return most
	}
	for home := homes.Min; home <= homes.Max && hardest < most; home++ {
		hardest = max(hardest, g.enumeration(goal{shape, bitboard.Cell(home), g.Metric}).reach(g.ctx, most))
	}
	return hardest
}

func impossible(shape bitboard.Shape, flag string, moves, hardest int) error {
	what := shape.String() + " board for this goal"
	if shape.Width == 0 {
		what = "Tobo grid"
	} else if shape.Cells() > maxEnumeratedCells {
		what = shape.String() + " board known"
	}
	return planErrorf("%s asks for an optimum of %d, but the hardest %s needs %d moves", flag, moves, what, hardest)
}
