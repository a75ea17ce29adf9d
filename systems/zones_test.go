package systems_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/sim"
)

// inLevel plays a test with all shortcuts, and with none. The hero is the default character with changes.
func inLevel(t *testing.T, text, changes string, feet vec, play func(*testing.T, *simtest.Stage)) {
	t.Helper()
	for name, shortcuts := range map[string]sim.Shortcuts{"usual": {}, "none": {NoSleep: true, NoFreeBounds: true}} {
		t.Run(name, func(t *testing.T) {
			config := sim.Config{
				Level: simtest.Must(level.Build(simtest.Level(text))), Characters: simtest.Characters("hero: " + changes),
				Shortcuts: shortcuts,
			}
			play(t, simtest.NewStage(t, config, sim.Actor{Character: "hero", Position: feet}))
		})
	}
}

func pieceOf(s *simtest.Stage, name string) sim.Piece { return simtest.Must(s.Piece(name)) }

func expectEnabled(s *simtest.Stage, name string, want bool) {
	s.T.Helper()
	if got := pieceOf(s, name).Enabled; got != want {
		s.T.Errorf("before tick %d, %s is enabled: %v, want %v", s.Tick(), name, got, want)
	}
}

// pacer goes a tenth of a metre in a tick, from its first.
const pacer = "{movement: {ground_speed: 6, ground_acceleration: 10000}}"

const plateAndGate = `
floor: 0
boxes: [{name: gate, min: [5, 0, -2], max: [6, 3, 2]}]
zones:
  - name: plate
    min: [0.95, 0, -1]
    max: [1.95, 1, 1]
    reactions: [{event: vacated, enable: gate}, {event: occupied, disable: gate}]
`

func TestAPlateHoldsAGateOpenFromTheFirstInToTheLastOut(t *testing.T) {
	inLevel(t, plateAndGate, pacer, vec{}, func(t *testing.T, s *simtest.Stage) {
		s.Steer(1, 0)
		s.RunTo(15)
		friend := s.Add(sim.Actor{Position: vec{1.5, 0, 0.5}})
		s.RunTo(30)
		s.Expect("zone|piece", "9 zone_enter plate", "9 piece_disabled gate", "19 zone_leave plate")
		if in := simtest.Must(s.InZone("plate", nil)); !slices.Equal(in, []sim.ID{friend.ID}) {
			t.Errorf("the plate holds %v", in)
		}
		simtest.Check(s.Kill(friend.ID))
		s.Run(60)
		friend.Expect("zone|piece", "15 zone_enter plate", "30 zone_leave plate", "30 piece_enabled gate")
		s.Near("x at the gate", s.Now().Position[0], 5-0.4, 0.01)
	})
}

func TestRemovalVacatesAZoneAtOnce(t *testing.T) {
	inLevel(t, plateAndGate, "{}", vec{1.5, 0, 0}, func(t *testing.T, s *simtest.Stage) {
		friend := s.Add(sim.Actor{Position: vec{1.5, 0, 0.5}})
		s.Run(1)
		simtest.Check(s.Remove(friend.ID))
		expectEnabled(s, "gate", false)
		simtest.Check(s.Remove(s.ID))
		expectEnabled(s, "gate", true)
		if count := pieceOf(s, "plate").Count; count != 0 {
			t.Errorf("the plate holds %d", count)
		}
	})
}

func TestAZoneHoldsOneWhoCrossesItWithinATick(t *testing.T) {
	inLevel(t, plateAndGate, "{}", vec{}, func(_ *testing.T, s *simtest.Stage) {
		s.Run(5)
		simtest.Check(s.Launch(s.ID, vec{180, 0, 0})) // 3 m in the tick
		s.Run(1)
		simtest.Check(s.Teleport(s.ID, vec{})) // back over the plate, which is no crossing
		s.Run(1)
		s.Expect("zone|piece", "5 zone_enter plate", "5 piece_disabled gate", "5 zone_leave plate", "5 piece_enabled gate")
	})
}

