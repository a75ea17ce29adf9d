package ecs

import "unsafe"

// sliceHeader is how Go lays out a slice of any type.
type sliceHeader struct {
	base             unsafe.Pointer
	length, capacity int
}

// A binding is a caller's slice that the store keeps equal to a column.
type binding struct {
	slice         *sliceHeader
	width, column int
	// widthCopy, if the caller has one, is kept equal to width.
	widthCopy *int
}

// tableBindings is those of one table, and the base of its ids when they were last pointed at its columns.
type tableBindings struct {
	all []binding
	ids unsafe.Pointer
	// expanded tells apart the shapes of a table that has no memory yet.
	expanded bool
}

// Bind keeps a slice equal to [Column.Of], and a width that is not nil equal to [Column.Width], for the store's life.
func (c Column[T]) Bind(s *Store, values *[]T, width *int) {
	bound := &s.bound[c.table]
	b := binding{slice: (*sliceHeader)(unsafe.Pointer(values)), column: c.index, widthCopy: width}
	b.point(&s.tables[c.table])
	*values = c.Of(s)
	if bound.all == nil {
		bound.all = make([]binding, 0, s.schema.Columns(c.table))
	}
	bound.all = append(bound.all, b)
}

// IDColumn is the column of a table's entities.
func IDColumn(table Table) Column[ID] { return Column[ID]{table: table} }

func (b *binding) point(t *storage) {
	b.slice.base, b.width = t.bases[b.column], t.columns[b.column].width
	if b.widthCopy != nil {
		*b.widthCopy = b.width
	}
}

// changed follows any change to a table's rows or shape. Unless the columns have moved, only lengths are written.
func (s *Store) changed(table Table) {
	s.version++
	t, bound := &s.tables[table], &s.bound[table]
	if bound.ids != t.bases[0] || bound.expanded != t.expanded {
		bound.ids, bound.expanded = t.bases[0], t.expanded
		for i := range bound.all {
			bound.all[i].point(t)
		}
	}
	rows, all := t.rows, bound.all
	for i := range all {
		b := &all[i]
		b.slice.length, b.slice.capacity = rows*b.width, rows*b.width
	}
}
