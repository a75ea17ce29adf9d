package ecs

import (
	"errors"
	"fmt"
	"reflect"
)

// RawColumn is a column of state as bytes, for code that stores any schema.
type RawColumn struct {
	Name string
	// Type is that of its values, of which each row has Width as the table is now.
	Type  reflect.Type
	Width int
	// Data is the store's own memory, until its [Store.Version] changes.
	Data []byte
}

// RawColumns lists a table's columns, but for its ids and caches. Those before the index first are left out.
func (s *Store) RawColumns(table Table, first int) (columns []RawColumn) {
	t := &s.tables[table]
	for i, column := range t.columns {
		if i >= max(first, 1) && !column.cache {
			columns = append(columns, RawColumn{column.name, column.value, column.width, t.bytes(i, 0, t.rows)})
		}
	}
	return columns
}

// FreeIDs lists the next id of each slot that no entity has. The last is given out first.
func (s *Store) FreeIDs() []ID { return s.directory.free }

// Slots is how many there are, taken or free.
func (s *Store) Slots() int { return len(s.directory.places) }

// Populate gives an empty store zeroed rows with these ids, by table, and the [Store.FreeIDs] to go with them.
// After an error the store must not be used.
func (s *Store) Populate(tables [][]ID, free []ID) error {
	slots := len(free)
	for _, ids := range tables {
		slots += len(ids)
	}
	if slots > MaxEntities {
		return fmt.Errorf("%d ids are over the limit of %d", slots, MaxEntities)
	}
	const unclaimed = ^place(0)
	places := make([]place, slots)
	for slot := range places {
		places[slot] = unclaimed
	}
	claim := func(table Table, ids []ID) error {
		for row, id := range ids {
			if id.Generation() == 0 || id.Slot() >= uint32(slots) || places[id.Slot()] != unclaimed {
				return fmt.Errorf("the id %v is out of range, or shares its slot", id)
			}
			places[id.Slot()] = placeOf(table, row)
		}
		return nil
	}
	err := claim(freeTable, free)
	for table, ids := range tables {
		err = errors.Join(err, claim(Table(table), ids))
	}
	if err != nil {
		return err
	}
	s.directory = directory{places: places, free: free}
	for table, ids := range tables {
		s.grow(Table(table), len(ids))
		copy(s.tables[table].ids, ids)
	}
	return nil
}
