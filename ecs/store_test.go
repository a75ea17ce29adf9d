package ecs

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	arche "github.com/mlange-42/arche/ecs"
)

type fixture struct {
	schema      Schema
	tables      [2]Table
	values      [2]Column[uint64]
	wide, spare Column[int16]
	scratch     Column[uint8]
}

func newFixture() *fixture {
	f := &fixture{}
	for i, name := range []string{"a", "b"} {
		f.tables[i] = f.schema.AddTable(name)
		f.values[i] = AddColumn[uint64](&f.schema, f.tables[i], "value", Width{1, 1})
	}
	f.wide = AddColumn[int16](&f.schema, f.tables[0], "wide", Width{3, 3})
	f.spare = AddColumn[int16](&f.schema, f.tables[0], "spare", Width{1, 2})
	f.scratch = AddCache[uint8](&f.schema, f.tables[0], "scratch", Width{1, 1})
	return f
}

// agree checks a store against a map from each living id to its value.
func (f *fixture) agree(t *testing.T, s *Store, model map[ID]uint64, dead []ID) {
	t.Helper()
	if rows := len(s.IDs(0)) + len(s.IDs(1)); rows != len(model) {
		t.Fatalf("%d rows, want %d", rows, len(model))
	}
	for id, want := range model {
		table, ok := s.TableOf(id)
		if row, _ := s.Locate(table, id); !ok || f.values[table].Of(s)[row] != want {
			t.Fatalf("%v is lost or has another's value", id)
		}
	}
	for _, id := range dead {
		if _, ok := s.TableOf(id); ok {
			t.Fatalf("%v was removed, but is found", id)
		}
	}
}

func TestStoreAgreesWithAMapThroughSpawnsRemovalsAndRestores(t *testing.T) {
	f, random := newFixture(), rand.New(rand.NewPCG(2, 0))
	s, model, savedModel := NewStore(&f.schema), map[ID]uint64{}, map[ID]uint64{}
	var snapshot Snapshot
	var dead, savedDead []ID
	s.Save(&snapshot)
	savedHash := s.Hash(0)
	for range 1500 {
		table := f.tables[random.IntN(2)]
		switch choice := random.IntN(20); {
		case choice < 7:
			promised, _ := s.Upcoming(0)
			first, err := s.Spawn(table, random.IntN(8))
			if err != nil {
				t.Fatal(err)
			}
			for i, id := range s.IDs(table)[first:] {
				value := &f.values[table].Of(s)[first+i]
				if *value != 0 || i == 0 && id != promised {
					t.Fatalf("new row %v holds %d; %v was promised", id, *value, promised)
				}
				*value = random.Uint64()
				model[id] = *value
			}
		case choice < 18 && len(s.IDs(table)) > 0:
			row := random.IntN(len(s.IDs(table)))
			dead = append(dead, s.IDs(table)[row])
			delete(model, s.IDs(table)[row])
			s.Remove(table, row)
		case choice == 18:
			if random.IntN(8) == 0 {
				s.Expand(0)
			}
			s.Save(&snapshot)
			savedModel, savedDead, savedHash = maps.Clone(model), slices.Clone(dead), s.Hash(0)
		case choice == 19:
			if random.IntN(2) == 0 {
				s = NewStore(&f.schema)
			}
			if err := s.Restore(&snapshot); err != nil || s.Hash(0) != savedHash {
				t.Fatalf("restore: error %v, or another hash", err)
			}
			model, dead = maps.Clone(savedModel), slices.Clone(savedDead)
		}
		f.agree(t, s, model, dead)
	}
}

func TestColumnsAreWhatArcheIteratesOver(t *testing.T) {
	f := newFixture()
	s := NewStore(&f.schema)
	for _, count := range []int{1, 300, 5, 2000} {
		if _, err := s.Spawn(0, count); err != nil {
			t.Fatal(err)
		}
		s.Remove(0, 0)
		table, wide, row := &s.tables[0], f.wide.Of(s), 0
		for query := table.world.Query(arche.All()); query.Next(); row += blockRows {
			if row < table.rows && (*int16)(query.Get(table.components[f.wide.index])) != &wide[3*row] {
				t.Fatalf("row %d is not where arche has it", row)
			}
		}
		if row != table.capacity || 3*table.rows != len(wide) {
			t.Fatalf("arche has %d rows, and the column %d values", row, len(wide))
		}
	}
}

func TestRowsCarryStateButNotCaches(t *testing.T) {
	f := newFixture()
	from, to := NewStore(&f.schema), NewStore(&f.schema)
	if _, err := from.Spawn(0, 5); err != nil {
		t.Fatal(err)
	}
	f.wide.Of(from)[3*4+2] = 9
	before := from.Hash(0)
	f.scratch.Of(from)[4] = 1
	if from.Hash(0) != before {
		t.Error("a cache changed the hash")
	}
	id := from.IDs(0)[4]
	row, err := to.SpawnAs(0, id)
	if err != nil || to.WriteRow(0, row, from.AppendRow(nil, 0, 4)) != nil {
		t.Fatal("the row was refused: ", err)
	}
	if got := f.wide.Of(to); !slices.Equal(got, []int16{0, 0, 9}) || f.scratch.Of(to)[0] != 0 {
		t.Errorf("copied %v and the cache %v", got, f.scratch.Of(to))
	}
	if _, err := to.SpawnAs(0, id); err == nil {
		t.Error("an id was given out twice")
	}
	if to.WriteRow(0, row, []byte{1}) == nil {
		t.Error("a short row was accepted")
	}
	if _, err := to.Spawn(0, MaxEntities); err == nil {
		t.Error("the limit on entities was passed")
	}
}

