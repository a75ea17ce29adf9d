// Package visible describes the fields of an actor's sim.State, for expressions and for comparisons of worlds.
//
// A field there is tagged `visible:"name"`, and is then in both. An option after a comma narrows that:
// "unqueried" keeps it out of expressions, and "private" says that other players are not told of it.
// A test holds that all the rest is replicated.
package visible

import (
	"fmt"
	"reflect"
	"strings"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/sim"
)

// Kind is the type of a field's value.
type Kind uint8

// The kinds.
const (
	Word    Kind = iota // a string
	Truth               // a bool
	Count               // an int
	Amount              // a float32
	Sum                 // a float64
	Place               // a Vec3
	Heading             // a Vec2, along X and Z
	Side                // a team
)

// Field is one value of a state.
type Field struct {
	// Name is a path, such as health or statuses.hang.
	Name                string
	Kind                Kind
	Queried, Replicated bool
	offset              uintptr
}

// Fields lists the tagged fields in their order, and then the ticks left of each status.
var Fields = describe()

// StatusPrefix starts the name of each status's field.
const StatusPrefix = "statuses."

func describe() (fields []Field) {
	kinds := map[reflect.Type]Kind{
		reflect.TypeFor[string](): Word, reflect.TypeFor[bool](): Truth, reflect.TypeFor[int](): Count,
		reflect.TypeFor[float32](): Amount, reflect.TypeFor[float64](): Sum, reflect.TypeFor[sim.Team](): Side,
		reflect.TypeFor[mgl32.Vec3](): Place, reflect.TypeFor[mgl32.Vec2](): Heading,
	}
	for field := range reflect.TypeFor[sim.State]().Fields() {
		tag, tagged := field.Tag.Lookup("visible")
		if !tagged {
			continue
		}
		kind, known := kinds[field.Type]
		if !known {
			panic("State." + field.Name + " is of no visible kind")
		}
		name, option, _ := strings.Cut(tag, ",")
		fields = append(fields, Field{name, kind, option != "unqueried", option != "private", field.Offset})
	}
	for status := range components.Statuses {
		var s sim.State
		offset := unsafe.Offsetof(s.Statuses) + uintptr(status)*unsafe.Sizeof(s.Statuses[0])
		fields = append(fields, Field{StatusPrefix + status.Traits().Name, Count, true, true, offset})
	}
	return fields
}

// Value is any type that a field can have.
type Value interface {
	string | bool | int | float32 | float64 | mgl32.Vec3 | mgl32.Vec2 | sim.Team
}

// Read returns a field's value, as the type that its kind names.
func Read[T Value](f *Field, s *sim.State) T { return *(*T)(unsafe.Add(unsafe.Pointer(s), f.offset)) }

// Differs returns a field's two values as text, if they differ.
func (f *Field) Differs(a, b *sim.State) (before, after string, differs bool) {
	return [...]func(*Field, *sim.State, *sim.State) (string, string, bool){
		Word: differ[string], Truth: differ[bool], Count: differ[int], Amount: differ[float32], Sum: differ[float64],
		Place: differ[mgl32.Vec3], Heading: differ[mgl32.Vec2], Side: differ[sim.Team],
	}[f.Kind](f, a, b)
}

func differ[T Value](f *Field, a, b *sim.State) (before, after string, differs bool) {
	if first, second := Read[T](f, a), Read[T](f, b); first != second {
		return fmt.Sprint(first), fmt.Sprint(second), true
	}
	return "", "", false
}
