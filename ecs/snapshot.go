package ecs

import (
	"errors"
	"slices"
)

// Snapshot is a copy of a store, in memory only. The zero value is ready for [Store.Save],
// and saving into one again reuses its memory.
type Snapshot struct {
	schema    *Schema
	rows      []int // by table
	expanded  []bool
	data      []byte // every column of every table, in order, and then the globals
	directory directory
}

// Size is the number of bytes that the snapshot holds.
func (s *Snapshot) Size() int {
	return len(s.data) + len(Bytes(s.directory.places)) + len(Bytes(s.directory.free))
}

// Save copies the whole store into a snapshot.
func (s *Store) Save(into *Snapshot) {
	into.schema, into.rows, into.expanded = s.schema, into.rows[:0], into.expanded[:0]
	size := len(s.globals[Shared]) + len(s.globals[Private]) + len(s.globals[Cached])
	for i := range s.tables {
		t := &s.tables[i]
		into.rows, into.expanded = append(into.rows, t.rows), append(into.expanded, t.expanded)
		for _, column := range t.columns {
			size += column.size * t.rows
		}
	}
	into.data = slices.Grow(into.data[:0], size)
	for i := range s.tables {
		t := &s.tables[i]
		for column := range t.columns {
			into.data = append(into.data, t.bytes(column, 0, t.rows)...)
		}
	}
	for _, region := range s.globals {
		into.data = append(into.data, region...)
	}
	into.directory.copyFrom(&s.directory)
}

// Restore makes the store what it was at [Store.Save]. The snapshot may come from any store whose
// schema has the same columns.
func (s *Store) Restore(from *Snapshot) error {
	switch {
	case from.schema == nil:
		return errors.New("nothing has been saved in this snapshot")
	case !from.schema.SameColumns(s.schema):
		return errors.New("this snapshot holds other components than the world has")
	}
	data := from.data
	for i := range s.tables {
		t := &s.tables[i]
		t.refill(from.rows[i], from.expanded[i], &s.schema.tables[i])
		s.changed(Table(i))
		for column := range t.columns {
			data = data[copy(t.bytes(column, 0, t.rows), data):]
		}
	}
	for _, region := range s.globals {
		data = data[copy(region, data):]
	}
	s.directory.copyFrom(&from.directory)
	return nil
}

// SameColumns reports whether the stores of two schemas can be copied and compared.
func (s *Schema) SameColumns(other *Schema) bool {
	sameColumn := func(a, b columnSchema) bool { return a.name == b.name && a.size == b.size }
	sameTable := func(a, b tableSchema) bool {
		return slices.EqualFunc(a.lean, b.lean, sameColumn) && slices.EqualFunc(a.full, b.full, sameColumn)
	}
	return s == other ||
		slices.EqualFunc(s.tables, other.tables, sameTable) && slices.EqualFunc(s.globals, other.globals, sameGlobal)
}
