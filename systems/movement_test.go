package systems_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

func plain(t *testing.T) *simtest.Stage { return simtest.NewStage(t, sim.Config{}, sim.Actor{}) }

func aloft(t *testing.T, height float32) *simtest.Stage {
	return simtest.NewStage(t, sim.Config{}, sim.Actor{Position: mgl32.Vec3{0, height, 0}})
}

func atRates(t *testing.T, rates []int, test func(t *testing.T, rate int)) {
	for _, rate := range rates {
		t.Run(fmt.Sprint(rate, "Hz"), func(t *testing.T) { test(t, rate) })
	}
}

func TestRunningTakesTheStickAtOnceAndScalesALongOne(t *testing.T) {
	s := plain(t)
	s.Steer(3e30, -4e30)
	s.Run(60)
	s.Near("x", s.Now().Position[0], 6*0.6, 1e-4)
	s.Near("z", s.Now().Position[2], 6*-0.8, 1e-4)
	s.Steer(0, 0)
	s.Run(1)
	s.Near("speed", s.Now().Velocity.Len(), 0, 0)
	s.Near("facing x", s.Now().Facing[0], 0.6, 1e-6)
}

func TestGroundAccelerationGivesMomentum(t *testing.T) {
	s := simtest.Hero(t, "{movement: {ground_acceleration: 12}}")
	s.Steer(1, 0)
	s.Run(15)
	s.Near("speed", s.Now().Velocity[0], 12*0.25, 1e-4)
}

func TestJumpIsOneParabolaAtAnyTickRate(t *testing.T) {
	atRates(t, []int{30, 60, 240}, func(t *testing.T, rate int) {
		s := simtest.NewStage(t, sim.Config{TickRate: rate}, sim.Actor{})
		s.TapOn(5, "jump")
		flight, peak := int(math.Ceil(2*9.0/25*float64(rate))), float32(0)
		for tick := 1; tick <= flight; tick++ {
			s.Run(1)
			seconds := float64(tick) / float64(rate)
			s.Near("height", s.Now().Position[1], max(0, 9*seconds-25*seconds*seconds/2), 1e-4)
			peak = max(peak, s.Now().Position[1])
		}
		s.Near("peak", peak, 1.62, 0.001)
		s.Expect("", "5 start jump", "5 mode ground air", "5 end jump finished", fmt.Sprint(5+flight-1, " mode air ground"))
	})
}

func TestJumpLandsOnTheTickThatReachesTheGround(t *testing.T) {
	s := simtest.Hero(t, "{actions: {jump: {launch: {up: 10}}}}") // in the air for exactly 48 ticks
	s.Tap("jump")
	s.Run(60)
	s.Expect("air ground", "47 mode air ground")
}

func TestJumpTakesTheGroundSpeedOfThisTicksStick(t *testing.T) {
	s := plain(t)
	s.Steer(1, 0)
	s.Tap("jump")
	s.Run(1)
	s.Near("vx", s.Now().Velocity[0], 6-18.0/60, 1e-5)
	s.Run(10)
	s.Near("vx", s.Now().Velocity[0], 5, 0)
}

func TestFallIsCapped(t *testing.T) {
	s := aloft(t, 500)
	s.Run(200)
	s.Near("vy", s.Now().Velocity[1], -50, 0)
}

func TestDashCoversItsDistanceAtAnyTickRate(t *testing.T) {
	atRates(t, []int{30, 60, 240}, func(t *testing.T, rate int) {
		s := simtest.NewStage(t, sim.Config{TickRate: rate}, sim.Actor{Facing: mgl32.Vec2{-3, 4}})
		s.Tap("dash")
		s.Run(rate)
		s.Near("x", s.Now().Position[0], 6*-0.6, 1e-4)
		s.Near("z", s.Now().Position[2], 6*0.8, 1e-4)
		s.Expect("end", fmt.Sprint(math.Ceil(0.25*float64(rate)), " end dash finished"))
	})
}

func TestDashIgnoresTheStickAndRechargesWhileWalking(t *testing.T) {
	s := plain(t)
	s.Steer(0.1, 0)
	s.Tap("dash")
	s.Run(1)
	s.Steer(0, 1)
	s.RunTo(15)
	s.Near("x", s.Now().Position[0], 6, 1e-4)
	s.Near("z", s.Now().Position[2], 0, 0)
	s.TapOn(70, "dash")
	s.Run(10)
	s.Expect("start", "0 start dash", "75 start dash")
}

func TestDashInTheAirIsLevelAndKeepsAtMostAirSpeed(t *testing.T) {
	s := simtest.Hero(t, "{movement: {air_acceleration: 0}, actions: {dash: {when: air}}}")
	s.Tap("jump")
	s.TapOn(10, "dash")
	height := s.Now().Position[1]
	s.Run(15)
	s.Near("height", s.Now().Position[1], float64(height), 0)
	s.Run(1)
	s.Near("vz", s.Now().Velocity[2], 5, 1e-5)
}

func TestGlideBeginsAtTheApexAndFallsSlowly(t *testing.T) {
	s := plain(t)
	s.Hold("glide")
	s.Tap("jump")
	s.RunTo(32) // the rise takes 9/25 s, which is 21.6 ticks
	s.Expect("glide", "22 mode air glide")
	s.Near("vy", s.Now().Velocity[1], 9-25*22.0/60-25*0.25*10/60, 1e-4)
	s.Near("stamina", s.Points("stamina"), 100-10*10.0/60, 1e-5)
	s.Release("glide")
	s.Run(1)
	s.Expect("glide air", "32 mode glide air")
}

func TestGlideRunDryNeedsANewPress(t *testing.T) {
	s := aloft(t, 900)
	s.Hold("glide")
	s.Run(300)
	s.Near("vy", s.Now().Velocity[1], -3, 0)
	s.RunTo(610)
	simtest.Check(s.SetResource(s.ID, "stamina", 50))
	s.RunTo(620)
	s.Release("glide")
	s.Hold("glide")
	s.Run(1)
	s.Expect("mode", "0 mode air glide", "600 mode glide air", "620 mode air glide")
}

func TestJumpAfterAGlideHasFullGravityAndStaminaReturnsOnTheGround(t *testing.T) {
	s := aloft(t, 2)
	s.Hold("glide")
	for !s.Now().Grounded {
		s.Run(1)
	}
	left := float64(s.Points("stamina"))
	s.Near("stamina", float32(left), 100-10*float64(s.Tick())/60, 1e-5)
	s.Run(6)
	s.Tap("jump")
	s.Run(12)
	s.Near("stamina", s.Points("stamina"), left+25*0.1, 1e-5)
	s.Near("vy", s.Now().Velocity[1], 9-25*0.2, 1e-4)
}

func TestAttackEndsAGlideUntilItIsOver(t *testing.T) {
	s := aloft(t, 100)
	s.Hold("glide")
	s.TapOn(10, "attack")
	s.Run(40)
	s.Expect("mode", "0 mode air glide", "10 mode glide air", "36 mode air glide")
}
