package replication_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/replication"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/internal/visible"
	"github.com/riposte-sim/riposte/sim"
)

// mirror shows every entity of a world in a replica, and removes those that are gone.
func mirror(authority, replica *sim.World) {
	var gone []sim.ID
	for id := range replica.Places() {
		if !authority.Has(id) {
			gone = append(gone, id)
		}
	}
	for _, id := range gone {
		simtest.Check(replica.Remove(id))
	}
	simtest.Check(replica.Seek(authority.Tick()))
	view := make(sim.View, authority.Game().ViewSize())
	for id := range authority.Places() {
		simtest.Check(authority.View(id, view))
		simtest.Check(replica.Show(id, view))
		simtest.Check(replica.Slide(id, replication.View(view).Position()))
	}
}

// mirrorMixedMatches plays some mixed matches, and compares each actor with its proxy after every tick.
func mirrorMixedMatches(compare func(authority, replica *sim.World, id sim.ID)) {
	game := simtest.Must(sim.Compile(simtest.MixedConfig("")))
	for seed := range uint64(4) {
		authority, replica := game.NewWorld(seed), game.NewReplica()
		for range 900 {
			simtest.Mix(authority)
			authority.Step()
			mirror(authority, replica)
			for _, id := range authority.IDs() {
				compare(authority, replica, id)
			}
		}
	}
}

// alike reports whether a field of a proxy's is the authority's, within the rounding of a view.
func alike(field *visible.Field, truth, shown *sim.State) bool {
	switch field.Kind {
	case visible.Place:
		rounding := map[string]float32{"position": 0.002, "velocity": 0.04}[field.Name]
		gap := visible.Read[mgl32.Vec3](field, truth).Sub(visible.Read[mgl32.Vec3](field, shown))
		return max(mgl32.Abs(gap[0]), mgl32.Abs(gap[1]), mgl32.Abs(gap[2])) <= rounding
	case visible.Heading:
		// Half of one of 64 steps along a side of the diamond, which is √2 long and 1/√2 from the middle.
		const rounding = 1.0/64 + 1e-6
		return visible.Read[mgl32.Vec2](field, truth).Sub(visible.Read[mgl32.Vec2](field, shown)).Len() <= rounding
	}
	_, _, differs := field.Differs(truth, shown)
	return !differs
}

func TestProxysTimesPauseInHitstop(t *testing.T) {
	s := simtest.Hero(t, "{actions: {x: {button: x, duration: 20t, hits: [{radius: 3, stun: 8t, hitstop: 6t}]}}}")
	rival, replica := s.Add(sim.Actor{}), s.Game().NewReplica()
	s.Tap("x")
	s.Run(1)
	mirror(s.World, replica)
	ticks, stun := simtest.Must(replica.State(s.ID)).ActionTicks, simtest.Must(replica.State(rival.ID)).Stun
	if ticks != 1 || stun != 8 {
		t.Errorf("the action has run %d ticks and the stun has %d left, want 1 and 8", ticks, stun)
	}
}

func TestProxyHasTheComboStepBetweenAnActionAndItsFollowUp(t *testing.T) {
	s := simtest.Scenery(t, simtest.Level("floor: 0\nboxes: [{min: [-9, 0, 0.5], max: [9, 9, 1]}]"), 60,
		"{actions: {x: {button: x, duration: 9t, dash: {speed: 20}, then: y}, y: {duration: 9t}}}", mgl32.Vec3{})
	replica := s.Game().NewReplica()
	s.Tap("x")
	s.Run(1) // in which the wall ends the dash
	mirror(s.World, replica)
	if shown := simtest.Must(replica.State(s.ID)); shown.ComboStep != s.Now().ComboStep {
		t.Errorf("%+v is shown as\n%+v", s.Now(), shown)
	}
}

func TestProxyHasEveryReplicatedFieldOfItsActor(t *testing.T) {
	var first *sim.State
	varied := map[string]bool{}
	mirrorMixedMatches(func(authority, replica *sim.World, id sim.ID) {
		truth, shown := simtest.Must(authority.State(id)), simtest.Must(replica.State(id))
		if first == nil {
			first = &truth
		}
		for i := range visible.Fields {
			field := &visible.Fields[i]
			if field.Replicated && !alike(field, &truth, &shown) {
				t.Fatalf("seed %d, before tick %d, %s of %v differs:\n%+v is shown as\n%+v",
					authority.Seed(), authority.Tick(), field.Name, id, truth, shown)
			}
			varied[field.Name] = varied[field.Name] || !alike(field, first, &truth)
		}
	})
	for _, field := range visible.Fields {
		if field.Replicated && !varied[field.Name] {
			t.Errorf("%s never varied, so nothing shows that it is replicated: make it happen in internal/simtest/mixed.go",
				field.Name)
		}
	}
}

// effectsOf describes what others are told of an actor's effects: not who gave them, nor what a shield has left.
func effectsOf(w *sim.World, id sim.ID) (effects []string) {
	for _, effect := range simtest.Must(w.Effects(id, nil)) {
		effects = append(effects, fmt.Sprint(effect.Name, " ", effect.Ticks))
	}
	return effects
}

func TestProxyHasItsActorsEffectsForAsLong(t *testing.T) {
	counts := map[int]bool{}
	mirrorMixedMatches(func(authority, replica *sim.World, id sim.ID) {
		truth, shown := effectsOf(authority, id), effectsOf(replica, id)
		if !slices.Equal(truth, shown) {
			t.Fatalf("seed %d, before tick %d, %q is shown as %q", authority.Seed(), authority.Tick(), truth, shown)
		}
		counts[len(truth)] = true
	})
	if !counts[0] || !counts[1] || !counts[2] {
		t.Errorf("want actors with no effect, with one and with two, but the counts were %v", counts)
	}
}

func TestViewWithAnotherCharactersActionIsRefused(t *testing.T) {
	s := simtest.NewStage(t, sim.Config{}, sim.Actor{Character: "mage", Health: 1})
	brawler := s.Add(sim.Actor{Character: "brawler", Health: 1})
	viewOf := func(id sim.ID) sim.View {
		view := make(sim.View, s.Game().ViewSize())
		simtest.Check(s.View(id, view))
		return view
	}
	asMage, asBrawler := viewOf(s.ID), viewOf(brawler.ID)
	s.Tap("q")
	s.Run(1)
	casting, replica := viewOf(s.ID), s.Game().NewReplica()
	simtest.Check(replica.Show(s.ID, casting))
	for word := range casting {
		if asMage[word] != asBrawler[word] { // only in the character
			casting[word] = asBrawler[word]
		}
	}
	if err := replica.Show(brawler.ID, casting); err == nil || replica.Has(brawler.ID) {
		t.Errorf("a brawler is shown casting a mage's skill, with the error %v", err)
	}
}

func TestProxyIsFoundWhereItHasSlidTo(t *testing.T) {
	s := simtest.NewStage(t, sim.Config{}, sim.Actor{})
	enemy, replica := s.Add(sim.Actor{Position: mgl32.Vec3{50, 0, 0}}), s.Game().NewReplica()
	mirror(s.World, replica)
	far := simtest.Must(replica.NearestEnemy(s.ID, 5))
	simtest.Check(replica.Slide(enemy.ID, mgl32.Vec3{1, 0, 0}))
	if near := simtest.Must(replica.NearestEnemy(s.ID, 5)); far.ID != 0 || near.ID != enemy.ID {
		t.Errorf("within 5 m there was %+v, and then %+v", far, near)
	}
}