func TestSteppingFromOnePlateToTheNextLeavesTheGateOpen(t *testing.T) {
	const plates = `
floor: 0
boxes: [{name: gate, min: [5, 0, -2], max: [6, 3, 2]}]
zones:
  - {min: [1.06, 0, -1], max: [9, 1, 1],
     reactions: &r [{event: occupied, disable: gate}, {event: vacated, enable: gate}]}
  - {min: [-1, 0, -1], max: [1.04, 1, 1], reactions: *r}
`
	inLevel(t, plates, pacer, vec{}, func(_ *testing.T, s *simtest.Stage) {
		s.Steer(1, 0)
		for range 20 {
			s.Run(1)
			expectEnabled(s, "gate", false)
		}
		s.Expect("zone", "0 zone_enter zones.1", "10 zone_leave zones.1", "10 zone_enter zones.0")
	})
}

func TestLavaBurnsEachActorByItsOwnTimeInside(t *testing.T) {
	const lava = `{floor: 0, zones: [{name: lava, min: [-5, 0, -5], max: [5, 1, 5],
		reactions: [{event: inside, every: 0.5s, other: {damage: 30}}]}]}`
	inLevel(t, lava, "{}", vec{}, func(_ *testing.T, s *simtest.Stage) {
		s.RunTo(7)
		late := s.Add(sim.Actor{Position: vec{3, 0, 0}})
		s.RunTo(200)
		s.Expect("damage|death|zone",
			"0 zone_enter lava", "30 damage", "60 damage", "90 damage", "120 damage", "120 death", "120 zone_leave lava")
		late.Expect("damage", "37 damage", "67 damage", "97 damage", "127 damage")
	})
}

func TestAPickupGoesToOneActorAndComesBack(t *testing.T) {
	const medkit = `{floor: 0, zones: [{name: medkit, min: [-1, 0, -1], max: [1, 1, 1], reactions: [
		{event: enter, if: 'other.health < 100', disable: medkit, for: 2s},
		{event: enter, if: 'other.health < 100', other: {heal: 25}}]}]}`
	inLevel(t, medkit, "{}", vec{}, func(t *testing.T, s *simtest.Stage) {
		a, b := s.Add(sim.Actor{Position: vec{0.5, 0, 0}, Health: 10}), s.Add(sim.Actor{Position: vec{0, 0, 0.5}, Health: 10})
		for round := 1.0; round <= 3; round++ {
			s.Run(1)
			s.Near("their health", a.Now().Health+b.Now().Health, 20+25*round, 0)
			if kit := pieceOf(s, "medkit"); kit.Enabled || kit.Count != 0 || kit.TicksLeft != 120 {
				t.Errorf("the medkit is %+v", kit)
			}
			s.Run(119)
		}
	})
}

func TestZonesLaunchTeleportSlowAndScore(t *testing.T) {
	const course = `{floor: 0, zones: [
		{min: [-1, 0, -1], max: [1, 1, 1], reactions: [{event: enter, other: {teleport: [20, 0, 0]}}]},
		{min: [19, 0, -1], max: [21, 1, 1], reactions: [{event: enter, other: {velocity: [0, 9, 4], score: 3,
			effects: [{name: dizzy, duration: 5s, tags: [dizzy]}]}}]}]}`
	inLevel(t, course, "{}", vec{}, func(t *testing.T, s *simtest.Stage) {
		s.Run(1)
		now := s.Now()
		if now.Position != (vec{20, 0, 0}) || now.Velocity != (vec{0, 9, 4}) || now.Grounded || now.Score != 3 ||
			!simtest.Must(s.HasTag(s.ID, "dizzy")) {
			t.Errorf("after both zones, the actor is %+v", now)
		}
	})
}

func TestAZoneHasOneCooldownAndItsFormulasReadTheLevel(t *testing.T) {
	const plates = `{floor: 0, boxes: [{name: gate, min: [5, 0, -2], max: [6, 3, 2]}], zones: [
		{name: a, min: [-1, 0, -1], max: [1, 1, 1], reactions: [
			{event: inside, cooldown: 1s, if: '!piece("gate").enabled', other: {damage: 'zone("a").count'}}]},
		{name: b, min: [-1, 0, 9], max: [1, 1, 11], reactions: [{event: enter, if: 'zone("a").count > 1', disable: gate}]}]}`
	inLevel(t, plates, "{}", vec{}, func(_ *testing.T, s *simtest.Stage) {
		friend := s.Add(sim.Actor{Position: vec{0.5, 0, 0}})
		s.Run(10)
		s.Add(sim.Actor{Position: vec{0, 0, 10}})
		s.Run(150) // the gate opens on tick 10, so the zone hurts on 11, 71 and 131
		s.Near("their health", s.Now().Health+friend.Now().Health, 200-3*2, 0)
	})
}

