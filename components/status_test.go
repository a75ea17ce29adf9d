package components

import (
	"go/ast"
	"go/parser"
	"go/token"
	"math/bits"
	"slices"
	"strings"
	"testing"
)

func expectDistinctWords(t *testing.T, what string, words []string) {
	t.Helper()
	for i, word := range words {
		if word == "" || slices.Contains(words[:i], word) {
			t.Errorf("%s %d is %q, which is empty or taken", what, i, word)
		}
	}
}

func TestEveryStatusHasACompleteRowAndAConditionThatFitsAView(t *testing.T) {
	const roomInAView = 24
	var names, titles, keys []string
	var taken Conditions
	for status := range Statuses {
		row := status.Traits()
		names, titles = append(names, row.Name), append(titles, row.Title)
		keys = append(keys, StatusEnds{}.SaveKey(int(status)))
		bit := bits.TrailingZeros32(uint32(row.Condition))
		if row.Condition != 1<<bit || taken&row.Condition != 0 || bit >= min(roomInAView, len(ConditionNames())) {
			t.Errorf("%q has the conditions %#b: want a named one of its own among the first 24", row.Name, row.Condition)
		}
		taken |= row.Condition
	}
	expectDistinctWords(t, "the name of status", names)
	expectDistinctWords(t, "the title of status", titles)
	expectDistinctWords(t, "the save key of status", keys)
}

// The constants have no count, so they are read from the source.
func TestConditionsAreNamedAsTheirConstantsAre(t *testing.T) {
	file, err := parser.ParseFile(token.NewFileSet(), "status.go", nil, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	var constants []string
	for _, declaration := range file.Decls {
		block, ok := declaration.(*ast.GenDecl)
		if !ok || block.Tok != token.CONST {
			continue
		}
		if kind, ok := block.Specs[0].(*ast.ValueSpec).Type.(*ast.Ident); !ok || kind.Name != "Conditions" {
			continue
		}
		for _, spec := range block.Specs {
			constants = append(constants, spec.(*ast.ValueSpec).Names[0].Name)
		}
	}
	spells := func(name, constant string) bool {
		return strings.EqualFold(strings.ReplaceAll(name, "_", ""), constant)
	}
	if !slices.EqualFunc(ConditionNames(), constants, spells) {
		t.Errorf("the names are %q, and the constants %q", ConditionNames(), constants)
	}
}

func TestEveryBuiltInModeHasANameOfItsOwn(t *testing.T) {
	if len(ModeNames()) != int(BuiltInModes) {
		t.Errorf("%d modes have the names %q", BuiltInModes, ModeNames())
	}
	expectDistinctWords(t, "the name of mode", ModeNames())
}
