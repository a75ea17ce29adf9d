package ecs

import (
	"fmt"
	"reflect"
)

// Field is one number or boolean in a row, as [Store.AppendRow] writes it.
type Field struct {
	// Name is a path from the component, such as ComboState.Direction[1].
	Name   string
	Kind   reflect.Kind
	Offset int
	Size   int
}

// Fields lists every byte of a table's rows, field by field and in order.
func (s *Schema) Fields(table Table) []Field { return s.tables[table].fields }

// addFields appends the fields of a plain type, which has no padding, to a table's row.
func (t *tableSchema) addFields(value reflect.Type, name string) {
	switch value.Kind() {
	case reflect.Array:
		for i := range value.Len() {
			t.addFields(value.Elem(), fmt.Sprintf("%s[%d]", name, i))
		}
	case reflect.Struct:
		for field := range value.Fields() {
			if field.Anonymous {
				t.addFields(field.Type, name)
			} else {
				t.addFields(field.Type, name+"."+field.Name)
			}
		}
	default:
		t.fields = append(t.fields, Field{Name: name, Kind: value.Kind(), Offset: t.rowSize, Size: int(value.Size())})
		t.rowSize += int(value.Size())
	}
}

// checkRow refuses bytes that are no values of a table's types.
func (t *tableSchema) checkRow(state []byte) error {
	if len(state) != t.rowSize {
		return fmt.Errorf("a row of %s is %d bytes, not %d", t.name, t.rowSize, len(state))
	}
	return t.checkTail(state)
}

// CheckTail refuses bytes that are no values of the types at the end of a table's row.
func (s *Schema) CheckTail(table Table, tail []byte) error { return s.tables[table].checkTail(tail) }

func (t *tableSchema) checkTail(tail []byte) error {
	skipped := t.rowSize - len(tail)
	for i := len(t.fields) - 1; i >= 0 && t.fields[i].Offset >= skipped; i-- {
		if field := &t.fields[i]; field.Kind == reflect.Bool && tail[field.Offset-skipped] > 1 {
			return fmt.Errorf("the row's %s is neither true nor false", field.Name)
		}
	}
	return nil
}