func TestZonesHoldExactlyTheLivingFeetInThem(t *testing.T) {
	for seed := range uint64(6) {
		random, d := rand.New(rand.NewPCG(seed, 16)), level.Definition{Floor: new(float32)}
		spread := func(side float32) vec {
			return vec{side * random.Float32(), 2 * random.Float32(), side * random.Float32()}
		}
		for i := range []int{2, 30, 300}[seed%3] {
			low := spread(60).Sub(vec{0, 1.5, 0})
			zone := level.Zone{Volume: level.Volume{Min: low, Max: low.Add(spread(7))}}
			zone.Name = fmt.Sprint("z", i*2/3) // some have two volumes
			d.Zones = append(d.Zones, zone)
		}
		s := simtest.Scenery(t, d, []int{60, 10}[seed%2], "{}", vec{})
		for range 60 {
			s.Add(sim.Actor{Position: spread(60)})
		}
		for range 200 {
			simtest.Mash(s.World)
			name, id := d.Zones[random.IntN(len(d.Zones))].Name, s.IDs()[random.IntN(len(s.IDs()))]
			simtest.Check(s.SetEnabled(name, random.IntN(3) > 0))
			simtest.Check([]func(sim.ID, vec) error{s.Respawn, s.Push, s.Teleport}[random.IntN(3)](id, spread(60)))
			simtest.Check(s.Damage(s.IDs()[random.IntN(len(s.IDs()))], 60))
			s.Run(1)
			checkZones(s, d.Zones)
		}
	}
}

// checkZones compares the zones with the actors' feet, and with the events so far.
func checkZones(s *simtest.Stage, zones []level.Zone) {
	const slack = 0.002 // m, above and below
	want, net := map[string][]sim.ID{}, map[string]int{}
	for i, id := range s.IDs() {
		at := s.Positions()[i].Vec3
		for _, z := range zones {
			holds := at[0] >= z.Min[0] && at[0] <= z.Max[0] && at[2] >= z.Min[2] && at[2] <= z.Max[2] &&
				at[1] >= z.Min[1]-slack && at[1] <= z.Max[1]+slack
			if holds && pieceOf(s, z.Name).Enabled && !simtest.Must(s.State(id)).Dead && !slices.Contains(want[z.Name], id) {
				want[z.Name] = append(want[z.Name], id)
			}
		}
	}
	change := map[components.EventKind]int{sim.ZoneEntered: 1, sim.ZoneLeft: -1}
	for _, e := range s.Events {
		net[s.Game().PieceName(e.Piece())] += change[e.Kind]
	}
	for _, name := range s.Level().Pieces() {
		got, count := simtest.Must(s.InZone(name, nil)), pieceOf(s, name).Count
		if !slices.Equal(got, want[name]) || count != len(got) || net[name] != count {
			s.T.Fatalf("before tick %d, %s holds %v, counts %d and by its events %d: want %v",
				s.Tick(), name, got, count, net[name], want[name])
		}
	}
}

func TestWhoeverKnocksAnActorIntoAZoneThatKillsIsTheKiller(t *testing.T) {
	const pit = "{floor: 0, zones: [{min: [-1, 0, 2], max: [1, 1, 9], reactions: [{event: enter, other: {damage: 999}}]}]}"
	const shover = `{actions: {shove: {button: shove, hits: [{radius: 2, damage: 1, stun: 0.5s, knockback: [0, 0, 9]}]}}}`
	inLevel(t, pit, shover, vec{}, func(t *testing.T, s *simtest.Stage) {
		victim := s.Add(sim.Actor{Position: vec{0, 0, 1}})
		s.Tap("shove")
		s.Run(30)
		died := slices.IndexFunc(s.Events, func(e sim.Event) bool { return e.Kind == sim.Died })
		if died < 0 || s.Events[died].Actor != victim.ID || s.Events[died].Target != s.ID {
			t.Errorf("the events are %+v", s.Events)
		}
	})
}
