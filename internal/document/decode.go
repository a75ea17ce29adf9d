package document

import (
	"encoding"
	"reflect"
	"slices"
)

// Unmarshaler is a type that takes several shapes in a file, such as a name or a mapping. It is not
// called for a null. Its problems have paths from the node it is given, and may have no position.
// To decode the type's own fields, convert it to one that lacks the method:
//
//	type plain Bot
//	return document.Decode(node, (*plain)(b))
type Unmarshaler interface {
	UnmarshalNode(node *Node) Problems
}

// Decode lays a node over a Go value, by its yaml tags, and reports its mistakes until they are
// [Problems.Full]. What the node does not mention, or gets wrong, keeps its value. Maps and pointers
// already there are written through.
//
//   - Embedded structs are inline. A *Node takes the node as it is.
//   - A null clears a pointer, a slice or a map, removes a map's entry, and leaves anything else.
//   - A slice of strings, numbers or texts also takes one lone scalar.
//   - An [Unmarshaler] reads any node, and an [encoding.TextUnmarshaler] a scalar.
//
// otherKeys are keys of the outermost struct that the caller reads itself.
func Decode[T any](node *Node, into *T, otherKeys ...string) Problems {
	d := decoder{otherKeys: otherKeys}
	if node != nil {
		d.decode(node, reflect.ValueOf(into).Elem())
	}
	return d.problems
}

type decoder struct {
	path      trail
	otherKeys []string
	problems  Problems
	hinted    map[*Entry]bool // unknown keys, which aliases may bring up many times
}

func (d *decoder) report(at Position, format string, args ...any) {
	d.problems.AddAt(at, d.path.String(), format, args...)
}

// expect reports a node of another kind.
func (d *decoder) expect(node *Node, kind Kind, wanted string) bool {
	if node.Kind() != kind {
		d.report(node.Position(), "expected %s, not %s", wanted, node.Describe())
	}
	return node.Kind() == kind
}

func (d *decoder) decode(node *Node, into reflect.Value) {
	kind, layout := into.Kind(), layoutOf(into.Type())
	switch {
	case d.problems.Full():
	case into.Type() == nodeType:
		into.Set(reflect.ValueOf(node))
	case node.Kind() == Null:
		if kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map {
			into.SetZero()
		}
	case kind == reflect.Pointer:
		if into.IsNil() {
			into.Set(reflect.New(into.Type().Elem()))
		}
		d.decode(node, into.Elem())
	case layout.readsNode:
		problems := into.Addr().Interface().(Unmarshaler).UnmarshalNode(node)
		if len(problems) > 0 {
			d.problems = append(d.problems, problems.Locate(node).Under(d.path.String())...)
		}
	case layout.readsText:
		if d.expect(node, Scalar, "a single value") {
			d.reportError(node, into.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(node.text)))
		}
	case kind == reflect.Struct:
		d.decodeStruct(node, into, layout)
	case kind == reflect.Map && into.Type().Key().Kind() == reflect.String:
		d.decodeMap(node, into)
	case kind == reflect.Slice:
		d.decodeSlice(node, into)
	case kind == reflect.Array:
		d.decodeArray(node, into)
	default:
		d.reportError(node, decodeScalar(node, into))
	}
}

func (d *decoder) reportError(node *Node, err error) {
	if err != nil {
		d.report(node.position, "%v", err)
	}
}

func (d *decoder) decodeStruct(node *Node, into reflect.Value, layout *layout) {
	if !d.expect(node, Mapping, "a mapping of keys to values") {
		return
	}
	var otherKeys []string
	if len(d.path) == 0 {
		otherKeys = d.otherKeys
	}
	for i := range node.entries {
		if d.problems.Full() {
			return
		}
		entry := &node.entries[i]
		d.path.pushKey(entry.Key)
		if f := slices.Index(layout.keys, entry.Key); f >= 0 {
			d.decode(entry.Value, into.FieldByIndex(layout.fields[f].index))
		} else if !slices.Contains(otherKeys, entry.Key) && d.firstSight(entry) {
			hint := Hint(entry.Key, slices.Concat(layout.keys, otherKeys))
			d.report(entry.Position, "unknown key %s%s", Quote(entry.Key), hint)
		}
		d.path.pop()
	}
}

func (d *decoder) firstSight(entry *Entry) bool {
	if d.hinted == nil {
		d.hinted = map[*Entry]bool{}
	}
	seen := d.hinted[entry]
	d.hinted[entry] = true
	return !seen
}

func (d *decoder) decodeMap(node *Node, into reflect.Value) {
	if !d.expect(node, Mapping, "a mapping of names to values") {
		return
	}
	if into.IsNil() {
		into.Set(reflect.MakeMapWithSize(into.Type(), len(node.entries)))
	}
	var speller Speller
	key, value := reflect.New(into.Type().Key()).Elem(), reflect.New(into.Type().Elem()).Elem()
	for _, entry := range node.entries {
		d.path.pushKey(entry.Key)
		key.SetString(entry.Key)
		old := into.MapIndex(key)
		switch {
		case entry.Value.Kind() != Null || value.Type() == nodeType:
			value.SetZero()
			if old.IsValid() {
				value.Set(old)
			}
			d.decode(entry.Value, value)
			into.SetMapIndex(key, value)
		case old.IsValid():
			into.SetMapIndex(key, reflect.Value{})
		default:
			if speller.Valid == nil {
				speller.Valid = slices.DeleteFunc(node.Keys(), func(key string) bool { return node.Get(key).Kind() == Null })
			}
			d.report(entry.Position, "%s has no value, and there is nothing of that name to remove%s",
				Quote(entry.Key), speller.Hint(entry.Key))
		}
		d.path.pop()
	}
}

// MaxItems is the longest list that is decoded. An item takes far more room in Go than in a file.
const MaxItems = 1_000_000

func (d *decoder) decodeSlice(node *Node, into reflect.Value) {
	if node.kind == Scalar && TakesLone(into.Type()) {
		node = newList(node.position, []*Node{node})
	}
	if len(node.items) > MaxItems {
		d.report(node.position, "the list has %d items, which is over the limit of 1,000,000", len(node.items))
	} else if d.expect(node, List, "a list") {
		into.Set(reflect.MakeSlice(into.Type(), len(node.items), len(node.items)))
		d.decodeItems(node, into)
	}
}

func (d *decoder) decodeArray(node *Node, into reflect.Value) {
	switch want, got := into.Len(), len(node.items); {
	case node.kind != List:
		d.report(node.position, "expected a list of %d values in brackets, not %s", want, node.Describe())
	case got > want:
		d.report(node.position, "expected %d values, not %d (a decimal comma splits a number in two: write a point)",
			want, got)
	case got < want:
		d.report(node.position, "expected %d values, not %d", want, got)
	default:
		d.decodeItems(node, into)
	}
}

func (d *decoder) decodeItems(list *Node, into reflect.Value) {
	for i, item := range list.items {
		d.path.pushIndex(i)
		if item.kind == Null {
			d.report(item.position, "an item of the list has no value")
		} else {
			d.decode(item, into.Index(i))
		}
		d.path.pop()
	}
}

// TakesLone reports whether a type is a list that a file may give as one value, without brackets.
func TakesLone(t reflect.Type) bool {
	if t.Kind() != reflect.Slice {
		return false
	}
	kind := t.Elem().Kind()
	return kind == reflect.String || kind == reflect.Float32 || kind == reflect.Float64 || layoutOf(t.Elem()).readsText
}
