package ecs

import (
	"fmt"
	"math"
)

// Tick counts a world's steps. The first step is tick 0.
type Tick int32

// Never is a deadline that no world reaches.
const Never Tick = math.MaxInt32

// MaxEntities is the most entities that a store holds at once.
const MaxEntities = 2_000_000

// ID names an entity for its whole life and is not given to another afterwards.
// Ids order by slot. The zero ID names nothing.
type ID uint64

func newID(slot, generation uint32) ID { return ID(slot)<<32 | ID(generation) }

// Slot is a small number that no other living entity has: an index for the caller's own arrays.
func (id ID) Slot() uint32 { return uint32(id >> 32) }

// Generation counts the entities that have had this slot, from 1.
func (id ID) Generation() uint32 { return uint32(id) }

// String gives the id as slot.generation.
func (id ID) String() string { return fmt.Sprintf("%d.%d", id.Slot(), id.Generation()) }

// successor is the id of the next entity in this slot.
func (id ID) successor() ID { return newID(id.Slot(), max(id.Generation()+1, 1)) }

// A place says where a slot's entity lives: a table in the top byte, and a row.
// A free slot's row is its position in the free list.
type place uint32

const (
	rowBits   = 24
	freeTable = Table(255)
)

func placeOf(table Table, row int) place { return place(table)<<rowBits | place(row) }
func (p place) table() Table             { return Table(p >> rowBits) }
func (p place) row() int                 { return int(p & (1<<rowBits - 1)) }

// directory hands out ids and finds their rows.
type directory struct {
	places []place // by slot
	free   []ID    // the next id of each free slot; the last is used first
}

func (d *directory) living() int { return len(d.places) - len(d.free) }

// upcoming returns the id that a spawn gets after that many others.
func (d *directory) upcoming(after int) ID {
	if after < len(d.free) {
		return d.free[len(d.free)-1-after]
	}
	return newID(uint32(len(d.places)+after-len(d.free)), 1)
}

func (d *directory) taken(slot uint32) bool {
	return int(slot) < len(d.places) && d.places[slot].table() != freeTable
}

// claim gives a slot that is not taken its place.
func (d *directory) claim(slot uint32, at place) {
	if int(slot) == len(d.places) {
		d.places = append(d.places, at)
		return
	}
	for len(d.places) <= int(slot) {
		d.places = append(d.places, 0)
		d.release(newID(uint32(len(d.places)-1), 0))
	}
	position, last := d.places[slot].row(), len(d.free)-1
	d.free[position] = d.free[last]
	d.places[d.free[position].Slot()] = placeOf(freeTable, position)
	d.free = d.free[:last]
	d.places[slot] = at
}

func (d *directory) release(id ID) {
	d.places[id.Slot()] = placeOf(freeTable, len(d.free))
	d.free = append(d.free, id.successor())
}

func (d *directory) copyFrom(other *directory) {
	d.places = append(d.places[:0], other.places...)
	d.free = append(d.free[:0], other.free...)
}
