package ecs

import (
	"errors"
	"fmt"
	"reflect"
	"unsafe"
)

// MaxColumns is the most columns that one table has.
const MaxColumns = 128

// Schema is a closed set of tables and their columns. Once built it is shared by any number of stores.
type Schema struct {
	tables      []tableSchema
	globals     []GlobalColumn
	regionSizes [regions]int
	errs        []error
}

// Table is one of a schema's tables.
type Table uint8

type tableSchema struct {
	name string
	// A table is lean until it is expanded. The first column holds ids.
	lean, full []columnSchema
	fields     []Field
	rowSize    int
}

type columnSchema struct {
	name  string
	value reflect.Type
	row   reflect.Type // one entity's values, as a type that no other column has
	width int          // values per entity; a column of none is not stored
	size  int          // bytes per entity
	cache bool
}

// Column is a typed handle on one column of a table.
type Column[T comparable] struct {
	table Table
	index int
}

// AddTable adds a table with a column of ids.
func (s *Schema) AddTable(name string) Table {
	table := Table(len(s.tables))
	s.tables = append(s.tables, tableSchema{name: name})
	addColumn[ID](s, table, "id", Width{1, 1}, false)
	return table
}

// Width is how many values an entity has in a column: while its table is lean, and once it is
// expanded. So a world pays for what only some entities need once it holds one of them.
type Width struct{ Lean, Full int }

// AddColumn adds state to a table. T must be plain data with no pointers and no padding, because rows
// are copied and hashed as bytes. See [Schema.Err].
func AddColumn[T comparable](s *Schema, table Table, name string, width Width) Column[T] {
	column := addColumn[T](s, table, name, width, false)
	switch value := reflect.TypeFor[T](); {
	case column.index == 0: // refused
	case width.Full == 1:
		s.tables[table].addFields(value, name)
	default:
		s.tables[table].addFields(reflect.ArrayOf(width.Full, value), name)
	}
	return column
}

func addColumn[T comparable](s *Schema, table Table, name string, width Width, cache bool) Column[T] {
	value, t := reflect.TypeFor[T](), &s.tables[table]
	if err := errors.Join(checkPlain(value, value.String()), checkRoom(t.full, name)); err != nil {
		s.errs = append(s.errs, fmt.Errorf("component %q: %w", name, err))
		return Column[T]{}
	}
	index := len(t.full)
	of := func(width int) columnSchema {
		values := reflect.StructField{Name: fmt.Sprintf("Column%d", index), Type: reflect.ArrayOf(width, value)}
		row := reflect.StructOf([]reflect.StructField{values})
		return columnSchema{name: name, value: value, row: row, width: width, size: width * int(value.Size()), cache: cache}
	}
	t.lean, t.full = append(t.lean, of(min(width.Lean, width.Full))), append(t.full, of(width.Full))
	return Column[T]{table: table, index: index}
}

// AddCache adds a column that cannot change a result. Snapshots keep it; hashes and rows leave it out.
func AddCache[T comparable](s *Schema, table Table, name string, width Width) Column[T] {
	return addColumn[T](s, table, name, width, true)
}

// Err reports every column that was refused. A schema with an error must not be used.
func (s *Schema) Err() error { return errors.Join(s.errs...) }

// Columns is how many a table has so far, that of its ids included.
func (s *Schema) Columns(table Table) int { return len(s.tables[table].full) }

// RowSize is the length of one entity's state as [Store.AppendRow] writes it.
func (s *Schema) RowSize(table Table) int { return s.tables[table].rowSize }

func checkRoom(columns []columnSchema, name string) error {
	for _, column := range columns {
		if column.name == name {
			return errors.New("the name is taken")
		}
	}
	if len(columns) == MaxColumns {
		return fmt.Errorf("a table has at most %d components", MaxColumns)
	}
	return nil
}

// checkPlain refuses a type whose bytes are not its whole value on every platform.
func checkPlain(t reflect.Type, path string) error {
	switch t.Kind() {
	case reflect.Bool, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64,
		reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64, reflect.Float32, reflect.Float64:
		return nil
	case reflect.Int, reflect.Uint, reflect.Uintptr:
		return fmt.Errorf("%s is %s, whose size differs between platforms: use a sized integer", path, t.Kind())
	case reflect.Array:
		return checkPlain(t.Elem(), path+"[]")
	case reflect.Struct:
		used := uintptr(0)
		for field := range t.Fields() {
			if field.Name == "_" {
				return fmt.Errorf("%s has a blank field, which Go need not copy: give it a name", path)
			}
			if err := checkPlain(field.Type, path+"."+field.Name); err != nil {
				return err
			}
			if gap := field.Offset - used; gap > 0 {
				return fmt.Errorf("%s has %d bytes of padding before %s: reorder or widen its fields", path, gap, field.Name)
			}
			used += field.Type.Size()
		}
		if used != t.Size() {
			return fmt.Errorf("%s has %d bytes of padding at its end: reorder or widen its fields", path, t.Size()-used)
		}
		return nil
	default:
		return fmt.Errorf("%s is a %s: a component holds only numbers, booleans, arrays and structs", path, t.Kind())
	}
}

// Of returns the column's values in row order. The slice is valid until the store's
// [Store.Version] changes.
func (c Column[T]) Of(s *Store) []T {
	table := &s.tables[c.table]
	return unsafe.Slice((*T)(table.bases[c.index]), table.rows*table.columns[c.index].width)
}

// Width is how many values each row has in the column, as its table is now.
func (c Column[T]) Width(s *Store) int { return s.tables[c.table].columns[c.index].width }

// Bytes views plain values as their bytes in memory.
func Bytes[T comparable](values []T) []byte {
	var one T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(one)))
}

// SizeOf is the bytes of a plain value.
func SizeOf[T comparable]() int { return int(reflect.TypeFor[T]().Size()) }
