package systems_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/sim"
)

var tickRates = []int{10, 20, 60, 240}

func heroAt(t *testing.T, rate int, characters string) *simtest.Stage {
	config := sim.Config{TickRate: rate, Characters: simtest.Characters(characters)}
	return simtest.NewStage(t, config, sim.Actor{Character: "hero"})
}

// Each case's verdict comes from the distance at which two straight paths pass.
func TestAHitLandsAtEveryTickRateAlike(t *testing.T) {
	const body = 0.4
	verdicts := map[bool]int{}
	for seed := range uint64(120) {
		random := rand.New(rand.NewPCG(seed, 5))
		between := func(low, high float64) float64 { return low + (high-low)*random.Float64() }
		speed, radius, across, meeting := between(10, 60), between(0.05, 0.6), between(-30, 30), between(0.3, 0.7)
		// The target crosses the hit's line, some way ahead of the hit or behind it.
		lead := between(-4, 4)
		gap := math.Abs(lead*across)/math.Hypot(speed, across) - radius - body
		if math.Abs(gap) < 0.01 {
			continue
		}
		verdicts[gap < 0]++
		action := []string{
			"duration: 1s, dash: {speed: %v}, hits: [{offset: [0, 1, 0], radius: %v, damage: 1}]",
			"hits: [{offset: [0, 1, 0], projectile: {speed: %v, lifetime: 1s}, radius: %v, damage: 1}]",
			"hits: [{offset: [0, 1, 0], projectile: {speed: %v, lifetime: 1s, pierce: true}, radius: %v, damage: 1}]",
		}[seed%3]
		characters := fmt.Sprintf("hero: {actions: {x: {button: x, "+action+"}}}\nrunner: {movement: {ground_speed: %v}}",
			speed, radius, math.Abs(across))
		for _, rate := range tickRates {
			s := heroAt(t, rate, characters)
			s.Tap("x")
			if seed%3 > 0 {
				s.Run(1) // a projectile leaves at the end of its tick
			}
			start := vec{float32(-across * meeting), 0, float32(speed*meeting + lead)}
			runner := s.Add(sim.Actor{Character: "runner", Position: start})
			runner.Steer(float32(math.Copysign(1, across)), 0)
			s.Run(rate)
			if (runner.Now().Health == 99) != (gap < 0) || runner.Now().Health < 99 {
				t.Errorf("seed %d at %d Hz: health %v, with a gap of %.3f m", seed, rate, runner.Now().Health, gap)
			}
		}
	}
	if verdicts[true] < 25 || verdicts[false] < 25 {
		t.Errorf("hits and misses are %v", verdicts)
	}
}

func TestAProjectileStopsAtItsRangeAndAtItsFirstTarget(t *testing.T) {
	const gun = `hero: {actions: {x: {button: x, target: none, range: 10,
		hits: [{offset: [0, 1, 0], radius: 0.1, projectile: {speed: 47}, damage: 1}]}}}`
	for _, rate := range tickRates {
		for z, want := range map[float32]float32{10.49: 99, 10.51: 100} {
			s := heroAt(t, rate, gun)
			target := s.Add(sim.Actor{Position: vec{0, 0, z}})
			s.Tap("x")
			s.Run(rate)
			s.Near(fmt.Sprint("at ", rate, " Hz the health at ", z, " m"), target.Now().Health, float64(want), 0)
		}
		// The giant's centre is farther, but its side is nearer.
		s := heroAt(t, rate, gun+"\ngiant: {body: {radius: 1.5, height: 3}}")
		small := s.Add(sim.Actor{Position: vec{0, 0, 3}})
		giant := s.Add(sim.Actor{Character: "giant", Position: vec{0, 0, 3.5}})
		s.Tap("x")
		s.Run(rate)
		if small.Now().Health != 100 || giant.Now().Health != 99 {
			t.Errorf("at %d Hz: %q", rate, s.Log("hit"))
		}
	}
}

func TestAWindowInAnActionsLastTickStillOpens(t *testing.T) {
	for _, rate := range tickRates {
		s := heroAt(t, rate, `hero: {actions: {x: {button: x, duration: 0.3s,
			hits: [{from: 0.25s, to: 0.28s, radius: 2, damage: 1}]}}}`)
		target := s.Add(sim.Actor{Position: vec{0, 0, 1}})
		s.Tap("x")
		s.Run(rate)
		s.Near(fmt.Sprint("the health at ", rate, " Hz"), target.Now().Health, 99, 0)
	}
}

func TestNothingIsSweptAlongATeleport(t *testing.T) {
	teleport := func(w *sim.World) {
		if w.Tick() == 5 {
			simtest.Check(w.Teleport(w.IDs()[1], vec{9, 0, 0}))
		}
	}
	blink := sim.Extension{Name: "blink", Systems: []sim.System{{Name: "blink", After: "movement", Run: teleport}}}
	characters := simtest.Characters("hero: {actions: {x: {button: x, duration: 1s, hits: [{radius: 2, damage: 1}]}}}")
	config := sim.Config{Characters: characters, Extensions: []sim.Extension{blink}}
	s := simtest.NewStage(t, config, sim.Actor{Character: "hero"})
	s.Add(sim.Actor{Position: vec{-9, 0, 0}})
	s.Tap("x")
	s.Run(20)
	s.Expect("hit")
}

