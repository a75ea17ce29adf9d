package systems_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

func TestAnActorAtRestFallsOnTheTickThatItsBridgeGoes(t *testing.T) {
	for name, bridge := range map[string]string{
		"box":      "boxes: [{name: bridge, min: [-9, -1, -9], max: [9, 0, 9]}]",
		"ramp":     "ramps: [{name: bridge, min: [-9, -1, -9], max: [9, 1, 9]}]",
		"platform": "platforms: [{name: bridge, min: [-9, -1, -9], max: [9, 0, 9], turn: 10, wait: true}]",
	} {
		t.Run(name, func(t *testing.T) {
			inLevel(t, bridge, "{}", vec{}, func(t *testing.T, s *simtest.Stage) {
				s.Run(30)
				top, gravity := s.Now().Position[1], simtest.Must(s.Game().Character("hero")).Movement.Gravity
				simtest.Check(s.SetEnabled("bridge", false))
				if s.Now().Grounded {
					t.Error("it still stands")
				}
				s.Run(12)
				s.Near("the fall", s.Now().Position[1]-top, float64(gravity)*0.2*0.2/2, 1e-4)
			})
		})
	}
}

func TestAGateThatShutsStopsOneWhoWasWellClearOfIt(t *testing.T) {
	const gate = "{floor: 0, boxes: [{name: gate, min: [50, 0, -2], max: [51, 3, 2], enabled: false}]}"
	inLevel(t, gate, pacer, vec{}, func(t *testing.T, s *simtest.Stage) {
		s.Steer(1, 0)
		s.Run(5)
		if _, blocked := s.Level().Ray(vec{0, 1, 0}, vec{60, 1, 0}); blocked {
			t.Error("a ray meets the open gate")
		}
		simtest.Check(s.SetEnabled("gate", true))
		s.Run(600)
		s.Near("x", s.Now().Position[0], 50-0.4, 0.01)
		if hit, _ := s.Level().Ray(vec{0, 1, 0}, vec{60, 1, 0}); hit.Piece != 1 || hit.Distance < 49.99 {
			t.Errorf("a ray meets %+v", hit)
		}
		if other := s.Game().NewWorld(1); simtest.Must(other.Piece("gate")).Enabled {
			t.Error("the gate is shut in another world too")
		}
	})
}

func TestAPieceThatAppearsMovesAnActorClearOrCrushesIt(t *testing.T) {
	const gate = "{name: gate, min: [0, 0, -2], max: [2, 3, 2], enabled: false}"
	const sides = "{min: [-9, 0, 2], max: [9, 3, 2.1]}, {min: [-9, 0, -2.1], max: [9, 3, -2]}"
	const ends = "{min: [-0.1, 0, -2], max: [0, 3, 2]}, {min: [2, 0, -2], max: [2.1, 3, 2]}"
	for _, c := range []struct {
		name, walls string
		from, to    vec
		crushed     bool
	}{
		{"beside it", "", vec{-0.3, 0, 0}, vec{-0.4, 0, 0}, false},
		{"in it", "", vec{1.5, 0, 0}, vec{2.4, 0, 0}, false},
		{"by a wall", sides, vec{0.9, 0, 1.6}, vec{-0.4, 0, 1.6}, false},
		{"in a pit", sides + ", " + ends, vec{1, 0, 0}, vec{1, 3, 0}, false},
		{"in a cell", sides + ", " + ends + ", {min: [-9, 3, -9], max: [9, 3.1, 9]}", vec{1, 0, 0}, vec{1, 0, 0}, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			text := fmt.Sprintf("{floor: 0, boxes: [%s, %s]}", gate, c.walls)
			inLevel(t, text, "{}", c.from, func(t *testing.T, s *simtest.Stage) {
				s.Run(10)
				simtest.Check(s.SetEnabled("gate", true))
				if now := s.Now(); now.Position.Sub(c.to).Len() > 0.01 || now.Dead != c.crushed {
					t.Errorf("the actor is at %v, dead: %v; want %v, %v", now.Position, now.Dead, c.to, c.crushed)
				}
			})
		})
	}
}

func TestALooseProductFallsWithItsShelf(t *testing.T) {
	inLevel(t, "{floor: 0, boxes: [{name: shelf, min: [5, 0, 5], max: [9, 2, 9]}]}", "{capacity: 1}", vec{7, 2, 7},
		func(_ *testing.T, s *simtest.Stage) {
			product := simtest.Must(s.SpawnProduct(sim.Product{Position: vec{7, 2.5, 7}}))
			simtest.Check(s.SetProductState(product, components.ProductGrabbed, s.ID))
			s.Run(30)
			simtest.Check(s.Kill(s.ID))
			s.Run(240)
			radius := float64(s.Game().Config().Shop.Radius)
			s.Near("its height on the shelf", simtest.Must(s.Place(product))[1], 2+radius, 0.01)
			simtest.Check(s.SetEnabled("shelf", false))
			s.Run(240)
			s.Near("its height without", simtest.Must(s.Place(product))[1], radius, 0.01)
		})
}

