package ecs

import "fmt"

// Store holds the entities of one world.
type Store struct {
	schema    *Schema
	tables    []storage
	bound     []tableBindings // by table
	globals   [regions][]byte
	directory directory
	version   uint64
	scratch   []byte // see narrowed
}

// NewStore returns an empty store. A table takes memory only once it has a row.
func NewStore(schema *Schema) *Store {
	s := &Store{schema: schema, tables: make([]storage, len(schema.tables))}
	s.bound = make([]tableBindings, len(schema.tables))
	for i := range schema.tables {
		s.tables[i] = newStorage(&schema.tables[i], false)
	}
	s.makeGlobals()
	return s
}

// Expand gives a table's columns their full widths, with zeros in what is new.
func (s *Store) Expand(table Table) {
	if t := &s.tables[table]; !t.expanded {
		t.expand(&s.schema.tables[table])
		s.changed(table)
	}
}

// Expanded reports whether a table's columns have their full widths.
func (s *Store) Expanded(table Table) bool { return s.tables[table].expanded }

// Version changes whenever rows are added, removed or restored, which ends the life of column slices.
func (s *Store) Version() uint64 { return s.version }

// IDs returns a table's entities in row order.
func (s *Store) IDs(table Table) []ID { return s.tables[table].ids }

// Locate finds a living entity's row in a table.
func (s *Store) Locate(table Table, id ID) (row int, ok bool) {
	if int(id.Slot()) >= len(s.directory.places) {
		return 0, false
	}
	row = s.directory.places[id.Slot()].row()
	ids := s.tables[table].ids
	return row, row < len(ids) && ids[row] == id
}

// RowOf is the row of the living entity that has a slot.
func (s *Store) RowOf(slot uint32) int { return s.directory.places[slot].row() }

// TableOf finds the table of a living entity.
func (s *Store) TableOf(id ID) (table Table, ok bool) {
	if !s.directory.taken(id.Slot()) {
		return 0, false
	}
	table = s.directory.places[id.Slot()].table()
	_, ok = s.Locate(table, id)
	return table, ok
}

func (s *Store) checkRoom(count int) error {
	if room := MaxEntities - s.directory.living(); count > room {
		return fmt.Errorf("a world holds at most %d entities, and has room for %d more, not %d", MaxEntities, room, count)
	}
	return nil
}

// Upcoming returns the id that an entity gets if that many others are spawned first, and none removed.
func (s *Store) Upcoming(after int) (ID, error) {
	return s.directory.upcoming(after), s.checkRoom(after + 1)
}

// Spawn appends count zeroed rows to a table and returns the first of them.
func (s *Store) Spawn(table Table, count int) (first int, err error) {
	if err := s.checkRoom(count); err != nil {
		return 0, err
	}
	first = s.grow(table, count)
	for row := first; row < first+count; row++ {
		s.name(table, row, s.directory.upcoming(0))
	}
	return first, nil
}

// SpawnAs appends a zeroed row under an id that another store gave out.
func (s *Store) SpawnAs(table Table, id ID) (row int, err error) {
	switch {
	case id.Generation() == 0 || id.Slot() >= MaxEntities:
		return 0, fmt.Errorf("%v is not an id that a world gives out", id)
	case s.directory.taken(id.Slot()):
		return 0, fmt.Errorf("cannot spawn %v: a living entity has its slot", id)
	}
	row = s.grow(table, 1)
	s.name(table, row, id)
	return row, nil
}

func (s *Store) grow(table Table, count int) (first int) {
	t := &s.tables[table]
	first = t.rows
	t.add(count)
	s.changed(table)
	return first
}

func (s *Store) name(table Table, row int, id ID) {
	s.tables[table].ids[row] = id
	s.directory.claim(id.Slot(), placeOf(table, row))
}

// Remove drops a row and moves the table's last row into its place.
func (s *Store) Remove(table Table, row int) {
	t := &s.tables[table]
	gone, last := t.ids[row], t.ids[t.rows-1]
	t.remove(row)
	s.directory.places[last.Slot()] = placeOf(table, row)
	s.directory.release(gone)
	s.changed(table)
}

// Reset empties the store and starts its ids afresh, keeping most of its memory.
func (s *Store) Reset() {
	for i := range s.tables {
		s.tables[i].refill(0, false, &s.schema.tables[i])
		s.changed(Table(i))
	}
	for _, region := range s.globals {
		clear(region)
	}
	s.directory.copyFrom(&directory{})
}

// AppendRow appends one entity's state at full width, without its id and caches, to out.
func (s *Store) AppendRow(out []byte, table Table, row int) []byte {
	t := &s.tables[table]
	for i, column := range s.schema.tables[table].full {
		if i > 0 && !column.cache {
			out = append(out, t.bytes(i, row, row+1)...)
			out = append(out, make([]byte, column.size-t.columns[i].size)...)
		}
	}
	return out
}

// WriteRow overwrites one entity's state with what [Store.AppendRow] gave for the same schema.
// It expands the table if the state needs that.
func (s *Store) WriteRow(table Table, row int, state []byte) error {
	if err := s.schema.tables[table].checkRow(state); err != nil {
		return err
	}
	t := &s.tables[table]
	for i, column := range s.schema.tables[table].full {
		if i == 0 || column.cache {
			continue
		}
		if !isZero(state[t.columns[i].size:column.size]) {
			s.Expand(table)
		}
		copy(t.bytes(i, row, row+1), state)
		state = state[column.size:]
	}
	return nil
}

// ReadColumns copies one entity's values in the columns from first on, which are state of one width,
// as far as there is room for them.
func (s *Store) ReadColumns(into []byte, table Table, row, first int) {
	for t := &s.tables[table]; first < len(t.columns); first++ {
		into = into[copy(into, t.bytes(first, row, row+1)):]
	}
}

// WriteColumns is the reverse of [Store.ReadColumns]. See [Schema.CheckPart].
func (s *Store) WriteColumns(from []byte, table Table, row, first int) {
	for t := &s.tables[table]; first < len(t.columns); first++ {
		from = from[copy(t.bytes(first, row, row+1), from):]
	}
}

// ClearColumn zeroes every entity's values in a column.
func (s *Store) ClearColumn(table Table, column int) {
	clear(s.tables[table].bytes(column, 0, s.tables[table].rows))
}
