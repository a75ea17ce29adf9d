package components

import (
	"fmt"
	"slices"
	"testing"
)

// oneOfEach is a game with one action, one button and one mode.
type oneOfEach struct{}

func (oneOfEach) ActionNames() []string { return []string{"jump"} }
func (oneOfEach) ButtonNames() []string { return []string{"jump"} }
func (oneOfEach) ModeNames() []string   { return []string{"air"} }

// vocabulariesOf says what each part can hold.
var vocabulariesOf = map[EventPart][]Vocabulary{
	TargetPart: {""},
	ValuePart:  {""},
	ActionPart: {ActionWords},
	ButtonPart: {ButtonWords},
	ReasonPart: {ReasonWords},
	WhyPart:    {WhyWords},
	FromPart:   {ModeWords, PhaseWords, OutcomeWords},
	ToPart:     {ModeWords, PhaseWords},
	PiecePart:  {PieceWords},
}

func TestEveryKindOfEventHasACompleteDescriptor(t *testing.T) {
	names := EventNames()
	for kind, name := range names {
		if name == "" || slices.Index(names, name) != kind {
			t.Errorf("kind %d needs a name of its own in eventTable, not %q", kind, name)
		}
	}
	for kind := range BuiltInEvents + 1 { // the last is an extension's
		t.Run(fmt.Sprint("kind ", kind), func(t *testing.T) {
			if audience := kind.Audience(); audience < OwnPlayers || audience > Everybody {
				t.Error("the kind has no audience")
			}
			checkFields(t, slices.Collect(kind.Fields()))
		})
	}
}

func checkFields(t *testing.T, fields []EventField) {
	lastColumn, used, matched := -1, map[EventPart]bool{}, map[int]bool{}
	for _, field := range fields {
		if !slices.Contains(vocabulariesOf[field.Part], field.Names) || used[field.Part] {
			t.Errorf("%+v needs a part of its own, and a vocabulary that suits it", field)
		}
		if field.Key != "" {
			column := slices.Index(EventKeys(), field.Key)
			if column <= lastColumn {
				t.Errorf("%q is not in EventKeys, or the fields are in another order", field.Key)
			}
			lastColumn = column
		}
		if field.Match < 0 || field.Match > 2 || field.Match > 0 && field.Part == ValuePart {
			t.Errorf("count cannot match %+v", field)
		}
		limited := field.First != 0 || field.End != 0
		if limited && (field.First >= field.End || field.End > len(field.Names.Words(oneOfEach{}))) {
			t.Errorf("the values of %+v are not in its vocabulary", field)
		}
		used[field.Part], matched[field.Match] = true, true
	}
	if matched[2] && !matched[1] {
		t.Error("a field matches count's second word, but none matches its first")
	}
}

func TestEveryEventKeyIsInUse(t *testing.T) {
	unused := EventKeys()
	for kind := range BuiltInEvents + 1 {
		for field := range kind.Fields() {
			unused = slices.DeleteFunc(unused, func(key string) bool { return key == field.Key })
		}
	}
	if len(unused) > 0 {
		t.Errorf("no event has the keys %q", unused)
	}
}

func (oneOfEach) OutcomeNames() []string { return []string{"", "blocked"} }
func (oneOfEach) PieceNames() []string   { return []string{"", "blocked"} }