func TestAFastSolidNeverPassesThroughAnother(t *testing.T) {
	const cast = `hero: {body: {solid: true}, actions: {dash: {duration: 0.2s, dash: {distance: 12}}}}
post: {body: {solid: true, mass: 10000}}`
	for _, rate := range tickRates {
		for _, z := range []float32{2, 3.3, 7.9} {
			s := heroAt(t, rate, cast)
			post := s.Add(sim.Actor{Character: "post", Position: vec{0, 0, z}})
			s.Tap("dash")
			s.Run(rate)
			s.Near(fmt.Sprint("the gap to a post at ", rate, " Hz"), post.Now().Position[2]-s.Now().Position[2], 0.8, 0.01)

			s = heroAt(t, rate, cast)
			other := s.Add(sim.Actor{Character: "hero", Position: vec{0, 0, z}, Facing: mgl32.Vec2{0, -1}})
			s.Tap("dash")
			other.Tap("dash")
			s.Run(rate)
			s.Near(fmt.Sprint("z, head on at ", rate, " Hz"), s.Now().Position[2], float64(z)/2-0.4, 0.01)
		}
	}
}

func TestARushReachesATargetAtAnyHeight(t *testing.T) {
	const cast = `
hero: {actions: {x: {button: x, when: [ground, air], target: single, range: 20, duration: 2s,
    homing: {speed: 20}, then: y},
  y: {hits: [{offset: [0, 0.9, 0], radius: 1.2, damage: 1}]}}}
bird: {movement: {fly: {speed: 1}}}`
	stairs := "{floor: 0, boxes: ["
	for step := range 10 {
		stairs += fmt.Sprintf("{min: [19, 0, %v], max: [21, %v, 20]},", 2+0.5*float64(step), 0.25*float64(step+1))
	}
	built := simtest.Must(level.Build(simtest.Level(stairs + "]}")))
	for _, rate := range tickRates {
		for _, c := range []struct {
			from   vec
			target sim.Actor
		}{
			{vec{}, sim.Actor{Character: "bird", Position: vec{0, 6, 5}}},
			{vec{}, sim.Actor{Character: "bird", Position: vec{0, 8, 0}}},
			{vec{0, 9, 0}, sim.Actor{Position: vec{0, 0, 5}}},
			{vec{20, 0, 0}, sim.Actor{Position: vec{20, 2.5, 9}}},
		} {
			config := sim.Config{TickRate: rate, Level: built, Characters: simtest.Characters(cast)}
			s := simtest.NewStage(t, config, sim.Actor{Character: "hero", Position: c.from})
			target := s.Add(c.target)
			s.Tap("x")
			s.Run(3 * rate)
			if target.Now().Health != 99 || !s.Now().Grounded {
				t.Errorf("at %d Hz, from %v to %v: %q", rate, c.from, c.target.Position, s.Log())
			}
		}
	}
}

func TestHitsAreBoundedOnlyWhereAllHitAll(t *testing.T) {
	const cast = "hero: {health: 1e6, actions: {x: {button: x, hits: [{radius: 3, damage: 1}]}}}"
	for count, want := range map[int]int{300: 300 * 299, 3000: 3000 * 8} {
		s := heroAt(t, 60, cast)
		s.Tap("x")
		for range count - 1 {
			s.Add(sim.Actor{Character: "hero"}).Tap("x")
		}
		hits := 0
		for _, e := range s.Step() {
			if e.Kind == sim.Hit {
				hits++
			}
		}
		if hits != want {
			t.Errorf("%d on one spot land %d hits, and not %d", count, hits, want)
		}
	}
}

func TestAHitCountsOnceOnTheMoveThatEndsItsAction(t *testing.T) {
	const cast = `hero: {actions: {
  plunge: {button: p, when: air, duration: 2s, launch: {up: -40}, hits: [{radius: 0.2, damage: 1}]},
  rush: {button: r, duration: 1s, dash: {speed: 60}, hits: [{offset: [0, 1, 0], radius: 0.2, damage: 1}]}}}`
	built := simtest.Must(level.Build(simtest.Level("{floor: 0, boxes: [{min: [-5, 0, 5], max: [5, 5, 6]}]}")))
	for _, rate := range tickRates {
		for button, from := range map[string]vec{"p": {0, 3.5, 4.5}, "r": {}} {
			config := sim.Config{TickRate: rate, Level: built, Characters: simtest.Characters(cast)}
			s := simtest.NewStage(t, config, sim.Actor{Character: "hero", Position: from})
			target := s.Add(sim.Actor{Position: vec{0, 0, 4.5}})
			s.Tap(button)
			s.Run(rate)
			if target.Now().Health != 99 || len(s.Log("landed", "blocked")) != 1 {
				t.Errorf("at %d Hz: %q", rate, s.Log())
			}
		}
	}
}

func TestARunnerPushesAnEqualSolidAtHalfItsSpeedButNotThroughAWall(t *testing.T) {
	built := simtest.Must(level.Build(simtest.Level("{floor: 0, boxes: [{min: [-5, 0, 12], max: [5, 5, 13]}]}")))
	for _, rate := range tickRates {
		config := sim.Config{TickRate: rate, Level: built, Characters: simtest.Characters("hero: {body: {solid: true}}")}
		s := simtest.NewStage(t, config, sim.Actor{Character: "hero"})
		other := s.Add(sim.Actor{Character: "hero", Position: vec{0, 0, 0.8}})
		s.Steer(0, 1)
		s.Run(3 * rate)
		s.Near(fmt.Sprint("z at ", rate, " Hz"), other.Now().Position[2], 0.8+3*3, 0.01)
		s.Run(3 * rate)
		if other.Now().Position[2]-s.Now().Position[2] < 0.59 {
			t.Errorf("at %d Hz they are at %v and %v", rate, s.Now().Position, other.Now().Position)
		}
	}
}
