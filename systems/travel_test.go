package systems_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

func TestADashAndABlinkGoWhereTheirHeadingSays(t *testing.T) {
	const diagonal = 4 * math.Sqrt2 / 2
	east, north := mgl32.Vec2{1, 0}, mgl32.Vec2{0, 1}
	for _, c := range []struct {
		movement, keys string
		input          sim.Input
		want           vec
	}{
		{"", "", sim.Input{}, vec{0, 0, 4}},
		{"", "along: stick", sim.Input{Move: east, Aim: north}, vec{4, 0, 0}},
		{"", "along: aim", sim.Input{Move: north, Aim: east}, vec{4, 0, 0}},
		{"", "along: point", sim.Input{Aim: east.Mul(3)}, vec{3, 0, 0}},
		{"", "along: point", sim.Input{Aim: east.Mul(9)}, vec{4, 0, 0}},
		{"", "eight_way: true", sim.Input{Move: mgl32.Vec2{0.8, 0.5}}, vec{diagonal, 0, diagonal}},
		{"", "eight_way: true", sim.Input{Move: mgl32.Vec2{0.9, 0.3}}, vec{4, 0, 0}},
		{"", "vertical: true, along: aim", sim.Input{Aim: east, Pitch: 45}, vec{diagonal, diagonal, 0}},
		{", plane: xy", "vertical: true", sim.Input{Move: mgl32.Vec2{-0.6, 0.8}}, vec{-2.4, 3.2, 0}},
		{", plane: xy", "", sim.Input{Move: mgl32.Vec2{-0.6, 0.8}}, vec{-4, 0, 0}},
	} {
		for _, travel := range []string{"dash", "blink"} {
			t.Run(travel+" "+c.keys, func(t *testing.T) {
				for _, rate := range twoRates {
					s := heroAt(t, rate, "hero: {movement: {gravity: 0"+c.movement+"}, actions: {x: {button: x, "+
						"duration: 0.5s, steer: {speed: 0}, "+travel+": {distance: 4, "+c.keys+"}}}}")
					give(s, c.input)
					s.Tap("x")
					s.Run(rate / 2)
					expectAt(s, c.want, 0.01)
				}
			})
		}
	}
}

func TestADashKeepsAtMostItsExitSpeed(t *testing.T) {
	for keys, want := range map[string]float64{"": 5, ", exit_speed: 9": 9, ", exit_speed: 99": 20, ", exit_speed: 0": 0} {
		s := byWall(t, 60, "{movement: {air_acceleration: 0}, actions: {x: {button: x, duration: 9t, dash: {speed: 20"+
			keys+"}}}}", vec{-9, 100, 0})
		s.Tap("x")
		s.Run(12)
		s.Near("speed with"+keys, s.Now().Velocity[2], want, 1e-4)
	}
}

func TestABlinkPassesBodiesAndStopsAtAWallUnlessThereIsRoomBeyond(t *testing.T) {
	for keys, want := range map[string]float32{
		"distance: 7": 0.6, "distance: 7, through_walls: true": 4, "distance: 4.3, through_walls: true": 0.6,
	} {
		s := byWall(t, 60, "{body: {solid: true}, actions: {x: {button: x, blink: {along: aim, "+keys+"}}}}", vec{-3, 0, 0})
		s.Add(sim.Actor{Character: "hero", Position: vec{-1.5, 0, 0}})
		give(s, sim.Input{Aim: mgl32.Vec2{1, 0}})
		use(s, "x")
		expectAt(s, vec{want, 0, 0}, 0.02)
	}
}

func TestABlinkKeepsTheVelocity(t *testing.T) {
	s := byWall(t, 60, "{actions: {x: {button: x, blink: {distance: 3}}}}", vec{-9, 100, 0})
	s.TapOn(59, "x")
	s.Run(1)
	expectAt(s, vec{-9, 100 - 25./2, 3}, 0.01)
	s.Near("the fall", s.Now().Velocity[1], -25, 1e-3)
}

func TestAPathGoesStraightBetweenItsKeyframesWhateverTheStickDoes(t *testing.T) {
	atRates(t, []int{20, 60, 240}, func(t *testing.T, rate int) {
		s := heroAt(t, rate, `hero: {actions: {x: {button: x, duration: 1s,
  path: [{at: 0.5s, offset: [2, 1, 0]}, {at: 100%, offset: [2, 3, 4]}]}}}`)
		s.Tap("x")
		for _, want := range []vec{{1, 0.5, 0}, {2, 1, 0}, {2, 2, 2}, {2, 3, 4}} {
			s.Run(rate / 4)
			expectAt(s, want, 0.01)
			s.Steer(-1, 0)
		}
	})
}

func TestWhatAWallTakesFromAPathIsNotMadeUp(t *testing.T) {
	s := byWall(t, 60, `{actions: {x: {button: x, duration: 1s,
		path: [{at: 50%, offset: [2, 0, 0]}, {at: 100%, offset: [0, 0, 0]}]}}}`, vec{})
	s.Tap("x")
	s.Run(60)
	expectAt(s, vec{0.6 - 2, 0, 0}, 0.02)
}

