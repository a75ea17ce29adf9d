package document

import (
	"encoding"
	"fmt"
	"reflect"
	"strconv"
)

// Marshaler is an [Unmarshaler] whose fields do not say all of it.
type Marshaler interface {
	MarshalNode() *Node
}

// NewScalar makes a single value that has no position.
func NewScalar(text string) *Node { return newScalar(Position{}, text) }

// NewList makes a list that has no position, and keeps the slice.
func NewList(items []*Node) *Node { return newList(Position{}, items) }

// DecodeValue is [Decode] for a value that can be set, whose type is known only at run time.
func DecodeValue(node *Node, into reflect.Value) Problems {
	var d decoder
	if node != nil {
		d.decode(node, into)
	}
	return d.problems
}

// Encode makes the tree that [Decode] turns back into a value, when it starts from a zero one.
// Fields that are zero are left out. So is what Decode cannot read, such as an unexported field.
func Encode[T any](value T) *Node {
	node, _ := encoder{}.encode(reflect.ValueOf(value))
	return node
}

// EncodeAll is [Encode] with every field, so that the tree gives the value whatever Decode starts from.
func EncodeAll[T any](value T) *Node {
	node, _ := encoder{zeros: true}.encode(reflect.ValueOf(value))
	return node
}

type encoder struct{ zeros bool }

// encode also reports whether the value is zero to the bit, which -0 is not.
func (e encoder) encode(v reflect.Value) (node *Node, zero bool) {
	kind := v.Kind()
	switch {
	case !v.IsValid() || (kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map) && v.IsNil():
		return &null, true
	case v.Type() == nodeType:
		return v.Interface().(*Node), false
	case kind == reflect.Pointer:
		node, _ = e.encode(v.Elem())
		return node, false
	case v.Type().Implements(reflect.TypeFor[Marshaler]()):
		return v.Interface().(Marshaler).MarshalNode(), v.IsZero()
	case layoutOf(v.Type()).readsText:
		pointer := reflect.New(v.Type())
		pointer.Elem().Set(v)
		if marshaler, ok := pointer.Interface().(encoding.TextMarshaler); ok {
			text, _ := marshaler.MarshalText() // a failure shows when the text is read
			return NewScalar(string(text)), v.IsZero()
		}
		return NewScalar(fmt.Sprint(pointer.Elem())), v.IsZero()
	case kind == reflect.Struct:
		var entries []Entry
		layout := layoutOf(v.Type())
		for i, f := range layout.fields {
			if value, zero := e.encode(v.FieldByIndex(f.index)); !zero || e.zeros {
				entries = append(entries, Entry{Key: layout.keys[i], Value: value})
			}
		}
		return NewMapping(Position{}, entries...), len(entries) == 0
	case kind == reflect.Map:
		var entries []Entry
		for key, value := range v.Seq2() {
			node, _ = e.encode(value)
			entries = append(entries, Entry{Key: key.String(), Value: node})
		}
		return NewMapping(Position{}, entries...), false
	case kind == reflect.Slice || kind == reflect.Array:
		items, allZero := make([]*Node, v.Len()), kind == reflect.Array
		for i := range items {
			items[i], zero = e.encode(v.Index(i))
			allZero = allZero && zero
		}
		return NewList(items), allZero
	case v.CanFloat():
		text := strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits())
		return NewScalar(text), text == "0"
	case v.CanInt():
		return NewScalar(strconv.FormatInt(v.Int(), 10)), v.IsZero()
	case v.CanUint():
		return NewScalar(strconv.FormatUint(v.Uint(), 10)), v.IsZero()
	case kind == reflect.Bool:
		return NewScalar(strconv.FormatBool(v.Bool())), v.IsZero()
	case kind == reflect.String:
		return NewScalar(v.String()), v.IsZero()
	}
	return &null, true
}
