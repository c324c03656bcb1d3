package main

import (
	"github.com/dave/jennifer/jen"

	"example.com/fastsolve/internal/bitboard"
)

// runsFile returns the move tables of the multi-tile metric, for package colouring. A run is a
// move of one or more tiles of a row or column. The tables are data and not code, because the
// kernels that read them take many boards at a time and could not predict a jump for each.
func runsFile(order []bitboard.Move) *jen.File {
	file := newFile("colouring")

	file.Comment("runOrder holds the runs in move order, by the longest side of the board.")
	file.Var().Id("runOrder").Op("=").Index(jen.Op("...")).Index().Qual(bitboardPackage, "Move").Add(eachSide(func(side int) jen.Code {
		return jen.ValuesFunc(func(g *jen.Group) {
			for _, run := range bitboard.RunOrder(order, side) {
				g.Lit(int(run))
			}
		})
	}))

	file.Comment("longestRun holds the most tiles that a run can move: by the length of the blank's line, the")
	file.Comment("direction, and the blank's place in the line.")
	file.Var().Id("longestRun").Op("=").Index(jen.Op("...")).Index(jen.Lit(bitboard.Slides)).Index(jen.Lit(bitboard.MaxSide)).Uint8().Add(eachSide(longestRuns))

	file.Comment("packedRuns holds the runs from each cell, by the width and height of an upright board that fits one word.")
	file.Var().Id("packedRuns").Op("=").Index(jen.Op("...")).Index(jen.Lit(bitboard.MaxSide+1)).Index().Index().Id("packedRun").CustomFunc(onLines, func(g *jen.Group) {
		for width := bitboard.MinSide; width*width <= bitboard.NibbleCells; width++ {
			g.Lit(width).Op(":").CustomFunc(onLines, func(g *jen.Group) {
				for height := width; width*height <= bitboard.NibbleCells; height++ {
					g.Lit(height).Op(":").Add(packedRuns(bitboard.Shape{Width: uint8(width), Height: uint8(height)}, order))
				}
			})
		}
	})

	file.Comment("rowRuns4x4 holds the runs along the row from each cell of a 4x4 board.")
	file.Var().Id("rowRuns4x4").Op("=").Index(jen.Lit(16)).Index(jen.Lit(3)).Id("packedRun").Add(
		packedRuns(bitboard.Square(4), []bitboard.Move{bitboard.Left, bitboard.Right}))
	return file
}

// onLines writes a composite literal with a line for each element.
var onLines = jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}

func eachSide(element func(side int) jen.Code) jen.Code {
	return jen.CustomFunc(onLines, func(g *jen.Group) {
		for side := bitboard.MinSide; side <= bitboard.MaxSide; side++ {
			g.Lit(side).Op(":").Add(element(side))
		}
	})
}

// cellsPassed lists the cells from the blank to the wall.
func cellsPassed(shape bitboard.Shape, blank bitboard.Cell, direction bitboard.Move) (cells []bitboard.Cell) {
	for cell, ok := shape.Neighbour(blank, direction); ok; cell, ok = shape.Neighbour(cell, direction) {
		cells = append(cells, cell)
	}
	return cells
}

func longestRuns(side int) jen.Code {
	square := bitboard.Square(side)
	return jen.ValuesFunc(func(g *jen.Group) {
		for direction := range bitboard.Move(bitboard.Slides) {
			g.ValuesFunc(func(g *jen.Group) {
				for place := range side {
					g.Lit(len(cellsPassed(square, square.At(place, place), direction)))
				}
			})
		}
	})
}

// packedRuns writes, for each cell of the blank, the mask and the shift of each run. Two tiles that
// slide left on a 3x3 board, as the blank goes right from cell 0, are {0xff0, -4, 2, R2}.
func packedRuns(shape bitboard.Shape, directions []bitboard.Move) jen.Code {
	return jen.CustomFunc(onLines, func(g *jen.Group) {
		for blank := range bitboard.Cell(shape.Cells()) {
			g.ValuesFunc(func(g *jen.Group) {
				for _, direction := range directions {
					cells, mask := cellsPassed(shape, blank, direction), uint64(0)
					for i, cell := range cells {
						mask |= 15 << (4 * cell)
						g.Values(hex(mask), jen.Lit(4*(int(blank)-int(cells[0]))), jen.Lit(int(cell)), jen.Lit(int(bitboard.Run(direction, i+1))))
					}
				}
			})
		}
	})
}
