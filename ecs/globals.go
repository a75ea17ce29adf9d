package ecs

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"unsafe"
)

// Region is one of the runs of memory that hold a store's globals: the state that belongs to no entity.
type Region uint8

// The regions. Snapshots keep all three.
const (
	// Shared is state that other stores are given a copy of.
	Shared Region = iota
	// Private is state that stays in its store.
	Private
	// Cached cannot change a result. Hashes, differences and files leave it out.
	Cached
	regions = iota
)

// GlobalColumn describes a fixed number of values that a store has once. They are zero at first.
type GlobalColumn struct {
	Name   string
	Region Region
	Width  int
	// SlotNames, if there are any, has a name for each value.
	SlotNames []string

	// The rest is filled in by [AddGlobal]. Fields is those of one value, and Offset is from the region's start.
	Type   reflect.Type
	Fields []Field
	Offset int
}

// Size is the bytes of all the column's values.
func (c *GlobalColumn) Size() int { return c.Width * int(c.Type.Size()) }

// ValueName names one of the column's values, as in score, Piece[3] or Piece["gate"].
func (c *GlobalColumn) ValueName(slot int) string {
	switch {
	case slot < len(c.SlotNames) && c.SlotNames[slot] != "":
		return fmt.Sprintf("%s[%q]", c.Name, c.SlotNames[slot])
	case c.Width == 1:
		return c.Name
	}
	return fmt.Sprintf("%s[%d]", c.Name, slot)
}

// Global is a typed handle on a [GlobalColumn].
type Global[T comparable] struct {
	region        Region
	offset, width int
}

// globalAlignment suits any plain type.
const globalAlignment = 8

// AddGlobal adds a column of globals, unless it would hold nothing. T must be plain data, as for [AddColumn].
func AddGlobal[T comparable](s *Schema, column GlobalColumn) Global[T] {
	column.Type, column.Offset = reflect.TypeFor[T](), s.regionSizes[column.Region]
	err := checkPlain(column.Type, column.Type.String())
	if slices.ContainsFunc(s.globals, func(other GlobalColumn) bool { return other.Name == column.Name }) {
		err = errors.Join(err, errors.New("the name is taken"))
	}
	if len(s.globals) == MaxColumns {
		err = errors.Join(err, fmt.Errorf("a world has at most %d components", MaxColumns))
	}
	if err != nil {
		s.errs = append(s.errs, fmt.Errorf("component %q: %w", column.Name, err))
		return Global[T]{}
	}
	if column.Size() > 0 {
		column.Fields = FieldsOf(column.Type)
		s.globals = append(s.globals, column)
		s.regionSizes[column.Region] += (column.Size() + globalAlignment - 1) &^ (globalAlignment - 1)
	}
	return Global[T]{column.Region, column.Offset, column.Width}
}

// Of returns the column's values, which never move.
func (g Global[T]) Of(s *Store) []T {
	if g.width == 0 || SizeOf[T]() == 0 {
		return make([]T, g.width)
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&s.globals[g.region][g.offset])), g.width)
}

// Globals lists the columns of globals, caches too.
func (s *Schema) Globals() []GlobalColumn { return s.globals }

// RegionSize is a region's length in bytes, which is a multiple of 8.
func (s *Schema) RegionSize(region Region) int { return s.regionSizes[region] }

// Region returns the store's own memory for a region.
func (s *Store) Region(region Region) []byte { return s.globals[region] }

// GlobalBytes returns the store's own memory for one of its schema's [Schema.Globals].
func (s *Store) GlobalBytes(column *GlobalColumn) []byte {
	return s.globals[column.Region][column.Offset:][:column.Size()]
}

// CheckRegion refuses bytes that cannot be written at some offset in a region.
func (s *Schema) CheckRegion(region Region, offset int, data []byte) error {
	if offset < 0 || offset > s.regionSizes[region]-len(data) {
		return fmt.Errorf("%d bytes at %d are outside the world's %d", len(data), offset, s.regionSizes[region])
	}
	for i := range s.globals {
		if column := &s.globals[i]; column.Region == region {
			if err := column.Check(offset-column.Offset, data); err != nil {
				return err
			}
		}
	}
	return nil
}

// Check refuses bytes that are no values of the column's type. They start at an offset from the column's start,
// and those outside it do not count.
func (c *GlobalColumn) Check(offset int, data []byte) error {
	size, end := int(c.Type.Size()), min(offset+len(data), c.Size())
	for at := max(offset, 0); at < end; at++ {
		if data[at-offset] <= 1 {
			continue
		}
		i, found := slices.BinarySearchFunc(c.Fields, at%size, func(f Field, at int) int { return f.Offset - at })
		if found && c.Fields[i].Kind == reflect.Bool {
			return fmt.Errorf("the world's %s%s is neither true nor false", c.ValueName(at/size), c.Fields[i].Name)
		}
	}
	return nil
}

func (s *Store) makeGlobals() {
	for region, size := range s.schema.regionSizes {
		s.globals[region] = Bytes(make([]uint64, size/globalAlignment))
	}
}

func (s *Store) hashGlobals(sum uint64) uint64 {
	for i := range s.schema.globals {
		if column := &s.schema.globals[i]; column.Region != Cached {
			sum = Mix(sum, s.GlobalBytes(column))
		}
	}
	return sum
}

func diffGlobals(a, b *Store) (d Difference, differs bool) {
	for i := range a.schema.globals {
		column := &a.schema.globals[i]
		valuesA, valuesB, size := a.GlobalBytes(column), b.GlobalBytes(column), int(column.Type.Size())
		if column.Region == Cached || bytes.Equal(valuesA, valuesB) {
			continue
		}
		for slot := range column.Width {
			valueA, valueB := valuesA[slot*size:], valuesB[slot*size:]
			for _, field := range column.Fields {
				if field.Bits(valueA) != field.Bits(valueB) {
					name := "the world's " + column.ValueName(slot) + field.Name
					return Difference{0, name, field.format(valueA), field.format(valueB)}, true
				}
			}
		}
	}
	return Difference{}, false
}

func sameGlobal(a, b GlobalColumn) bool {
	return a.Name == b.Name && a.Region == b.Region && a.Size() == b.Size()
}