func TestEveryKindOfHitBreaksAPieceOnce(t *testing.T) {
	const crates = `{floor: 0, boxes: [
		{name: crate, min: [-1, 0, 2], max: [1, 2, 2.1], health: 25, reactions: [{event: broken, other: {score: 7}}]},
		{name: behind, min: [-0.5, 0.5, 2.4], max: [0.5, 1.5, 3], health: 25}]}`
	for name, hit := range map[string]string{
		"sphere":     "from: 1f, to: 5f, offset: [0, 1, 1], radius: 1.5",
		"through":    "from: 1f, to: 5f, offset: [0, 1, 2.7], radius: 0.1",
		"box":        "from: 1f, to: 5f, offset: [2.9, 1, 1], shape: box, size: [4, 1, 3]",
		"cone":       "from: 1f, to: 5f, offset: [0, 1, 0], shape: cone, radius: 3, angle: 40",
		"ray":        "from: 1f, offset: [0, 1, 0], shape: ray",
		"projectile": "from: 1f, offset: [0, 1, 0], radius: 0.1, projectile: {speed: 30}",
		"muzzle":     "from: 1f, offset: [0, 1, 2.2], radius: 0.1, projectile: {speed: 30}",
		"blast":      "from: 1f, offset: [0, 1, 0], radius: 0.1, projectile: {speed: 30, blast: 2}",
	} {
		hero := fmt.Sprintf(`{stats: {power: 5, armour: 50, damage_out: 2}, actions: {smash: {button: smash,
			duration: 10f, range: 9, hits: [{%s, damage: 'self.stats.power - other.stats.armour'}]}}}`, hit)
		t.Run(name, func(t *testing.T) {
			inLevel(t, crates, hero, vec{}, func(t *testing.T, s *simtest.Stage) {
				for _, left := range []float32{15, 5, 0} {
					s.Tap("smash")
					s.Run(20)
					if crate := pieceOf(s, "crate"); crate.Health != left || crate.Enabled != (left > 0) {
						t.Errorf("the crate is %+v, want %v health", crate, left)
					}
					if left > 0 {
						s.Near("the health of the crate behind", pieceOf(s, "behind").Health, 25, 0)
					}
				}
				s.Near("the score", float32(s.Now().Score), 7, 0)
				simtest.Check(s.SetEnabled("crate", true))
				s.Near("its health when it is back", pieceOf(s, "crate").Health, 25, 0)
			})
		})
	}
}

func TestAHitThatFallsShortLeavesAPieceAlone(t *testing.T) {
	for _, hit := range []string{
		"offset: [0, 1, 1], radius: 0.95", "offset: [3.1, 1, 1], shape: box, size: [4, 1, 3]",
		"offset: [4, 1, 0], shape: cone, radius: 9, angle: 90",
	} {
		hero := fmt.Sprintf("{actions: {smash: {button: smash, duration: 10f, hits: [{from: 1f, damage: 5, %s}]}}}", hit)
		inLevel(t, "{floor: 0, boxes: [{min: [-1, 0, 2], max: [1, 2, 2.1], health: 25}]}", hero, vec{},
			func(_ *testing.T, s *simtest.Stage) {
				s.Tap("smash")
				s.Run(20)
				s.Expect("smash|piece", "0 start smash", "10 end smash finished")
			})
	}
}

func TestACharactersReactionSwitchesTheLevel(t *testing.T) {
	const gate = "{floor: 0, boxes: [{name: gate, min: [5, 0, -2], max: [6, 3, 2]}]}"
	inLevel(t, gate, "{reactions: [{event: death, disable: gate, for: 1s}]}", vec{}, func(_ *testing.T, s *simtest.Stage) {
		s.Run(3)
		simtest.Check(s.Kill(s.ID))
		expectEnabled(s, "gate", false)
		s.Run(59)
		expectEnabled(s, "gate", false)
		s.Run(1)
		expectEnabled(s, "gate", true)
	})
}

func TestRidersTurnWithTheirPlatform(t *testing.T) {
	const table = "{floor: -9, platforms: [{min: [5, -1, -5], max: [15, 0, 5], turn: 45}]}"
	inLevel(t, table, "{}", vec{10, 0, 3}, func(t *testing.T, s *simtest.Stage) {
		s.Run(1)
		s.Near("its speed in the world", s.Now().Velocity.Add(s.Now().PlatformVelocity).Len(), 3*math.Pi/4, 0.01)
		s.RunTo(120) // a quarter turn, from +Z to +X
		if now := s.Now(); now.Position.Sub(vec{13, 0, 0}).Len() > 0.002 || now.Facing[0] < 0.99999 || !now.Grounded {
			t.Errorf("the rider is %+v", now)
		}
		s.RunTo(180) // a corner now points along +X
		hit, _ := s.Level().Ray(vec{30, -0.5, 0}, vec{10, -0.5, 0})
		s.Near("the corner", hit.Point[0], 10+5*math.Sqrt2, 0.001)
	})
}

