package systems_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

func give(s *simtest.Stage, input sim.Input) { simtest.Check(s.SetInput(s.ID, input)) }

// expectHeading takes degrees from +Z toward +X.
func expectHeading(s *simtest.Stage, want, tolerance float64) {
	s.T.Helper()
	facing := s.Now().Facing
	s.Near("heading", float32(math.Atan2(float64(facing[0]), float64(facing[1]))*180/math.Pi), want, tolerance+1e-3)
}

func expectAt(s *simtest.Stage, want vec, tolerance float32) {
	s.T.Helper()
	if got := s.Now().Position; !(got.Sub(want).Len() <= tolerance) {
		s.T.Errorf("before tick %d it is at %v, want %v within %v", s.Tick(), got, want, tolerance)
	}
}

func TestInAPlaneADiagonalWalksAtFullSpeedAndNothingChangesZ(t *testing.T) {
	atRates(t, twoRates, func(t *testing.T, rate int) {
		s := heroAt(t, rate, "hero: {movement: {plane: xy, turn_speed: 10000}}")
		expectHeading(s, 90, 0)
		s.Steer(-math.Sqrt2/2, math.Sqrt2/2)
		s.Run(rate)
		expectHeading(s, -90, 0)
		expectAt(s, vec{-6, 0, 0}, 1e-3)
		simtest.Check(s.Launch(s.ID, vec{0, 5, 9}))
		s.Run(rate)
		s.Near("z", s.Now().Position[2], 0, 0)
	})
}

func TestFacingTheAimStrafesAndWithNoAimFollowsTheStick(t *testing.T) {
	s := simtest.Hero(t, "{movement: {face: aim}}")
	give(s, sim.Input{Move: mgl32.Vec2{1, 0}, Aim: mgl32.Vec2{-3, 3}})
	s.Run(60)
	expectHeading(s, -45, 0)
	expectAt(s, vec{6, 0, 0}, 1e-3)
	give(s, sim.Input{Move: mgl32.Vec2{1, 0}})
	s.Run(1)
	expectHeading(s, 90, 0)
}

func TestALockTakesTheInputsTargetKeepsItInRangeAndElseTheNearest(t *testing.T) {
	s := simtest.Hero(t, "{movement: {face: target, lock_range: 10}}")
	near, far := s.Add(sim.Actor{Position: vec{3, 0, 0}}), s.Add(sim.Actor{Position: vec{-8, 0, 0}})
	for _, step := range []struct {
		change  func()
		heading float64
	}{
		{func() {}, 90},
		{func() { give(s, sim.Input{Target: far.ID}) }, -90},
		{func() { give(s, sim.Input{}) }, -90},
		{func() { simtest.Check(s.Teleport(far.ID, vec{-11, 0, 0})) }, 90},
		{func() { simtest.Check(s.Kill(near.ID)); s.Steer(0, 1) }, 0},
	} {
		step.change()
		s.Run(1)
		expectHeading(s, step.heading, 0)
	}
}

func TestWithALockRangeOfZeroOnlyTheInputLocksOn(t *testing.T) {
	s := simtest.Hero(t, "{movement: {face: target, lock_range: 0}}")
	rival := s.Add(sim.Actor{Position: vec{3, 0, 0}})
	s.Run(1)
	expectHeading(s, 0, 0)
	give(s, sim.Input{Target: rival.ID})
	s.Run(1)
	expectHeading(s, 90, 0)
}

func TestARespawnForgetsTheLock(t *testing.T) {
	s := simtest.Hero(t, "{movement: {face: target}}")
	s.Add(sim.Actor{Position: vec{-8, 0, 0}})
	s.Run(1)
	s.Add(sim.Actor{Position: vec{3, 0, 0}})
	simtest.Check(s.Kill(s.ID))
	simtest.Check(s.Respawn(s.ID, vec{}))
	s.Run(1)
	expectHeading(s, 90, 0)
}

func TestTurnSpeedIsDegreesASecondAndActionsStartAlongTheFacing(t *testing.T) {
	atRates(t, tickRates, func(t *testing.T, rate int) {
		s := heroAt(t, rate, `hero: {movement: {face: aim, turn_speed: 60},
  actions: {x: {button: x, duration: 1s, hits: [{radius: 1}]}}}`)
		give(s, sim.Input{Aim: mgl32.Vec2{1, 0}})
		s.Run(rate / 2)
		expectHeading(s, 30, 0.01)
		s.Tap("x")
		s.Run(rate - 1)
		expectHeading(s, 30, 60/float64(rate)+0.01) // an action with hits holds the facing
		s.Run(2 * rate)
		expectHeading(s, 90, 0)
	})
}

func TestAnActionTracksUntilItsFirstHitIsOut(t *testing.T) {
	atRates(t, twoRates, func(t *testing.T, rate int) {
		s := heroAt(t, rate, `hero: {movement: {face: aim},
  actions: {x: {button: x, duration: 1s, turn_speed: 40, hits: [{from: 0.5s, radius: 1}]}}}`)
		use(s, "x")
		give(s, sim.Input{Aim: mgl32.Vec2{1, 0}})
		s.Run(rate - 2)
		expectHeading(s, 20, 40/float64(rate))
	})
}

func TestADashFollowsTheStickWhicheverWayTheActorFaces(t *testing.T) {
	s := simtest.Hero(t, "{movement: {face: aim}}")
	give(s, sim.Input{Move: mgl32.Vec2{1, 0}, Aim: mgl32.Vec2{0, 1}})
	s.Tap("dash")
	s.Run(15)
	expectAt(s, vec{6, 0, 0}, 1e-3)
}

func TestAForwardMotionGoesByTheFacing(t *testing.T) {
	for side, want := range map[float32]string{1: "3 start wave", -1: "3 start poke"} {
		s := simtest.Hero(t, `{movement: {plane: xy, face: target},
			actions: {poke: {button: x}, wave: {button: x, motion: {stick: [down, down_forward, forward]}}}}`)
		s.Add(sim.Actor{Position: vec{5 * side, 0, 0}})
		for _, stick := range quarterCircle {
			s.Steer(stick[0], stick[1])
			s.Run(1)
		}
		use(s, "x")
		s.Expect("start", want)
	}
}

func TestAReloadIntoAPlaneTurnsARunningAttackIntoIt(t *testing.T) {
	const rest = `turn_speed: 90}, actions: {x: {button: x, duration: 9t, hits: [{radius: 1}], then: y},
		y: {duration: 9t, hits: [{radius: 1}]}}}`
	s := simtest.Hero(t, "{movement: {"+rest)
	use(s, "x")
	next, _, err := s.Reload(simtest.Hero(t, "{movement: {plane: xy, "+rest).Game())
	simtest.Check(err)
	s.World = next
	for range 4 {
		s.Run(5)
		expectHeading(s, 90, 0)
	}
}

func TestAPlatformThatCrossesAPlaneDoesNotPushAnActorOutOfIt(t *testing.T) {
	for _, wall := range []string{"", ", boxes: [{min: [-9, 0, 0.55], max: [9, 9, 2]}]"} {
		for _, width := range []string{"0.2", "3"} {
			d := simtest.Level("{floor: 0, platforms: [{min: [-3, 0, -3], max: [" + width +
				", 3, -1], path: [[0, 0, 2]], speed: 2}]" + wall + "}")
			s := simtest.Scenery(t, d, 20, "{movement: {plane: xy}}", vec{})
			s.Run(20)
			s.Near("z, with a width of "+width+wall, s.Now().Position[2], 0, 0)
		}
	}
}