func shooter(hit string) string {
	return "{actions: {x: {button: x, range: 20, hits: [{offset: [0, 1, 0], damage: 10, " + hit + "}]}}}"
}

func TestAShotLeavesAtThePitchPlusItsLoft(t *testing.T) {
	s := simtest.Hero(t, shooter("radius: 0.1, projectile: {speed: 10, loft: 10}"))
	give(s, sim.Input{Pitch: 20})
	use(s, "x")
	if got, want := s.Projectiles(nil)[0].Velocity, (vec{0, 5, 5 * float32(math.Sqrt(3))}); got.Sub(want).Len() > 1e-4 {
		t.Errorf("it flies at %v, want %v", got, want)
	}
}

func TestAimAtSendsAShotStraightAtAPoint(t *testing.T) {
	for _, shot := range []string{"shape: ray", "radius: 0.01, projectile: {speed: 30}"} {
		s, _ := faceOff(t, 60, shooter(shot), "{movement: {gravity: 0}}")
		bird := s.Add(sim.Actor{Character: "foe", Position: vec{-6, 9, 4}})
		button := simtest.Must(s.Game().Button("x"))
		aim, pitch, err := s.AimAt(s.ID, vec{-6, 10, 4}, button)
		simtest.Check(err)
		give(s, sim.Input{Aim: aim, Pitch: pitch, Pressed: button})
		s.Run(60)
		s.Near("pitch", pitch, math.Atan2(9, math.Hypot(6, 4))*180/math.Pi, 1e-3)
		s.Near("health", bird.Now().Health, 90, 0)
	}
}

func TestARayStrikesOnlyTheFirstEnemyWithinItsRangeAndBeforeAWall(t *testing.T) {
	for _, c := range []struct{ first, second, struck float32 }{{-3, -6, 1}, {-20.3, -30, 1}, {-20.5, -30, 0}, {3, 6, 0}} {
		s := byWall(t, 60, shooter("shape: ray"), vec{})
		second, first := s.Add(sim.Actor{Position: vec{c.second, 0, 0}}), s.Add(sim.Actor{Position: vec{c.first, 0, 0}})
		give(s, sim.Input{Aim: mgl32.Vec2{c.first, 0}})
		use(s, "x")
		if first.Now().Health != 100-10*c.struck || second.Now().Health != 100 {
			t.Errorf("%+v: they have %v and %v", c, first.Now().Health, second.Now().Health)
		}
	}
}

func TestAHomingShotTurnsAtItsRate(t *testing.T) {
	atRates(t, twoRates, func(t *testing.T, rate int) {
		s := heroAt(t, rate, "hero: "+shooter("radius: 0.1, projectile: {speed: 2, homing: 60}"))
		s.Add(sim.Actor{Position: vec{15, 0.1, 0}})
		use(s, "x")
		s.Run(rate / 2)
		v := s.Projectiles(nil)[0].Velocity
		s.Near("heading", float32(math.Atan2(float64(v[0]), float64(v[2]))*180/math.Pi), 30, 60/float64(rate)+0.1)
		s.Near("speed", v.Len(), 2, 1e-4)
	})
}

func TestShotsClashOnlyIfBothDo(t *testing.T) {
	atRates(t, tickRates, func(t *testing.T, rate int) {
		for clash, want := range map[string]float64{"true": 100, "false": 90} {
			s, foe := faceOff(t, rate, shooter("radius: 0.1, projectile: {speed: 30, clash: true}"),
				shooter("radius: 0.1, projectile: {speed: 30, clash: "+clash+"}"))
			simtest.Check(s.Teleport(foe.ID, vec{0, 0, 10}))
			foe.Tap("x")
			use(s, "x")
			s.Run(rate)
			s.Near("the hero's health", s.Now().Health, want, 0)
			s.Near("the foe's health", foe.Now().Health, want, 0)
		}
	})
}

func TestABounceKeepsItsShareOfTheSpeed(t *testing.T) {
	atRates(t, twoRates, func(t *testing.T, rate int) {
		s := byWall(t, rate, shooter("radius: 0.1, projectile: {speed: 8, bounce: 0.25}"), vec{-2, 0, 0})
		give(s, sim.Input{Aim: mgl32.Vec2{1, 0}})
		use(s, "x")
		s.Run(rate)
		s.Near("velocity", s.Projectiles(nil)[0].Velocity[0], -2, 1e-4)
	})
}

func TestABlastStrikesEachEnemyInItsRadiusAndInSightOnce(t *testing.T) {
	s := byWall(t, 60, shooter("radius: 0.1, projectile: {speed: 8, blast: 3}"), vec{-2, 0, 0})
	wants := map[simtest.Player]float64{
		s.Add(sim.Actor{Position: vec{0, 0, 2}}): 90, s.Add(sim.Actor{Position: vec{0, 0, -2}}): 90,
		s.Add(sim.Actor{Position: vec{0, 0, 4}}): 100, s.Add(sim.Actor{Position: vec{2.5, 0, 0}}): 100, s.Player: 100,
	}
	give(s, sim.Input{Aim: mgl32.Vec2{1, 0}})
	use(s, "x")
	s.Run(60)
	for actor, want := range wants {
		s.Near("health", actor.Now().Health, want, 0)
	}
}
