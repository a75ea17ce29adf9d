package systems_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

// wallAtOne is a floor, and a wall whose face is at X = 1.
const wallAtOne = "{floor: 0, boxes: [{min: [1, 0, -50], max: [2, 200, 50]}]}"

func byWall(t *testing.T, rate int, hero string, feet vec) *simtest.Stage {
	return simtest.Scenery(t, simtest.Level(wallAtOne), rate, hero, feet)
}

func TestTheShapeOfAJumpSetsItsPeakAndItsTime(t *testing.T) {
	const plainPeak = 9. * 9 / (2 * 25)
	apexPeak := (9.*9-3*3)/(2*25) + 3.*3/(2*12.5)
	for movement, want := range map[string][2]float64{
		"fall_gravity_scale: 4":                             {plainPeak, 9./25 + math.Sqrt(2*plainPeak/100)},
		"apex: {speed: 3, gravity_scale: 0.5}":              {apexPeak, 2 * (6./25 + 3/12.5)},
		"apex: {speed: 3, gravity_scale: 0.5, button: hop}": {plainPeak, 2 * 9. / 25},
	} {
		atRates(t, []int{60, 240}, func(t *testing.T, rate int) {
			s := heroAt(t, rate, "hero: {movement: {"+movement+"}}")
			use(s, "jump")
			var peak float32
			for !s.Now().Grounded && int(s.Tick()) < 9*rate {
				peak = max(peak, peakOf(s, 1))
			}
			s.Near(movement+": peak", peak, want[0], 3/float64(rate))
			s.Near(movement+": time", float32(s.Tick())/float32(rate), want[1], 2/float64(rate))
		})
	}
}

func TestAFastFallWaitsForTheRiseToEnd(t *testing.T) {
	atRates(t, twoRates, func(t *testing.T, rate int) {
		for keys, want := range map[string]float64{"": -30, ", gravity_scale: 2": -50 * 0.25} {
			s := byWall(t, rate, "{movement: {plane: xy, fast_fall: {speed: 30"+keys+"}}}", vec{-5, 100, 0})
			simtest.Check(s.Launch(s.ID, vec{0, 12.5, 0}))
			s.Steer(0, -1)
			s.Run(rate / 4)
			s.Near("the rise", s.Now().Velocity[1], 6.25, 25/float64(rate))
			s.Run(rate / 2)
			s.Near("the fall", s.Now().Velocity[1], want, 50/float64(rate))
			s.Run(rate)
			s.Near("the top speed", s.Now().Velocity[1], -30, 1e-4)
		}
	})
}

func TestAWallSlideNeedsTheStickAndGoesBeforeAFastFall(t *testing.T) {
	atRates(t, twoRates, func(t *testing.T, rate int) {
		s := byWall(t, rate, "{movement: {wall_slide: {speed: 2}, fast_fall: {speed: 30, button: dive}}}", vec{0.55, 100, 0})
		s.Run(rate)
		s.Near("a free fall", s.Now().Velocity[1], -25, 1e-3)
		s.Hold("dive")
		s.Steer(1, 0)
		s.Run(rate)
		s.Near("a slide", s.Now().Velocity[1], -2, 1e-4)
	})
}

func TestAWallJumpGoesBeforeAnAirJumpWithinATenthOfAMetre(t *testing.T) {
	for gap, want := range map[float32]string{0.08: "kick", 0.12: "flip"} {
		s := byWall(t, 60, `{actions: {flip: {button: jump, when: air, launch: {up: 3}},
			kick: {button: jump, when: wall, launch: {up: 9, away: 6}, duration: 9t, steer: {acceleration: 0}}}}`,
			vec{0.6 - gap, 100, 0})
		s.TapOn(20, "jump")
		s.Run(5)
		s.Expect("start", "20 start "+want)
		s.Near("the speed away", s.Now().Velocity[0], map[string]float64{"kick": -6}[want], 1e-4)
	}
}

const croucher = "movement: {crouch: {button: c, height: 0.9, speed: 2}}"

func TestACrouchWalksSlowlyAndStandsOnlyWhereThereIsRoom(t *testing.T) {
	atRates(t, twoRates, func(t *testing.T, rate int) {
		d := simtest.Level("{floor: 0, boxes: [{min: [1, 1, -9], max: [4, 3, 9]}]}")
		s := simtest.Scenery(t, d, rate, "{"+croucher+"}", vec{})
		s.Hold("c")
		s.Steer(1, 0)
		s.Run(rate)
		expectAt(s, vec{2, 0, 0}, 1e-3)
		s.Release("c")
		s.Run(rate)
		expectAt(s, vec{4, 0, 0}, 1e-3)
		s.Run(rate / 2)
		s.Near("speed in the open", s.Now().Velocity[0], 6, 0)
	})
}

func TestAHighHitPassesOverACrouch(t *testing.T) {
	for _, shape := range []string{"size: [1, 0.4, 5]", "shape: ray", "radius: 0.1, projectile: {speed: 20}"} {
		for height, want := range map[float32]float64{1.4: 100, 0.5: 90} {
			s, foe := faceOff(t, 60, fmt.Sprintf(
				"{actions: {x: {button: x, range: 5, hits: [{offset: [0, %v, 0], damage: 10, %s}]}}}", height, shape),
				"{"+croucher+"}")
			foe.Hold("c")
			s.TapOn(2, "x")
			s.Run(20)
			s.Near("health after a "+shape, foe.Now().Health, want, 0)
		}
	}
}

func TestACrouchHasItsOwnActionsAndShootsFromNoHigherThanItsHead(t *testing.T) {
	s := simtest.Hero(t, "{"+croucher+`, actions: {high: {button: x, when: ground},
		low: {button: x, when: crouch, range: 9, hits: [{radius: 0.1, offset: [0, 1.5, 0], projectile: {speed: 1}}]}}}`)
	use(s, "x")
	s.Hold("c")
	use(s, "x")
	s.Expect("start", "0 start high", "1 start low")
	if shots := s.Projectiles(nil); len(shots) != 1 || shots[0].Position[1] > 0.9 {
		t.Errorf("%+v", shots)
	}
}

func TestAStunKeepsTheBodyAsItIs(t *testing.T) {
	s := simtest.NewStage(t, sim.Config{Characters: simtest.Characters("hero: {" + croucher + "}")},
		sim.Actor{Character: "hero"})
	s.Hold("c")
	s.Run(1)
	simtest.Check(s.Stun(s.ID, 10))
	s.Release("c")
	s.Run(10)
	stunned := s.Now().Crouching
	s.Run(1)
	if !stunned || s.Now().Crouching {
		t.Errorf("it crouches: %v in the stun, and %v after", stunned, s.Now().Crouching)
	}
}
