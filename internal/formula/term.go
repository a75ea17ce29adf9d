package formula

import (
	"fmt"
	"math"
	"slices"

	"github.com/riposte-sim/riposte/internal/document"
)

// Kind is the type of a [Term].
type Kind uint8

// The kinds.
const (
	// Invalid is the kind of a part whose mistake has been reported. It fits everywhere, so that
	// one mistake gives one message.
	Invalid Kind = iota
	Number
	Truth
	Name
	List
	Record
	Group
	// Method is a field that is called with one name in quotes, as in self.has("tag").
	Method
)

// String names the kind in a message.
func (k Kind) String() string {
	return [...]string{
		"nothing", "a number", "true or false", "a name", "a list", "a thing with fields", "a group",
		`a function, as in has("tag")`,
	}[k]
}

// A Term is a checked part of a formula. Its kind says which fields are set.
type Term[C any] struct {
	Kind Kind
	// Read gives a number, which is a NaN for no value, or 1 for true and 0 for false.
	// A truth with no value is undecided, and does not hold.
	Read func(C) float64
	Name func(C) string
	// Check refuses a name in quotes that a name can never equal. A literal is itself in quotes.
	Check   func(literal string) error
	literal bool

	// Parts is those of a list or a record, and Labels their names, if they have any.
	Parts  []Term[C]
	Labels []string
	// Open says that a record may have more fields, which are not known.
	Open bool
	// A group has Size members. Handle is for its language to know it by.
	Size, Handle int
	Member       func(index int) Term[C]
	Call         func(argument string) (Term[C], error)
	// Used, if set, is called for each formula that reads the field.
	Used func()
}

// Numeric makes a term that is a number.
func Numeric[C any](read func(C) float64) Term[C] { return Term[C]{Kind: Number, Read: read} }

// Constant makes a number that never changes.
func Constant[C any](value float64) Term[C] { return Numeric(func(C) float64 { return value }) }

// Test makes a term that is true or false.
func Test[C any](holds func(C) bool) Term[C] {
	return Term[C]{Kind: Truth, Read: func(in C) float64 { return OneIf(holds(in)) }}
}

// OneIf is a truth as [Term.Read] gives it.
func OneIf(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// Add gives a list or a record a named part.
func (t *Term[C]) Add(label string, part Term[C]) {
	t.Labels, t.Parts = append(t.Labels, label), append(t.Parts, part)
}

// AddAll gives a record those parts of another whose names it does not have yet.
func (t *Term[C]) AddAll(other Term[C]) {
	own := t.Labels
	for i, label := range other.Labels {
		if !slices.Contains(own, label) {
			t.Add(label, other.Parts[i])
		}
	}
}

// IsScalar reports whether the term is one value.
func (t Term[C]) IsScalar() bool { return t.Kind == Number || t.Kind == Truth || t.Kind == Name }

func (t Term[C]) value(in C) Value {
	if t.Kind == Name {
		return Value{kind: Name, text: t.Name(in)}
	}
	result := t.Read(in)
	switch {
	case math.IsNaN(result) || math.IsInf(result, 0):
		return Value{}
	case result == 0:
		return Value{kind: t.Kind} // never -0
	}
	return Value{kind: t.Kind, number: result}
}

// Speller words the names that are not known. It bounds the work of its suggestions over all its calls.
type Speller struct{ speller document.Speller }

// Unknown words a name that is not among the choices.
func (s *Speller) Unknown(noun, name string, choices []string) error {
	s.speller.Valid = choices
	return fmt.Errorf("unknown %s %s%s", noun, document.Quote(name), s.speller.Hint(name))
}

// Among returns a check that a name is one of the choices.
func (s *Speller) Among(noun string, choices []string) func(string) error {
	return func(name string) error {
		if slices.Contains(choices, name) {
			return nil
		}
		return s.Unknown(noun, name, choices)
	}
}

// OrEmpty lets a check pass "", which stands for none.
func OrEmpty(check func(string) error) func(string) error {
	return func(name string) error {
		if name == "" {
			return nil
		}
		return check(name)
	}
}
