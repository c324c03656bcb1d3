package fastsolve

import (
	_ "embed"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/engine"
)

//go:embed zz_generated_tobo.bin
var toboTable []byte

var toboDistances = (*bitboard.Distances)(toboTable)

// kernels is how the engine reaches the generated code, which lies in this package.
var kernels = engine.Kernels{
	Unrolled: unrolled, NewSlider: newSlider, SlideTree: slideTree,
	DialTree: dialTree, TurnOrder: turnOrder, ToboDistances: toboDistances,
}
