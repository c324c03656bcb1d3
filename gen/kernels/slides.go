package main

import (
	"fmt"
	"slices"

	"github.com/dave/jennifer/jen"

	"example.com/fastsolve/gen/knobs"
	"example.com/fastsolve/internal/bitboard"
)

// emitSlides writes the Manhattan search: a function for each side and cell of the blank, in
// which every shift, mask and call is a constant. For the centre of a 3x3 board:
//
//	func slide3At4(s *slider, tiles uint64, distance, slack int, state search.State) bool {
//		var via bitboard.Move
//		if s.Due() && s.Halt() {
//			return true
//		}
//		row := s.rules[state]
//		if state := search.State(row >> 0); state != 0 { // D, unless it is a duplicate
//			s.Nodes++
//			tile := tiles >> 28 & 15
//			if away := int(uint64(0x1c0) >> tile & 1); away <= slack {
//				distance, slack := distance-1+2*away, slack-away
//				if distance == 0 {
//					via = 0
//					goto stopped
//				}
//				tiles := tiles ^ tile*0x10010000
//				if slide3At7(s, tiles, distance, slack, state) {
//					via = 0
//					goto stopped
//				}
//			}
//		}
//		... L, R and U likewise
//		return false
//	stopped:
//		return s.Via(via) // adds the move to the trace, and returns true
//	}
//
// slack is how many more slides may take a tile away from home within the bound.
func emitSlides(file *jen.File, order []bitboard.Move) {
	var kernels []slideKernel
	for side := 3; side <= knobs.UnrolledSide; side++ {
		kernels = append(kernels, slideKernel{bitboard.Square(side), order})
	}
	emitSlideEntry(file, kernels)
	for _, kernel := range kernels {
		kernel.emitColumns(file)
		for blank := range bitboard.Cell(kernel.Cells()) {
			kernel.emitFunction(file, blank)
		}
	}
}

// emitSlideEntry writes the one switch that leads from a board into the unrolled code.
func emitSlideEntry(file *jen.File, kernels []slideKernel) {
	file.Comment("unrolled reports whether slide takes boards of a shape.")
	file.Func().Id("unrolled").Params(jen.Id("shape").Qual(bitboardPackage, "Shape")).Bool().Block(
		jen.Return(jen.Id("shape.Width == shape.Height && shape.Width >= 3 && shape.Width <=").Lit(knobs.UnrolledSide)),
	)
	file.Comment("slide reports whether an unsolved board is solved by Manhattan+2*slack slides or fewer.")
	file.Func().Params(jen.Id("s").Op("*").Id("slider")).Id("slide").Params(
		jen.Id("board").Op("*").Qual(bitboardPackage, "Board"), jen.Id("slack").Int(), stateParameter(),
	).Bool().Block(
		jen.Id("s.ClearTrace").Call(),
		jen.Id("distance").Op(":=").Int().Call(jen.Id("board.Manhattan")),
		jen.Switch(jen.Id("board.Width")).BlockFunc(func(g *jen.Group) {
			for _, k := range kernels {
				pack := jen.Id("s.words.Pack").Call(jen.Id("board"))
				if k.oneWord() {
					pack = jen.Id("tiles").Op(":=").Id("board.Nibbles").Call()
				}
				g.Case(jen.Lit(int(k.Width))).Block(pack, jen.Switch(jen.Id("board.Blank")).BlockFunc(func(g *jen.Group) {
					for blank := range bitboard.Cell(k.Cells()) {
						g.Case(jen.Lit(int(blank))).Block(jen.Return(k.call(blank)))
					}
				}))
			}
		}),
		jen.Panic(jen.Lit("no unrolled kernel for this board")),
	)
}

// slideKernel emits the functions of one side.
type slideKernel struct {
	bitboard.Shape
	order []bitboard.Move
}

// oneWord reports whether the tiles travel in a register, rather than in s.words.
func (k slideKernel) oneWord() bool { return k.Cells() <= bitboard.NibbleCells }

func (k slideKernel) name(blank bitboard.Cell) *jen.Statement {
	return jen.Id(fmt.Sprintf("slide%dAt%d", k.Width, blank))
}

// ifOneWord drops code that only one-word kernels have.
func (k slideKernel) ifOneWord(code *jen.Statement) *jen.Statement {
	if k.oneWord() {
		return code
	}
	return jen.Null()
}

func stateParameter() jen.Code { return jen.Id("state").Qual(slidePackage, "State") }

func (k slideKernel) call(blank bitboard.Cell) jen.Code {
	return k.name(blank).Call(jen.Id("s"), k.ifOneWord(jen.Id("tiles")), jen.Id("distance"), jen.Id("slack"), jen.Id("state"))
}

func (k slideKernel) emitFunction(file *jen.File, blank bitboard.Cell) {
	file.Line().Func().Add(k.name(blank)).Params(
		jen.Id("s").Op("*").Id("slider"),
		k.ifOneWord(jen.Id("tiles").Uint64()),
		jen.List(jen.Id("distance"), jen.Id("slack")).Int(),
		stateParameter(),
	).Bool().BlockFunc(func(g *jen.Group) {
		g.Var().Id("via").Qual(bitboardPackage, "Move")
		k.emitChildren(g, blank, nil)
		g.Return(jen.False())
		g.Id("stopped:")
		g.Return(jen.Id("s.Via(via)"))
	})
}

// levels is how many levels of the tree a function spans. The sides above 5 have 330 of the 380
// cells: three levels for them too would be 12 MB of source, which takes minutes to compile.
func (k slideKernel) levels() int {
	if k.Width > 5 {
		return 1
	}
	return knobs.UnrolledLevels
}

