package knobs

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"testing"
)

// A knob without a row would be neither checked nor stamped.
func TestEveryKnobHasARow(t *testing.T) {
	file, err := parser.ParseFile(token.NewFileSet(), "knobs.go", nil, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	var constants, rows []string
	for _, declaration := range file.Decls {
		if group, ok := declaration.(*ast.GenDecl); ok && group.Tok == token.CONST {
			for _, spec := range group.Specs {
				constants = append(constants, spec.(*ast.ValueSpec).Names[0].Name)
			}
		}
	}
	for _, k := range All {
		rows = append(rows, k.Name)
	}
	if !slices.Equal(constants, rows) {
		t.Errorf("the constants are %v, and the rows %v", constants, rows)
	}
}

func TestEveryKnobChangesTheStamp(t *testing.T) {
	stamp := Stamp()
	for i, k := range All {
		if All[i].Value = "other"; Stamp() == stamp {
			t.Errorf("%s leaves it as it was", k.Name)
		}
		All[i] = k
	}
}