func TestRowThatNeedsTheFullWidthExpandsItsTable(t *testing.T) {
	f := newFixture()
	from, to := NewStore(&f.schema), NewStore(&f.schema)
	for _, s := range []*Store{from, to} {
		if _, err := s.Spawn(0, 2); err != nil {
			t.Fatal(err)
		}
		copy(f.spare.Of(s), []int16{1, 2})
	}
	from.Expand(0)
	if err := to.WriteRow(0, 1, from.AppendRow(nil, 0, 1)); err != nil || to.Expanded(0) {
		t.Fatalf("a row that fits gave %v, or expanded the table", err)
	}
	f.spare.Of(from)[3] = 9
	row := from.AppendRow(nil, 0, 1)
	if err := to.WriteRow(0, 1, row); err != nil || !slices.Equal(f.spare.Of(to), []int16{1, 0, 2, 9}) {
		t.Errorf("got %v and %v", err, f.spare.Of(to))
	}
}

func refusal[T comparable]() string {
	var schema Schema
	AddColumn[T](&schema, schema.AddTable("t"), "c", Width{1, 1})
	if schema.Err() == nil {
		return ""
	}
	return schema.Err().Error()
}

func TestComponentsMustBePlainData(t *testing.T) {
	type padded struct {
		Flag  bool
		Count int32
	}
	for cause, got := range map[string]string{
		"3 bytes of padding": refusal[padded](),
		"is a ptr":           refusal[struct{ Next *int32 }](),
		"is a string":        refusal[[2]string](),
		"sized integer":      refusal[int](),
	} {
		if !strings.Contains(got, cause) {
			t.Errorf("got %q, want a refusal that says %q", got, cause)
		}
	}
}

func TestStoresThatWillGiveOutOtherIDsHashDifferently(t *testing.T) {
	f := newFixture()
	emptied := func(rows ...int) *Store {
		s := NewStore(&f.schema)
		if _, err := s.Spawn(0, len(rows)); err != nil {
			t.Fatal(err)
		}
		for _, row := range rows {
			s.Remove(0, row)
		}
		return s
	}
	forward, backward := emptied(0, 0), emptied(1, 0)
	first, _ := forward.Upcoming(0)
	second, _ := backward.Upcoming(0)
	if first == second || forward.Hash(0) == backward.Hash(0) {
		t.Errorf("empty stores whose next ids are %v and %v hash to %#x and %#x",
			first, second, forward.Hash(0), backward.Hash(0))
	}
	if forward.Hash(0) != emptied(0, 0).Hash(0) {
		t.Error("stores with one history hash differently")
	}
}

func TestBoundSlicesFollowAPlainTable(t *testing.T) {
	f, random := newFixture(), rand.New(rand.NewPCG(3, 0))
	s := NewStore(&f.schema)
	var values []int16
	var width int
	f.spare.Bind(s, &values, &width)
	var snapshot Snapshot
	var model, saved [][2]int16
	s.Save(&snapshot)
	for range 2000 {
		switch choice := random.IntN(40); {
		case choice < 20:
			count := 1 + random.IntN(2)*random.IntN(200)
			if _, err := s.Spawn(0, count); err != nil {
				t.Fatal(err)
			}
			model = append(model, make([][2]int16, count)...)
		case choice < 35 && len(model) > 0:
			row, last := random.IntN(len(model)), len(model)-1
			s.Remove(0, row)
			model[row], model = model[last], model[:last]
		case choice == 35:
			s.Expand(0)
		case choice == 36:
			s.Save(&snapshot)
			saved = slices.Clone(model)
		case choice == 37 && s.Restore(&snapshot) == nil:
			model = slices.Clone(saved)
		case choice == 38:
			s.Reset()
			model = nil
		}
		if width != f.spare.Width(s) || len(values) != width*len(model) || !slices.Equal(values, f.spare.Of(s)) {
			t.Fatalf("%d rows are bound as %d values, %d wide", len(model), len(values), width)
		}
		for i := range values {
			want := &model[i/width][i%width]
			if values[i] != *want {
				t.Fatalf("value %d is %d, want %d", i, values[i], *want)
			}
			*want = int16(random.Uint32())
			values[i] = *want
		}
	}
}

func TestTablesFitCloselyUnlessFilledRowByRow(t *testing.T) {
	const rows = 20_000
	f := newFixture()
	fill := func(counts ...int) (capacities []int) {
		s := NewStore(&f.schema)
		for _, count := range counts {
			if _, err := s.Spawn(0, count); err != nil {
				t.Fatal(err)
			}
			capacities = append(capacities, s.tables[0].capacity)
		}
		return slices.Compact(capacities)
	}
	if got := fill(slices.Repeat([]int{1}, rows)...); len(got) > 13 {
		t.Errorf("row by row, the table grew to %v", got)
	}
	if got := fill(append([]int{rows}, slices.Repeat([]int{1}, 1000)...)...); slices.Max(got) > rows*6/5 {
		t.Errorf("a few rows after many grew the table to %v", got)
	}
}
