package ecs_test

import (
	"testing"

	"github.com/riposte-sim/riposte/ecs"
)

type door struct {
	Damage     uint16
	Open, Shut bool
}

func TestGlobalsAreHashedRestoredComparedAndReset(t *testing.T) {
	var schema ecs.Schema
	schema.AddTable("things")
	bare := ecs.NewStore(&schema).Hash(1)
	ecs.AddGlobal[door](&schema, ecs.GlobalColumn{Name: "none"})
	seen := ecs.AddGlobal[uint8](&schema, ecs.GlobalColumn{Name: "seen", Region: ecs.Cached, Width: 3})
	if ecs.NewStore(&schema).Hash(1) != bare {
		t.Fatal("an empty column or a cache changes the hash")
	}
	doors := ecs.AddGlobal[door](&schema, ecs.GlobalColumn{Name: "door", Width: 3, SlotNames: []string{"a", "b", ""}})
	secret := ecs.AddGlobal[int64](&schema, ecs.GlobalColumn{Name: "secret", Region: ecs.Private, Width: 1})
	for want, write := range map[string]func(*ecs.Store){
		`the world's door["b"].Open is true against false`: func(s *ecs.Store) { doors.Of(s)[1].Open = true },
		`the world's door[2].Damage is 7 against 0`:        func(s *ecs.Store) { doors.Of(s)[2].Damage = 7 },
		`the world's secret is -2 against 0`:               func(s *ecs.Store) { secret.Of(s)[0] = -2 },
	} {
		a, b := ecs.NewStore(&schema), ecs.NewStore(&schema)
		write(a)
		seen.Of(a)[2] = 9
		if d, _ := ecs.Diff(a, b); d.String() != want || a.Hash(0) == b.Hash(0) {
			t.Errorf("got %q, want %q and another hash", d, want)
		}
		var snapshot ecs.Snapshot
		a.Save(&snapshot)
		if err := b.Restore(&snapshot); err != nil || a.Hash(0) != b.Hash(0) || seen.Of(b)[2] != 9 {
			t.Errorf("%s: not restored: %v", want, err)
		}
		b.Reset()
		if b.Hash(0) != ecs.NewStore(&schema).Hash(0) || seen.Of(b)[2] != 0 {
			t.Errorf("%s: not reset", want)
		}
	}
}

func TestARegionTakesAnyByteButABadBoolean(t *testing.T) {
	var schema ecs.Schema
	ecs.AddGlobal[uint8](&schema, ecs.GlobalColumn{Name: "first", Width: 1})
	ecs.AddGlobal[door](&schema, ecs.GlobalColumn{Name: "door", Width: 3})
	for at := -1; at <= 24; at++ {
		isBoolean := at >= 8 && at < 20 && at%4 >= 2
		if err := schema.CheckRegion(ecs.Shared, at, []byte{2}); (err != nil) != (isBoolean || at < 0 || at == 24) {
			t.Errorf("a 2 at %d: %v", at, err)
		}
	}
}
