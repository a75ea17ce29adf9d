package ecs

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"
)

// Field is one number or boolean in a row, as [Store.AppendRow] writes it, or in one value.
type Field struct {
	// Name is a path from the component, such as ComboState.Direction[1].
	Name string
	// Key is the rest of that path after the component's name, as a file has it. A tag such as
	// `save:"Old"` on a struct's field takes the place of its name.
	Key string
	// Tag is that of the innermost struct's field on the path.
	Tag    reflect.StructTag
	Type   reflect.Type
	Kind   reflect.Kind
	Offset int
	Size   int
}

// Fields lists every byte of a table's rows, field by field and in order.
func (s *Schema) Fields(table Table) []Field { return s.tables[table].fields }

// FieldsOf lists every byte of a plain type, which has no padding.
func FieldsOf(value reflect.Type) []Field { return appendFields(nil, Field{Type: value}) }

// A keyedArray is a struct's field whose items a file holds as if each were a field, so that their order may change.
type keyedArray interface{ SaveKey(index int) string }

// appendFields appends the numbers and booleans in a field of any plain type.
func appendFields(fields []Field, f Field) []Field {
	f.Kind, f.Size = f.Type.Kind(), int(f.Type.Size())
	switch f.Kind {
	case reflect.Array:
		keyed, isKeyed := reflect.Zero(f.Type).Interface().(keyedArray)
		for i := range f.Type.Len() {
			index, item := fmt.Sprintf("[%d]", i), f.Type.Elem()
			inner := Field{Name: f.Name + index, Key: f.Key + index, Tag: f.Tag, Type: item}
			inner.Offset = f.Offset + i*int(item.Size())
			if isKeyed {
				inner.Key = f.Key[:strings.LastIndexByte(f.Key, '.')+1] + keyed.SaveKey(i)
			}
			fields = appendFields(fields, inner)
		}
	case reflect.Struct:
		for field := range f.Type.Fields() {
			inner := Field{Name: f.Name, Key: f.Key, Tag: field.Tag, Type: field.Type, Offset: f.Offset + int(field.Offset)}
			if !field.Anonymous || field.Type.Kind() != reflect.Struct && f.Type.NumField() > 1 {
				inner.Name, inner.Key = f.Name+"."+field.Name, f.Key+"."+cmp.Or(field.Tag.Get("save"), field.Name)
			}
			fields = appendFields(fields, inner)
		}
	default:
		fields = append(fields, f)
	}
	return fields
}

// addFields appends the fields of a column to a table's row.
func (t *tableSchema) addFields(value reflect.Type, name string) {
	t.fields = appendFields(t.fields, Field{Name: name, Type: value, Offset: t.rowSize})
	t.rowSize += int(value.Size())
}

// checkRow refuses bytes that are no values of a table's types.
func (t *tableSchema) checkRow(state []byte) error {
	if len(state) != t.rowSize {
		return fmt.Errorf("a row of %s is %d bytes, not %d", t.name, t.rowSize, len(state))
	}
	return t.checkPart(0, state)
}

// CheckPart refuses bytes that are no values of the types at some offset in a table's row.
func (s *Schema) CheckPart(table Table, offset int, part []byte) error {
	return s.tables[table].checkPart(offset, part)
}

func (t *tableSchema) checkPart(offset int, part []byte) error {
	for i := len(t.fields) - 1; i >= 0 && t.fields[i].Offset >= offset; i-- {
		field := &t.fields[i]
		if at := field.Offset - offset; field.Kind == reflect.Bool && at < len(part) && part[at] > 1 {
			return fmt.Errorf("the row's %s is neither true nor false", field.Name)
		}
	}
	return nil
}
