package setter

import (
	"context"
	"io"
	"math/rand/v2"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/format"
	"example.com/fastsolve/internal/puzzle"
)

// maxBatch is how many cases are in memory, and before the solver, at one time.
const maxBatch = 1 << 11

type generator struct {
	Plan
	solve    Solver
	shapes   []bitboard.Shape
	targets  []bitboard.Layout // for each shape; nil if each case has a random one
	limits   *format.Range
	censuses map[goal]*census
}

// draft is a case in the making. It has dice of its own, so it comes out the same whatever the
// count, the batch and the solver's threads.
type draft struct {
	format.Puzzle
	dice
	source rand.PCG
	number int64
	climb
}

// Generate writes the file that a plan describes. A PlanError comes before any of it.
func Generate(ctx context.Context, plan Plan, solve Solver, out io.Writer) error {
	g := &generator{Plan: plan, solve: solve, censuses: map[goal]*census{}}
	if err := g.prepare(); err != nil {
		return err
	}
	seeds := rand.NewPCG(plan.Seed, 0)
	drafts := make([]draft, min(plan.Count, maxBatch))
	for i := range drafts {
		drafts[i].Rand = rand.New(&drafts[i].source)
	}
	text := plan.Format.AppendHead(nil, plan.Count)
	// Batches begin small, so that a hard plan shows its first case, or fails, early.
	for done := int64(0); done < plan.Count; text = text[:0] {
		batch := drafts[:min(done+1, plan.Count-done, maxBatch)]
		var open []*draft
		for i := range batch {
			d := &batch[i]
			done++
			d.source.Seed(seeds.Uint64(), seeds.Uint64())
			if d.number = done; !g.begin(d) {
				open = append(open, d)
			}
		}
		if err := g.complete(ctx, open); err != nil {
			return err
		}
		for i := range batch {
			text = plan.Format.AppendPuzzle(text, &batch[i].Puzzle)
		}
		if done == plan.Count {
			text = plan.Format.AppendTail(text)
		}
		if _, err := out.Write(text); err != nil {
			return err
		}
	}
	return nil
}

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
	if shape.Cells() > maxCensusCells {
		if published := publishedHardest(shape); published > 0 {
			return min(published, most)
		}
		return most
	}
	for home := homes.Min; home <= homes.Max && hardest < most; home++ {
		hardest = max(hardest, g.census(goal{shape, bitboard.Cell(home)}).reach(most))
	}
	return hardest
}

func impossible(shape bitboard.Shape, flag string, moves, hardest int) error {
	what := shape.String() + " board for this goal"
	if shape.Width == 0 {
		what = "Tobo grid"
	} else if shape.Cells() > maxCensusCells {
		what = shape.String() + " board known"
	}
	return planErrorf("%s asks for an optimum of %d, but the hardest %s needs %d moves", flag, moves, what, hardest)
}

func (g *generator) census(of goal) *census {
	if g.censuses[of] == nil {
		g.censuses[of] = newCensus(of)
	}
	return g.censuses[of]
}

// begin makes a case, and reports whether it is finished without the solver.
func (g *generator) begin(d *draft) (finished bool) {
	which := d.IntN(len(g.shapes))
	d.Start.Shape, d.Target.Shape, d.Limit = g.shapes[which], g.shapes[which], puzzle.NoLimit
	if g.targets != nil {
		d.Target = g.targets[which]
	} else {
		d.permute(d.Target.Tiles())
	}
	if g.limits != nil {
		d.Limit = int32(d.from(*g.limits))
	}
	limit, written := int(d.Limit), g.Format.Statement.HasLimits()

	switch share := d.IntN(100); {
	case share < g.Unsolvable:
		g.draw(d)
		d.spoil(&d.Puzzle)
	case share < g.Unsolvable+g.AtLimit:
		return g.seek(d, limit)
	case share < g.Unsolvable+g.AtLimit+g.OverLimit:
		return g.seek(d, limit+1)
	case g.Moves != nil:
		moves := d.from(*g.Moves)
		if written && g.Limit == nil {
			// Whoever asks for an optimum wants to see it in the answer, where the statement allows.
			d.Limit = int32(d.from(format.Range{Min: min(moves, g.limits.Max), Max: g.limits.Max}))
		}
		return g.seek(d, moves)
	case !written && g.limits != nil:
		return g.seekWithin(d, limit)
	default:
		g.draw(d)
	}
	return true
}

// draw makes a solvable start without proof, and returns a length that its optimum cannot exceed.
func (g *generator) draw(d *draft) (atMost int) {
	walk := g.Scramble
	if g.Moves != nil {
		walk = g.Moves
	}
	if walk == nil {
		d.shuffle(&d.Puzzle)
		return puzzle.NoLimit
	}
	atMost = d.from(*walk)
	d.scramble(&d.Puzzle, atMost)
	return atMost
}

// pick takes the start from a census.
func (g *generator) pick(d *draft, optimum format.Range) {
	for {
		of := goal{Shape: d.Target.Shape}
		if !d.Tobo() {
			of.blank = d.Target.Blank()
		}
		if g.census(of).pick(d.dice, &d.Puzzle, optimum) {
			return
		}
		// Only a random target gets here, and prepare has found that some will do.
		d.permute(d.Target.Tiles())
	}
}
