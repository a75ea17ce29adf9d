package document

import (
	"cmp"
	"encoding"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// layout is what decoding and checking need to know of a type.
type layout struct {
	readsNode, readsText, measured, computed bool

	fields []field  // of a struct, with those of embedded structs
	keys   []string // keys[i] is the key of fields[i]
}

type field struct {
	index  []int
	limits limits
}

var (
	layouts  sync.Map // reflect.Type to *layout
	nodeType = reflect.TypeFor[*Node]()
)

func layoutOf(t reflect.Type) *layout {
	if known, ok := layouts.Load(t); ok {
		return known.(*layout)
	}
	l := &layout{
		readsNode: reflect.PointerTo(t).Implements(reflect.TypeFor[Unmarshaler]()),
		readsText: reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()),
		measured:  t.Implements(reflect.TypeFor[Measured]()),
		computed:  t.Implements(reflect.TypeFor[Computed]()),
	}
	if t.Kind() == reflect.Struct {
		l.addFields(t, nil)
	}
	layouts.Store(t, l)
	return l
}

func (l *layout) addFields(t reflect.Type, within []int) {
	for f := range t.Fields() {
		key, _, _ := strings.Cut(f.Tag.Get("yaml"), ",")
		index := slices.Concat(within, f.Index)
		switch {
		case key == "" && f.Anonymous && f.Type.Kind() == reflect.Struct:
			l.addFields(f.Type, index)
		case key != "-" && f.IsExported():
			l.fields = append(l.fields, field{index, parseLimits(f.Tag)})
			l.keys = append(l.keys, cmp.Or(key, strings.ToLower(f.Name)))
		}
	}
}

// Keys lists the keys that a file may give for a struct.
func Keys[T any]() []string { return slices.Clone(layoutOf(reflect.TypeFor[T]()).keys) }
