package pattern

import (
	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/pattern/lanes"
	"example.com/fastsolve/internal/store"
)

// tableID says what a table holds, wholly: two tables with one ID have the same bits.
type tableID struct {
	shape bitboard.Shape
	homes cellSet       // of the pattern's tiles
	blank bitboard.Cell // the lowest cell of the region around the blank's home
}

// table holds one bit for each place of a pattern. Each slide of one of its tiles changes the
// distance d by exactly one, and also the sum r of the tiles' rows and columns. The bit is
// (d-r)/2 mod 2, so that comparing it before and after a slide tells whether d rose or fell.
type table struct {
	tableID
	geometry *geometry
	offset   uint32 // in the arena
	stored   *store.Table
}

func (t *table) bytes() uint64 { return 4 * uint64(t.geometry.rowWords) * uint64(t.geometry.rows) }

// shelf is one tier of one shape: all its geometries and tables in one arena, where the vector
// kernel reaches them by 32-bit offsets. Only the parts that are used take memory.
type shelf struct {
	grid
	diagram    string
	geometries [maxTiles + 1]*geometry
	tables     map[tableID]*table
	views      [][]view // by the blank's home on the upright shape, and then on its transpose

	lowCount uint32 // the cells that the low ranks cover; these ranks begin the arena
	direct   uint32 // on a small shape, where the entries of all sets begin, unranked; or else 0
	largest  int    // tiles in a pattern
	windows  lanes.Windows
	overhead uint64       // the bytes before the first table
	size     uint64       // in words
	index    *store.Table // all that lies before the first table
	*store.Arena
}

// newShelf lays out the arena for every home of the blank, and allocates none of it.
func newShelf(shape bitboard.Shape, diagram string) *shelf {
	s := &shelf{grid: newGrid(shape), diagram: diagram, tables: map[tableID]*table{}, lowCount: uint32(shape.Cells()+1) / 2}
	var tables []*table
	if s.size = 1 << s.lowCount; s.Cells() <= lanes.DirectCells {
		s.direct = s.reserve(lanes.DirectCells << s.Cells())
	}
	for _, board := range []bitboard.Shape{shape, bitboard.Transpose.Shape(shape)} {
		for home := range bitboard.Cell(shape.Cells()) {
			s.views = append(s.views, s.chooseViews(board, home, func(id tableID) *table {
				if s.tables[id] == nil {
					s.tables[id] = &table{tableID: id, geometry: s.geometryOf(id.homes.size())}
					tables = append(tables, s.tables[id])
				}
				return s.tables[id]
			}))
		}
	}
	s.planCycles()
	s.overhead = 4 * s.size
	for _, t := range tables {
		t.offset = s.reserve(t.bytes() / 4)
	}
	return s
}

// reserve returns the offset of a new part of the arena, on a cache line of its own.
func (s *shelf) reserve(words uint64) (offset uint32) {
	offset = uint32(s.size+15) &^ 15
	s.size = uint64(offset) + words
	return offset
}

func (s *shelf) geometryOf(tiles int) *geometry {
	if s.geometries[tiles] == nil {
		s.largest = max(s.largest, tiles)
		s.geometries[tiles] = &geometry{
			tiles:     tiles,
			rowWords:  uint32(factorial(tiles)+63) / 64 * 2,
			highRanks: s.reserve(uint64(s.all>>s.lowCount) + 1),
		}
		if s.direct == 0 {
			s.geometries[tiles].entries = s.reserve(uint64(binomial(s.Cells(), tiles) * s.Cells()))
		}
		for set := range s.sets(tiles) {
			for range s.regions(set) {
				s.geometries[tiles].rows++
			}
		}
	}
	return s.geometries[tiles]
}

func (s *shelf) entry(g *geometry, set cellSet, blank bitboard.Cell) entry {
	return entry(s.Words[s.firstEntry(g.highRanks, set)+uint32(blank)])
}

// firstEntry returns where the entries of a set begin.
func (s *shelf) firstEntry(highRanks uint32, set cellSet) uint32 {
	if s.direct != 0 {
		return s.direct + uint32(set)*lanes.DirectCells
	}
	return s.Words[highRanks+uint32(set>>(s.lowCount&31))] + s.Words[set&(1<<(s.lowCount&31)-1)]
}

// payload returns the memory of a table.
func (s *shelf) payload(t *table) []byte { return s.Bytes[4*uint64(t.offset):][:t.bytes()] }
