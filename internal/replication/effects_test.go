package replication_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

func TestOthersSeeStacksEquipmentTagsStatsAndACrouch(t *testing.T) {
	s := simtest.Hero(t, `{stats: {power: 1}, movement: {crouch: {button: c, height: 1}}, actions: {
		x: {button: x, effects: [{name: rage, duration: 1s, stacks: 5, add: {power: [2, 10]}}]},
		y: {button: y, tags: drawing, duration: 9t, effects: [{name: sword, duration: forever, tags: armed}]}}}`)
	replica := s.Game().NewReplica()
	expect := func(want string) {
		t.Helper()
		mirror(s.World, replica)
		got := fmt.Sprint(simtest.Must(replica.Stacks(s.ID, "rage")), simtest.Must(replica.Stat(s.ID, "power")),
			simtest.Must(replica.HasTag(s.ID, "armed")), simtest.Must(replica.HasTag(s.ID, "drawing")),
			simtest.Must(replica.State(s.ID)).Crouching)
		if got != want {
			t.Errorf("before tick %d the stacks, power, armed, drawing and crouching are %s, want %s", s.Tick(), got, want)
		}
	}
	expect("0 1 false false false")
	simtest.Check(s.SetSkillLevel(s.ID, "x", 2))
	s.Hold("c")
	for tick, button := range []string{"x", "x", "x", "y"} {
		s.TapOn(tick, button)
	}
	s.Run(1)
	expect("3 31 true true true")
	s.Release("c")
	s.Run(70_000) // more ticks than a view has bits for
	expect("0 1 true false false")
	if effects := simtest.Must(replica.Effects(s.ID, nil)); len(effects) != 1 || effects[0].Ticks != sim.Never {
		t.Errorf("the equipment is shown as %+v", effects)
	}
	simtest.Check(s.Kill(s.ID))
	expect("0 1 false false false")
}

func TestProxyHasItsActorsStacksTagsAndStats(t *testing.T) {
	most := 0
	mirrorMixedMatches(func(authority, replica *sim.World, id sim.ID) {
		if authority.Tick()%5 > 0 {
			return
		}
		describe := func(w *sim.World) (all []any) {
			for _, name := range w.Game().EffectNames() {
				stacks := simtest.Must(w.Stacks(id, name))
				all, most = append(all, name, stacks), max(most, stacks)
			}
			for _, name := range w.Game().TagNames() {
				all = append(all, name, simtest.Must(w.HasTag(id, name)))
			}
			for _, name := range w.Game().StatNames() {
				all = append(all, name, simtest.Must(w.Stat(id, name)))
			}
			return all
		}
		if truth, shown := describe(authority), describe(replica); !slices.Equal(truth, shown) {
			t.Fatalf("seed %d, before tick %d:\n%v is shown as\n%v", authority.Seed(), authority.Tick(), truth, shown)
		}
	})
	if most < 2 {
		t.Error("no effect stacked")
	}
}
