package expression

import "math"

type kind uint8

const (
	// invalidKind is the kind of a part whose mistake has been reported. It fits everywhere, so that
	// one mistake gives one message.
	invalidKind kind = iota
	numberKind
	truthKind
	nameKind
	listKind
	recordKind
	groupKind
)

func (k kind) String() string {
	return [...]string{"nothing", "a number", "true or false", "a name", "a list", "a thing with fields", "a group"}[k]
}

// A reader gives a number, which is a NaN for no value, or 1 for true and 0 for false.
// A truth with no value is undecided, and does not hold.
type reader = func(*Watcher) float64

// A term is a checked part of an expression. Its kind says which fields are set.
type term struct {
	kind kind
	read reader                // numbers and truth values
	name func(*Watcher) string // names
	// literal marks a name in quotes. Any other name has a check of the literals compared with it.
	literal bool
	check   func(literal string) error

	parts      []term   // lists and records
	labels     []string // the parts' names, if they have any
	open       bool     // a record may have more fields, since its character could not be read
	group      int      // the roster's entry
	ofProducts bool     // the group is one of products, not of actors
	// needsCombatStats marks a field that a run keeps track of only if some expression reads it.
	needsCombatStats bool
}

func number(read reader) term { return term{kind: numberKind, read: read} }

func constant(value float64) term { return number(func(*Watcher) float64 { return value }) }

func truth(holds func(*Watcher) bool) term {
	return term{kind: truthKind, read: func(w *Watcher) float64 { return oneIf(holds(w)) }}
}

func oneIf(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

func (t *term) add(label string, part term) {
	t.labels, t.parts = append(t.labels, label), append(t.parts, part)
}

func (t term) isScalar() bool {
	return t.kind == numberKind || t.kind == truthKind || t.kind == nameKind
}

func (t term) value(w *Watcher) Value {
	if t.kind == nameKind {
		return Value{kind: nameKind, text: t.name(w)}
	}
	result := t.read(w)
	switch {
	case math.IsNaN(result) || math.IsInf(result, 0):
		return Value{}
	case result == 0:
		return Value{kind: t.kind} // never -0
	}
	return Value{kind: t.kind, number: result}
}
