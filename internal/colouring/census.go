package colouring

import (
	"context"
	"fmt"

	"example.com/fastsolve/internal/puzzle"
	"example.com/fastsolve/internal/store"
)

// Census counts the boards at each distance from the goal of a case: it builds the exact table, and
// keeps only the sizes of its layers. Boards that differ only in tiles of one colour count as one.
// A goal that is too large for the store's cap is refused at once, with store.ErrMemory.
func (l *Library) Census(ctx context.Context, c *puzzle.Case, metric puzzle.Metric) ([]uint64, error) {
	fine := goalOf(c, metric)
	upright := fine.upright()
	lossless := upright.lossless()
	exact, _ := upright.image(0, &lossless)
	name := fmt.Sprintf("tables of a %v census", fine.Shape)
	// Beyond this, the counts would not be exact, and the tables would take petabytes.
	const mostArrangements = 1 << 52
	if exact.arrangements() > mostArrangements || exact.colours() > maxColours {
		return nil, fmt.Errorf("%w: the %s would hold %.2g boards", store.ErrMemory, name, exact.arrangements())
	}

	var census []uint64
	words, scratch := exact.tableWords(), exact.scratchWords()
	work := &store.Table{Scratch: 8 * (words + scratch), Build: func(_ context.Context, workers int) error {
		arena, err := store.NewArena(8 * (words + scratch))
		if err != nil {
			return err
		}
		defer arena.Release()
		// Nothing is kept for later requests, so the work ends with this one.
		census, err = exact.build(ctx, arena.Longs[:words], arena.Longs[words:], workers)
		return err
	}}
	if err := l.Store.Load(ctx, &store.Set{Name: name, Tables: []*store.Table{work}}); err != nil {
		return nil, err
	}
	return census, nil
}
