package fastsolve

import (
	"slices"
	"testing"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/boardtest"
)

// gridsByDistance is a breadth-first search that shares no code with the solver.
func gridsByDistance() (layers [][][9]byte) {
	solved := [9]byte([]byte("123456789"))
	seen := map[[9]byte]bool{solved: true}
	for layer := [][9]byte{solved}; len(layer) > 0; {
		layers, layer = append(layers, layer), nil
		for _, g := range layers[len(layers)-1] {
			for _, corner := range []int{0, 1, 3, 4} {
				a, b, c, d := corner, corner+1, corner+4, corner+3
				right, left := g, g
				right[b], right[c], right[d], right[a] = g[a], g[b], g[c], g[d]
				left[a], left[b], left[c], left[d] = g[b], g[c], g[d], g[a]
				for _, next := range [][9]byte{right, left} {
					if !seen[next] {
						seen[next], layer = true, append(layer, next)
					}
				}
			}
		}
	}
	return layers
}

func TestToboTableAndDialKernels(t *testing.T) {
	t.Parallel()
	var counts []int
	for distance, layer := range gridsByDistance() {
		counts = append(counts, len(layer))
		for _, digits := range layer {
			if got := toboDistances.Of(bitboard.NewGrid(digits[:])); int(got) != distance {
				t.Fatalf("the table has %d for %s, want %d", got, digits, distance)
			}
		}
		for i := 0; i < len(layer); i += 1 + len(layer)/boardtest.Effort(5, 60, 5000) {
			grid := bitboard.NewGrid(layer[i][:])
			got, want := boardtest.FirstMoves(dialTree(grid)), toboDistances.FirstTurns(grid, turnOrder)
			if len(got) != distance || !slices.Equal(got, want) || !grid.SolvedBy(got) {
				t.Fatalf("%v needs %d turns: the kernels give %v, and the table %v", grid, distance, got, want)
			}
			boardtest.CheckNodes(t, dialTree(grid))
		}
	}
	if want := []int{1, 8, 52, 328, 1996, 11336, 51582, 130042, 125929, 39706, 1880, 20}; !slices.Equal(counts, want) {
		t.Errorf("grids at each distance: %v, want %v", counts, want)
	}
}
