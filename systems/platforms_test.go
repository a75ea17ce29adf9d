package systems_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/sim"
)

// deck is a platform 60 m square, with its top at 0, that goes one way for longer than any test.
func deck(velocity vec) level.Definition {
	far := exact.Scale(velocity, 30)
	return simtest.Level(fmt.Sprintf(`{kill_height: -2000,
		platforms: [{min: [-30, -1, -30], max: [30, 0, 30], path: [[%v, %v, %v]], speed: %v}]}`,
		far[0], far[1], far[2], exact.Len(velocity)))
}

func TestASceneOnASteadyPlatformIsTheSameSceneAtRest(t *testing.T) {
	still, hits := simtest.Level("{boxes: [{min: [-30, -1, -30], max: [30, 0, 30]}]}"), 0
	for seed := range uint64(24) {
		random := rand.New(rand.NewPCG(seed, 13))
		velocity := vec{16*random.Float32() - 8, 8*random.Float32() - 4, 16*random.Float32() - 8}
		rate := []int{60, 20, 144}[seed%3]
		var stages [2]*simtest.Stage
		for i, d := range []level.Definition{still, deck(velocity)} {
			config := sim.Config{TickRate: rate, Level: simtest.Must(level.Build(d)), Characters: simtest.Characters("hero: {}")}
			s := simtest.NewStage(t, config, sim.Actor{Character: []string{"default", "brawler", "mage", "charger"}[seed%4]})
			s.Add(sim.Actor{Character: "brawler", Position: vec{0.3, 0, 1.37}})
			s.Add(sim.Actor{Character: "mage", Position: vec{-2.11, 0, 0.53}})
			stages[i] = s
		}
		rest, ride := stages[0], stages[1]
		for tick := 1; tick <= 2*rate && !t.Failed(); tick++ {
			for _, s := range stages {
				simtest.Mash(s.World)
				s.Run(1)
			}
			for _, id := range rest.IDs() {
				a, b := simtest.Must(rest.State(id)), simtest.Must(ride.State(id))
				off := exact.AddScaled(b.Position, velocity, -float32(tick)/float32(rate)).Sub(a.Position)
				if exact.Len(off) > 0.01 || exact.Len(a.Velocity.Sub(b.Velocity)) > 0.02 ||
					a.Health != b.Health || a.Action != b.Action {
					t.Errorf("seed %d, tick %d: at rest %+v\nat %v, %v off: %+v", seed, tick, a, velocity, off, b)
				}
			}
		}
		for _, e := range rest.Events {
			if e.Kind == sim.Hit {
				hits++
			}
		}
	}
	if hits < 20 {
		t.Errorf("only %d hits landed", hits)
	}
}

func TestEveryWayOffAPlatformKeepsItsVelocity(t *testing.T) {
	const ferry = "{floor: -30, platforms: [{min: [-1, -1, -1], max: [1, 0, 1], path: [[400, 300, 0]], speed: 5}]}"
	for way, leave := range map[string]func(*simtest.Stage){
		"walk":   func(s *simtest.Stage) { s.Steer(0, 1) },
		"jump":   func(s *simtest.Stage) { s.Steer(0, 1); s.Tap("jump") },
		"dash":   func(s *simtest.Stage) { s.Tap("dash") },
		"launch": func(s *simtest.Stage) { simtest.Check(s.Launch(s.ID, vec{0, 3, 8})) },
	} {
		s := simtest.Scenery(t, simtest.Level(ferry), 60, "{}", vec{})
		s.Run(30)
		leave(s)
		s.Run(60)
		s.Near(way+": x", s.Now().Position[0], 4*1.5, 0.01)
		if s.Now().Grounded || exact.Len(s.Now().PlatformVelocity.Sub(vec{4, 0, 0})) > 0.001 {
			t.Errorf("%s: %+v", way, s.Now())
		}
		s.Run(300)
		if !s.Now().Grounded || s.Now().PlatformVelocity != (vec{}) {
			t.Errorf("%s, after landing: %+v", way, s.Now())
		}
	}
}

func TestAWallStopsWhatAPlatformGave(t *testing.T) {
	s := simtest.Scenery(t, simtest.Level(`{floor: -30, boxes: [{min: [3, 0.5, -9], max: [4, 9, 9]}],
platforms: [{min: [-1, -1, -1], max: [1, 0, 1], path: [[400, 0, 0]], speed: 12}]}`), 60, "{}", vec{})
	s.TapOn(2, "jump")
	s.Run(25)
	s.Near("x", s.Now().Position[0], 3-0.4, 0.001)
	s.Near("the carry", s.Now().PlatformVelocity[0], 0, 0.001)
}

