package ecs

import (
	"math/bits"
	"unsafe"

	arche "github.com/mlange-42/arche/ecs"
)

// storage is one table's rows: the single archetype of an arche world. This file alone knows arche.
//
// Arche has no column call, but its columns are contiguous, so a query's first row gives their
// bases. Opening a query writes to the world, so only structural changes do it.
type storage struct {
	columns  []columnSchema
	bases    []unsafe.Pointer // by column
	ids      []ID             // the first column
	rows     int
	capacity int
	expanded bool
	other    *storage // empty, and of the other shape

	world      *arche.World
	components []arche.ID
	filter     arche.CachedFilter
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

// resize adds zeroed rows or drops the last ones.
func (t *storage) resize(rows int) {
	switch {
	case rows > t.capacity:
		t.rebuild(rows, t.columns)
	case rows > t.rows:
		t.world.Batch().New(rows-t.rows, t.components...)
	default:
		for t.rows > rows {
			t.remove(t.rows - 1)
		}
	}
	t.setRows(rows)
}

// remove drops a row and moves the last one into its place.
func (t *storage) remove(row int) {
	query := t.world.Query(&t.filter)
	entity := query.EntityAt(row)
	query.Close()
	t.world.RemoveEntity(entity)
	t.setRows(t.rows - 1)
}

func (t *storage) setRows(rows int) {
	t.rows = rows
	t.ids = unsafe.Slice((*ID)(t.bases[0]), rows)
}

// largeTable is the rows from which a table spans more small pages than a processor keeps track of.
const largeTable = 1 << 15

// rebuild moves the table to a larger arche world. Left to itself arche doubles, which can leave
// half of a large table's memory unused.
func (t *storage) rebuild(rows int, columns []columnSchema) {
	const spare = 2 // arche doubles its entity index on coming this close to the capacity
	capacity := roundCapacity(rows + spare)
	world := arche.NewWorld(capacity)
	t.world, t.capacity, t.components = &world, capacity-spare, t.components[:0]
	for _, column := range columns {
		if column.size > 0 {
			t.components = append(t.components, arche.TypeID(t.world, column.row))
		}
	}
	exclusive := arche.All(t.components...).Exclusive()
	t.filter = world.Cache().Register(&exclusive)

	query := world.Batch().NewQ(rows, t.components...)
	query.Next()
	stored := t.components
	for i, column := range columns {
		old, oldSize := t.bytes(i, 0, t.rows), t.columns[i].size
		if column.size == 0 {
			t.bases[i] = nil
			continue
		}
		t.bases[i], stored = query.Get(stored[0]), stored[1:]
		if capacity >= largeTable {
			preferHugePages(t.bases[i], capacity*column.size)
		}
		fresh := unsafe.Slice((*byte)(t.bases[i]), t.rows*column.size)
		if oldSize == column.size {
			copy(fresh, old)
			continue
		}
		for row := range t.rows {
			copy(fresh[row*column.size:], old[row*oldSize:][:oldSize])
		}
	}
	query.Close()
	t.columns = columns
}

// expand widens a table's rows.
func (t *storage) expand(schema *tableSchema) {
	if t.rows == 0 {
		t.refill(0, true, schema)
		return
	}
	t.rebuild(t.rows, schema.full)
	t.expanded = true
	t.setRows(t.rows)
}

// roundCapacity rounds up to one of sixteen sizes per doubling, or to a doubling while tables are
// small. The sizes are few because Go keeps an array type for each one for ever.
func roundCapacity(rows int) int {
	step := 1 << bits.Len(uint(rows-1))
	if rows > 256 {
		step /= 32
	}
	return max((rows+step-1)/step*step, 8)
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
