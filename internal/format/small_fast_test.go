package format

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/boardtest"
	"example.com/fastsolve/internal/puzzle"
)

func requireSmallBoardsAsPlain(t *testing.T, text []byte) {
	for i, f := range []*Format{Boards, Eight, UVa652} {
		fast := Parser{Goal: puzzle.StandardGoal(i), Limit: 7, KeepGoing: true}
		plain := fast
		plain.plain = true
		results := func(p *Parser) []any {
			return []any{p.Parse(f, text), p.Lines, p.Notes, p.Failures, p.ids, p.Parity}
		}
		if got, want := results(&fast), results(&plain); !reflect.DeepEqual(got, want) || !slices.Equal(fast.Cases, plain.Cases) ||
			f.Counted && !slices.Equal(fast.caseLines, plain.caseLines) {
			t.Fatalf("%s on %q:\ngot  %v %v\nwant %v %v", f.Name, text, got, fast.Cases, want, plain.Cases)
		}
	}
}

// smallLayouts turn "1 2 3/4 5 6/7 0 8" into the lines that the fast path takes.
var smallLayouts = []*strings.Replacer{
	strings.NewReplacer(), strings.NewReplacer("/", " ", "0", "x"), strings.NewReplacer(" ", ", ", "/", " / ", "\n", " \r\n"),
	strings.NewReplacer(" ", "\t", "/", "\t"), strings.NewReplacer(" ", "", "/", "", "0", "_"),
}

func smallBoards(rng *rand.Rand, shape bitboard.Shape, count int, layout *strings.Replacer) (text []byte) {
	for range count {
		text = append(text, layout.Replace(boardtest.Shuffled(rng, shape).String()+"\n")...)
	}
	return text
}

func TestSmallBoardsTakeTheFastPath(t *testing.T) {
	for _, layout := range smallLayouts {
		p := Parser{format: Eight}
		p.reset(smallBoards(boardtest.Rand(1), eightShape, 20, layout))
		p.target = bitboard.BlankLast(eightShape)
		if p.scanSmallBoards(); len(p.Cases) != 20 {
			t.Errorf("it takes %d of %q", len(p.Cases), p.text)
		}
	}
}

func TestSmallBoardsAreReadAsByThePlainParser(t *testing.T) {
	rng := boardtest.Rand(2)
	shapes := []bitboard.Shape{eightShape, eightShape, eightShape, {Width: 2, Height: 2}, {Width: 2, Height: 3}, {Width: 5, Height: 2}}
	for range boardtest.Effort(300, 2000, 200_000) {
		text := smallBoards(rng, shapes[rng.IntN(len(shapes))], 5, smallLayouts[rng.IntN(len(smallLayouts))])
		for range rng.IntN(4) {
			const typos = "0123459x  ,,//\t\r\n#"
			at := rng.IntN(len(text))
			text = slices.Replace(text, at, at+rng.IntN(2), []byte{typos[rng.IntN(len(typos))]}[:min(rng.IntN(4), 1)]...)
		}
		requireSmallBoardsAsPlain(t, text)
	}
}

func FuzzFastSmallBoards(f *testing.F) {
	for _, layout := range smallLayouts {
		f.Add(smallBoards(boardtest.Rand(3), eightShape, 3, layout))
	}
	f.Fuzz(requireSmallBoardsAsPlain)
}

func BenchmarkSmallBoards(b *testing.B) {
	const count = 1000
	text := smallBoards(boardtest.Rand(4), eightShape, count, smallLayouts[0])
	for _, f := range []*Format{Boards, Eight} {
		for name, plain := range map[string]bool{"fast": false, "plain": true} {
			b.Run(f.Name+"/"+name, func(b *testing.B) {
				p := Parser{plain: plain}
				for b.Loop() {
					if fault := p.Parse(f, text); fault != nil {
						b.Fatal(fault)
					}
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*count), "ns/case")
			})
		}
	}
}
