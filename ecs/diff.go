package ecs

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
)

// Difference is the first thing in which two stores differ.
type Difference struct {
	// Entity is 0 for what belongs to none.
	Entity ID
	// Field is a path from a component, such as Position[1].
	Field string
	// A and B are the two values, as text.
	A, B string
}

// String describes the difference.
func (d Difference) String() string {
	if d.Entity == 0 {
		return fmt.Sprintf("%s is %s against %s", d.Field, d.A, d.B)
	}
	return fmt.Sprintf("entity %v: %s is %s against %s", d.Entity, d.Field, d.A, d.B)
}

// Diff finds the first entity and field in which two stores with the same columns differ. Caches do not count.
func Diff(a, b *Store) (d Difference, differs bool) {
	var rowA, rowB []byte
	for table := range Table(len(a.tables)) {
		idsA, idsB, schema := a.IDs(table), b.IDs(table), &a.schema.tables[table]
		for row := range min(len(idsA), len(idsB)) {
			if idsA[row] != idsB[row] {
				return Difference{idsA[row], "its id", idsA[row].String(), idsB[row].String()}, true
			}
			rowA, rowB = a.AppendRow(rowA[:0], table, row), b.AppendRow(rowB[:0], table, row)
			if bytes.Equal(rowA, rowB) {
				continue
			}
			for _, field := range schema.fields {
				if field.Bits(rowA) != field.Bits(rowB) {
					return Difference{idsA[row], field.Name, field.format(rowA), field.format(rowB)}, true
				}
			}
		}
		if len(idsA) != len(idsB) {
			return Difference{0, "the number of " + schema.name, fmt.Sprint(len(idsA)), fmt.Sprint(len(idsB))}, true
		}
	}
	return diffGlobals(a, b)
}

// Bits reads the field from a row, without extending its sign.
func (f *Field) Bits(row []byte) uint64 {
	var wide [8]byte
	copy(wide[:], row[f.Offset:][:f.Size])
	return binary.LittleEndian.Uint64(wide[:])
}

func (f *Field) format(row []byte) string {
	switch bits := f.Bits(row); f.Kind {
	case reflect.Bool:
		return fmt.Sprint(bits != 0)
	case reflect.Float32:
		return fmt.Sprint(math.Float32frombits(uint32(bits)))
	case reflect.Float64:
		return fmt.Sprint(math.Float64frombits(bits))
	case reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		unused := 64 - 8*f.Size
		return fmt.Sprint(int64(bits) << unused >> unused)
	case reflect.Uint8: // which may be an enumeration with names
		return fmt.Sprint(reflect.ValueOf(uint8(bits)).Convert(f.Type))
	default:
		return fmt.Sprint(bits)
	}
}