func TestAPlatformMovesABodyAsideOrKillsIt(t *testing.T) {
	for name, c := range map[string]struct {
		level string
		dies  bool
	}{
		"from above": {
			"platforms: [{min: [-2, 3, -2], max: [2, 4, 2], path: [[0, -3, 0]], speed: %d, pause: 0.5s}]", true,
		},
		"under a roof": {
			`boxes: [{min: [-3, 4, -3], max: [3, 5, 3]}],
			platforms: [{min: [-2, -1, -2], max: [2, 0.1, 2], path: [[0, 3.5, 0]], speed: %d}]`,
			true,
		},
		"against a wall": {
			`boxes: [{min: [2, 0, -3], max: [3, 5, 3]}],
			platforms: [{min: [-3, 0, -2], max: [-2, 3, 2], path: [[3.9, 0, 0]], speed: %d}]`,
			true,
		},
		"with room": {
			"platforms: [{min: [-3, 0, -2], max: [-2.8, 3, 2], path: [[6, 0, 0]], speed: %d, pause: 1s}]", false,
		},
		"at its knees": {
			`boxes: [{min: [2, 0, -3], max: [3, 5, 3]}],
			platforms: [{min: [-4, 0, -2], max: [-1, 0.38, 2], path: [[2.99, 0, 0]], speed: %d}]`,
			false,
		},
		"over a kerb": {
			`boxes: [{min: [1, 0, -3], max: [9, 0.25, 3]}],
			platforms: [{min: [-3, 0, -2], max: [-2, 3, 2], path: [[5.2, 0, 0]], speed: %d, pause: 1s}]`,
			false,
		},
		"down to its head": {
			"platforms: [{min: [-2, 3, -2], max: [2, 4, 2], path: [[0, -1.2, 0]], speed: %d, pause: 0.5s}]", false,
		},
	} {
		for _, rate := range []int{10, 60, 240} {
			for _, speed := range []int{2, 30} {
				s := simtest.Scenery(t, simtest.Level("{floor: 0, "+fmt.Sprintf(c.level, speed)+"}"), rate, "{}", vec{})
				for range 5 * rate {
					s.Run(1)
					if s.Now().Position[1] < -0.001 || s.Now().Position[1] > 2.21 {
						t.Fatalf("%s at %d Hz and %d m/s: at %v", name, rate, speed, s.Now().Position)
					}
				}
				pushed := slices.Contains([]string{"with room", "over a kerb"}, name)
				if s.Now().Dead != c.dies || pushed && s.Now().Position[0] < 3.59 {
					t.Errorf("%s at %d Hz and %d m/s: %+v", name, rate, speed, s.Now())
				}
			}
		}
	}
}

func TestADroppedProductRidesWithItsFerry(t *testing.T) {
	var ends [2]vec
	for i, d := range []level.Definition{simtest.Level("{floor: 0}"), deck(vec{6, 4, 0})} {
		s := simtest.NewStage(t, sim.Config{Level: simtest.Must(level.Build(d))}, sim.Actor{Character: "cart"})
		product := simtest.Must(s.SpawnProduct(sim.Product{Position: vec{0, 0.3, 1.5}, Price: 1}))
		s.Tap("grab")
		s.RunTo(60)
		simtest.Check(s.Damage(s.ID, 1e6))
		s.RunTo(300)
		ends[i] = simtest.Must(s.Product(product)).Position.Sub(s.Now().Position)
	}
	if exact.Len(ends[0]) < 0.2 || exact.Len(ends[0].Sub(ends[1])) > 0.01 {
		t.Errorf("from its cart, it lies at %v on the ground and at %v on a ferry", ends[0], ends[1])
	}
}

func TestAJumpFromWaterClearsTheSurfaceAsOneFromTheGroundDoes(t *testing.T) {
	pool := simtest.Level("{floor: -4, water: [{min: [-9, -4, -9], max: [9, 0, 9]}]}")
	s := simtest.Scenery(t, pool, 60, "{}", vec{0, -1.26, 0})
	s.TapOn(30, "jump")
	highest := float32(-9)
	for range 90 {
		s.Run(1)
		highest = max(highest, s.Now().Position[1])
	}
	s.Near("the peak", highest, 9*9/(2*25.0), 0.01)
}

func TestALiftThrowsWhoeverLeavesItButLiftsNoGlider(t *testing.T) {
	for _, speed := range []float32{4, -10} {
		lift := simtest.Level(fmt.Sprintf(`{kill_height: -900,
			platforms: [{min: [-1, -1, -1], max: [1, 0, 1], path: [[0, %v, 0]], speed: %v}]}`,
			50*speed, max(speed, -speed)))
		s := simtest.Scenery(t, lift, 60, "{}", vec{})
		s.Steer(1, 0)
		s.TapOn(5, "jump")
		s.RunTo(35)
		s.Near("the height", s.Now().Position[1], float64(speed)*35/60+9*0.5-25*0.5*0.5/2, 0.001)
		s.Hold("glide")
		s.RunTo(200)
		s.Near("the sink", s.Now().Velocity[1]+s.Now().PlatformVelocity[1], -3, 0)
	}
}

func TestAProductAndARespawnKeepTheirPlacesOnAPlatform(t *testing.T) {
	for _, rate := range tickRates {
		for _, velocity := range []vec{{8, 0, 0}, {0, 5, 0}, {0, -5, 1}} {
			s := simtest.Scenery(t, deck(velocity), rate, "{respawn: 1s}", vec{})
			product := simtest.Must(s.SpawnProduct(sim.Product{Position: vec{3, 1, 0}}))
			simtest.Check(s.Kill(s.ID))
			s.Run(5 * rate)
			got, deck := simtest.Must(s.Product(product)), exact.Scale(velocity, 5)
			if exact.Len(got.Position.Sub(deck).Sub(vec{3, 0.15, 0})) > 0.01 || exact.Len(s.Now().Position.Sub(deck)) > 0.01 ||
				s.Now().Dead {
				t.Errorf("at %d Hz and %v: %+v, %+v", rate, velocity, got, s.Now())
			}
		}
	}
}
