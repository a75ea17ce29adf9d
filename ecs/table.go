package ecs

import (
	"math/bits"
	"reflect"
	"slices"
	"unsafe"

	arche "github.com/mlange-42/arche/ecs"
)

// storage is one table's rows: the single archetype of an arche world. This file alone knows arche.
//
// Each of the archetype's entities is a block of rows, and those from rows on are spare. So arche is called only to
// make room: it would walk its graph of components for each new entity. It has no column call, but its columns are
// contiguous, so a query's first block gives their bases.
type storage struct {
	columns  []columnSchema
	bases    []unsafe.Pointer // by column
	stored   []storedColumn
	ids      []ID // the first column
	rows     int
	capacity int
	// used is the most rows that there have been. Those past it are still zero.
	used int
	// appends counts the times that rows were added, up to their number.
	appends  int
	expanded bool
	other    *storage // empty, and of the other shape

	world      *arche.World
	components []arche.ID
}

// storedColumn is one whose rows take some bytes.
type storedColumn struct {
	base unsafe.Pointer
	size int
}

func (c storedColumn) bytes(lo, hi int) []byte {
	return unsafe.Slice((*byte)(unsafe.Add(c.base, lo*c.size)), (hi-lo)*c.size)
}

func newStorage(schema *tableSchema, expanded bool) storage {
	t := storage{columns: schema.lean, expanded: expanded, bases: make([]unsafe.Pointer, len(schema.lean))}
	if expanded {
		t.columns = schema.full
	}
	return t
}

// bytes returns a column's memory for the rows from lo up to hi.
func (t *storage) bytes(column, lo, hi int) []byte {
	size := t.columns[column].size
	return unsafe.Slice((*byte)(t.bases[column]), hi*size)[lo*size:]
}

// add appends zeroed rows.
func (t *storage) add(count int) {
	if dirty := min(t.rows+count, t.used); dirty > t.rows {
		for _, column := range t.stored {
			clear(column.bytes(t.rows, dirty))
		}
	}
	t.appends = min(t.appends+1, t.rows)
	t.resize(t.rows + count)
}

// remove drops a row and moves the last one into its place.
func (t *storage) remove(row int) {
	last := t.rows - 1
	if row != last {
		for _, column := range t.stored {
			copy(column.bytes(row, row+1), column.bytes(last, last+1))
		}
	}
	t.resize(last)
}

// resize sets the number of rows. What new ones hold is left over.
func (t *storage) resize(rows int) {
	if rows > t.capacity {
		t.makeRoom(rows)
	}
	t.rows, t.used = rows, max(t.used, rows)
	t.ids = unsafe.Slice((*ID)(t.bases[0]), rows)
}

const (
	// smallTable is the rows up to which a new arche world costs more than the memory that it could save.
	smallTable = 1 << 9
	// largeTable is the rows from which a table spans more small pages than a processor keeps track of.
	largeTable = 1 << 15
	// blockRows is the rows of one arche entity, which itself takes 32 bytes.
	blockRows = 8
)

// makeRoom grows the columns. Arche grows a small table's by a power of two, which could leave most of a large
// table's unused. So a large table moves to a new arche world, with a spare row for each time that rows were added: one
// that is filled at once fits closely, and one that is filled row by row doubles.
func (t *storage) makeRoom(rows int) {
	if t.world != nil && rows <= smallTable {
		room := t.capacity
		for room < rows {
			room *= 4
		}
		t.addEntities(room)
		return
	}
	old := slices.Clone(t.stored)
	room := roundCapacity(min(rows+t.appends, MaxEntities))
	t.world, t.capacity, t.used, t.components = new(arche.NewWorld(room/blockRows)), 0, t.rows, t.components[:0]
	for _, column := range t.columns {
		if column.size > 0 {
			t.components = append(t.components, arche.TypeID(t.world, reflect.ArrayOf(blockRows, column.row)))
		}
	}
	t.addEntities(room)
	for i, column := range t.stored {
		if room >= largeTable {
			preferHugePages(column.base, room*column.size)
		}
		if t.rows > 0 {
			copy(column.bytes(0, t.rows), old[i].bytes(0, t.rows))
		}
	}
}

// addEntities fills the archetype up to a capacity, and finds its columns.
func (t *storage) addEntities(capacity int) {
	t.world.Batch().New((capacity-t.capacity)/blockRows, t.components...)
	t.capacity, t.stored = capacity, slices.Grow(t.stored[:0], len(t.components))
	query := t.world.Query(arche.All())
	query.Next()
	for i, column := range t.columns {
		if column.size > 0 {
			t.bases[i] = query.Get(t.components[len(t.stored)])
			t.stored = append(t.stored, storedColumn{t.bases[i], column.size})
		}
	}
	query.Close()
}

// expand widens a table's rows.
func (t *storage) expand(schema *tableSchema) {
	lean := *t
	t.refill(0, true, schema)
	t.add(lean.rows)
	for i, column := range t.columns {
		from, to, size := lean.bytes(i, 0, t.rows), t.bytes(i, 0, t.rows), lean.columns[i].size
		if size == column.size {
			copy(to, from)
			continue
		}
		for row := range t.rows {
			copy(to[row*column.size:], from[row*size:][:size])
		}
	}
}

// roundCapacity rounds up to one of sixteen sizes per doubling, or to a doubling while tables are
// small. The sizes are few because Go keeps an array type for each one for ever.
func roundCapacity(rows int) int {
	step := 1 << bits.Len(uint(rows-1))
	if rows > 256 {
		step /= 32
	}
	return max((rows+step-1)/step*step, blockRows)
}

// refill gives a table a shape and a number of rows, whose contents the caller then overwrites.
func (t *storage) refill(rows int, expanded bool, schema *tableSchema) {
	if expanded != t.expanded {
		// A small table keeps its memory for the other shape, since a world that is reset will soon want it again.
		next, old := t.other, t.other
		if next == nil || next.expanded != expanded {
			next, old = new(newStorage(schema, expanded)), new(storage)
		}
		t.other = nil
		if t.capacity < largeTable {
			t.resize(0)
		} else {
			*t = newStorage(schema, t.expanded)
		}
		*t, *old = *next, *t
		t.other = old
	}
	t.resize(rows)
}