// emitChildren tries each slide from one cell, which the function has reached by the given moves.
func (k slideKernel) emitChildren(g *jen.Group, blank bitboard.Cell, above []bitboard.Move) {
	// At every level, so that a search halts at the same node whatever the levels are.
	g.If(jen.Id("s.Due() && s.Halt()")).Block(unwind(above)...)
	g.Id("row").Op(":=").Id("s.rules").Index(jen.Id("state"))
	for _, move := range k.order {
		next, ok := k.Neighbour(blank, move)
		if !ok {
			continue
		}
		path := append(slices.Clip(above), move)
		state := jen.Qual(slidePackage, "State").Call(jen.Id("row").Op(">>").Lit(stateBits * int(move)))
		g.If(jen.Id("state").Op(":=").Add(state), jen.Id("state != 0")).Block(
			jen.Commentf("%s: the tile in cell %d slides to %d", slideNames[move], next, blank),
			jen.Id("s.Nodes").Op("++"),
			jen.Id("tile").Op(":=").Add(k.tileIn(next)),
			jen.If(jen.Id("away").Op(":=").Int().Call(k.away(next, blank)), jen.Id("away <= slack")).BlockFunc(func(g *jen.Group) {
				g.Id("distance, slack").Op(":=").Id("distance-1+2*away, slack-away")
				g.If(jen.Id("distance == 0")).Block(unwind(path)...)
				k.emitSwap(g, next, blank)
				if len(path) < k.levels() {
					k.emitChildren(g, next, path)
				} else {
					g.If(k.call(next)).Block(unwind(path)...)
				}
				if !k.oneWord() {
					k.emitSwap(g, next, blank)
				}
			}),
		)
	}
}

// unwind ends the search, and adds the function's own moves to the trace, last first. The first is
// left to the function's one exit: a call in each branch would spread the hot code over more cache.
func unwind(path []bitboard.Move) (code []jen.Code) {
	if len(path) == 0 {
		return []jen.Code{jen.Return(jen.True())}
	}
	for _, move := range slices.Backward(path[1:]) {
		code = append(code, jen.Id("s.Via").Call(jen.Lit(int(move))))
	}
	return append(code, jen.Id("via").Op("=").Lit(int(path[0])), jen.Goto().Id("stopped"))
}

func word(cell bitboard.Cell) *jen.Statement { return jen.Id("s.words").Index(jen.Lit(int(cell / 8))) }

func (k slideKernel) tileIn(cell bitboard.Cell) jen.Code {
	if k.oneWord() {
		return jen.Id("tiles").Op(">>").Lit(4 * int(cell)).Op("&").Lit(15)
	}
	return word(cell).Op(">>").Lit(8 * int(cell%8)).Op("&").Lit(255)
}

// emitSwap exchanges the tile with the blank, whose bits are zero. Done twice, it is undone.
func (k slideKernel) emitSwap(g *jen.Group, a, b bitboard.Cell) {
	switch {
	case k.oneWord():
		g.Id("tiles").Op(":=").Id("tiles ^ tile *").Add(hex(1<<(4*a) | 1<<(4*b)))
	case a/8 == b/8:
		g.Add(word(a)).Op("^=").Id("tile *").Add(hex(1<<(a%8*8) | 1<<(b%8*8)))
	default:
		g.Add(word(a)).Op("^=").Id("tile <<").Lit(8 * int(a%8))
		g.Add(word(b)).Op("^=").Id("tile <<").Lit(8 * int(b%8))
	}
}

// away is the Manhattan delta: 1 if the slide takes the tile away from home, and 0 if towards it.
func (k slideKernel) away(from, to bitboard.Cell) jen.Code {
	if k.Cells() <= 64 {
		return bitOf(awayMask(k.Shape, from, to), jen.Id("tile"))
	}
	// Too many homes for one mask. The sign of a difference gives the side that home lies on.
	row, column := k.Place(from)
	home, first, last := jen.Id("tile"), int(k.At(row, 0)), int(k.At(row, int(k.Width)-1))
	if toRow, _ := k.Place(to); toRow == row {
		home, first, last = jen.Uint64().Call(k.columns().Index(jen.Id("tile"))), column, column
	}
	if to > from {
		return jen.Parens(home.Op("-").Lit(last + 1)).Op(">>").Lit(63)
	}
	return jen.Parens(jen.Lit(first - 1).Op("-").Add(home)).Op(">>").Lit(63)
}

// awayMask has a bit for each home that a tile leaves behind by going from one cell to the next.
func awayMask(shape bitboard.Shape, from, to bitboard.Cell) (mask uint64) {
	for home := range bitboard.Cell(shape.Cells()) {
		if shape.Apart(to, home) > shape.Apart(from, home) {
			mask |= 1 << home
		}
	}
	return mask
}

func bitOf(mask uint64, index jen.Code) *jen.Statement {
	return jen.Uint64().Call(hex(mask)).Op(">>").Parens(jen.Add(index).Op("&").Lit(63)).Op("&").Lit(1)
}

func (k slideKernel) columns() *jen.Statement { return jen.Id(fmt.Sprintf("column%d", k.Width)) }

// emitColumns writes the column of each cell, for the sides whose away needs it.
func (k slideKernel) emitColumns(file *jen.File) {
	if k.Cells() <= 64 {
		return
	}
	file.Line().Var().Add(k.columns()).Op("=").Index(jen.Lit(256)).Uint8().ValuesFunc(func(g *jen.Group) {
		for cell := range k.Cells() {
			g.Lit(cell % int(k.Width))
		}
	})
}
