package ecs

import (
	"bytes"

	"github.com/zeebo/xxh3"
)

// Hash sums up every column but the caches, and the ids still to be given out. A table that was expanded
// to no purpose hashes as if it were lean. The seed carries whatever state the caller keeps outside the store.
func (s *Store) Hash(seed uint64) uint64 {
	sum := s.hashGlobals(Mix(seed, Bytes(s.directory.free)))
	for i := range s.tables {
		t := &s.tables[i]
		columns := t.columns
		if lean := s.schema.tables[i].lean; t.expanded && t.fitsIn(lean) {
			columns = lean
		}
		for column := range columns {
			if size := columns[column].size; !columns[column].cache && (t.rows*size > 0 || column == 0) {
				sum = Mix(sum, s.narrowed(t, column, size))
			}
		}
	}
	return sum
}

// fitsIn reports whether all the state that some narrower columns have no room for is zero.
func (t *storage) fitsIn(columns []columnSchema) bool {
	for i := len(columns) - 1; i > 0; i-- {
		narrow, wide, all := columns[i].size, t.columns[i].size, t.bytes(i, 0, t.rows)
		if narrow == wide || columns[i].cache {
			continue
		}
		for ; len(all) > 0; all = all[wide:] {
			if !isZero(all[narrow:wide]) {
				return false
			}
		}
	}
	return true
}

func isZero(data []byte) bool { return bytes.Count(data, []byte{0}) == len(data) }

// narrowed returns a column with each row cut to a size, until the next call.
func (s *Store) narrowed(t *storage, column, size int) []byte {
	all, wide := t.bytes(column, 0, t.rows), t.columns[column].size
	if size == wide {
		return all
	}
	s.scratch = s.scratch[:0]
	for ; len(all) > 0; all = all[wide:] {
		s.scratch = append(s.scratch, all[:size]...)
	}
	return s.scratch
}

// Mix folds data into a running hash.
func Mix(sum uint64, data []byte) uint64 { return xxh3.HashSeed(data, sum) }