func TestATurningArmSweepsActorsAside(t *testing.T) {
	const arm = "{floor: 0, platforms: [{min: [-6, 0, -0.1], max: [6, 2, 0.1], turn: 400}]}"
	inLevel(t, arm, "{}", vec{0, 0, 3}, func(t *testing.T, s *simtest.Stage) {
		s.Run(600)
		if now := s.Now(); now.Position.Len() < 6.3 || now.Dead {
			t.Errorf("the actor is %+v", now)
		}
	})
}

func TestPlatformsWaitStartAndStop(t *testing.T) {
	const lift = `{platforms: [{name: lift, min: [-2, -1, -2], max: [2, 0, 2],
		path: [[0, 2, 0], [0, 5, 0]], speed: 2, %s}]}`
	type step struct {
		call    string
		seconds float64
		height  float64
		moving  bool
	}
	for keys, steps := range map[string][]step{
		"pause: 1s": {{"", 1.5, 1, true}, {"stop", 9, 1, false}, {"start", 0.25, 1.5, true}},
		"pause: 1s, wait: true": {
			{"", 3, 0, false}, {"start", 0.5, 1, true}, {"start", 1, 2, true}, {"", 7.5, 0, true}, {"", 0.5, 1, true},
		},
		"pause: 1s, trip: round": {{"", 3, 0, false}, {"start", 4, 5, true}, {"start", 9, 0, false}, {"start", 0.5, 1, true}},
		"trip: leg": {
			{"start", 5, 2, false}, {"start", 1, 4, true}, {"stop", 1, 4, false}, {"start", 5, 5, false}, {"start", 5, 2, false},
			{"start", 5, 0, false}, {"start", 5, 2, false},
		},
	} {
		t.Run(keys, func(t *testing.T) {
			inLevel(t, fmt.Sprintf(lift, keys), "{}", vec{}, func(t *testing.T, s *simtest.Stage) {
				calls := map[string]func(string) error{"start": s.StartPlatform, "stop": s.StopPlatform}
				for _, step := range steps {
					if call := calls[step.call]; call != nil {
						simtest.Check(call("lift"))
					}
					s.Run(int(step.seconds * 60))
					s.Near("the rider's height", s.Now().Position[1], step.height, 0.001)
					if pieceOf(s, "lift").Moving != step.moving {
						t.Errorf("after %+v, the lift is %+v", step, pieceOf(s, "lift"))
					}
				}
			})
		})
	}
}

func TestAZoneRunsOrHoldsAPlatformForATime(t *testing.T) {
	const bridges = `{floor: 0,
		platforms: [{name: a, min: [9, 0, 9], max: [10, 1, 15], turn: 30, wait: true},
			{name: b, min: [29, 0, 9], max: [30, 1, 15], turn: 30}],
		zones: [{min: [-1, 0, -1], max: [1, 1, 1], reactions: [{event: enter, start: a, stop: b, for: 3s}]}]}`
	inLevel(t, bridges, "{}", vec{}, func(_ *testing.T, s *simtest.Stage) {
		s.Run(300)
		s.Near("the turn of the one started", s.Level().PlatformTurn(1), 90, 1e-4)
		s.Near("the turn of the one stopped", s.Level().PlatformTurn(2), 60, 1e-4)
	})
}

func TestAnActorInAPlaneIsPlacedWithoutLeavingIt(t *testing.T) {
	const thin = `{floor: 0, boxes: [{min: [8, 0, -0.5], max: [12, 9, 0.5]}, {min: [12.5, 0, -0.1], max: [13, 9, 0.1]}],
		ramps: [{min: [30, 0, -0.3], max: [50, 1, 0.3]}]}`
	inLevel(t, thin, "{movement: {plane: xy}}", vec{9, 0, 0}, func(t *testing.T, s *simtest.Stage) {
		expect := func(want vec) {
			t.Helper()
			if got := s.Now().Position; got[2] != 0 || got.Sub(want).Len() > 0.02 {
				t.Errorf("the actor is at %v, want %v", got, want)
			}
		}
		expect(vec{7.6, 0, 0})
		simtest.Check(s.Teleport(s.ID, vec{11.5, 0, 0})) // the gap between the boxes is too narrow
		expect(vec{13.4, 0, 0})
		simtest.Check(s.Respawn(s.ID, vec{10, 8.5, 0}))
		expect(vec{10, 9, 0})
		simtest.Check(s.Teleport(s.ID, vec{49.9, 0, 0}))
		expect(vec{50.4, 0, 0})
	})
}
