package systems_test

import (
	"testing"

	"github.com/riposte-sim/riposte/internal/simtest"
)

// gauge scores 1 when its mana is empty, and 100 when that is full.
func gauge(mana, more string) string {
	return "{resources: {mana: {max: 10, " + mana + "}}, " + more + `,
		reactions: [{event: empty, resource: mana, self: {score: 1}}, {event: full, resource: mana, self: {score: 100}}]}`
}

func TestACostEmptiesAResourceOnceAndRegenFillsItOnce(t *testing.T) {
	atRates(t, tickRates, func(t *testing.T, rate int) {
		s := heroAt(t, rate, "hero: "+gauge("regen: 10", "actions: {x: {button: x, cost: {mana: 10}}}"))
		s.Run(rate)
		expectScore(s, 0)
		use(s, "x")
		expectScore(s, 1)
		s.Run(rate - 2)
		expectScore(s, 1)
		s.Run(2)
		expectScore(s, 101)
		s.Run(3 * rate)
		expectScore(s, 101)
	})
}

func TestADrainOfAnEmptyResourceIsNoNewEvent(t *testing.T) {
	s, foe := faceOff(t, 60, gauge("regen: 0", "health: 100"), swinger("drain: {mana: 6}"))
	for _, want := range []float64{0, 1, 1, 1} {
		foe.Tap("x")
		s.Run(2)
		expectScore(s, want)
	}
}

func TestADecayEmptiesAResourceOnce(t *testing.T) {
	atRates(t, tickRates, func(t *testing.T, rate int) {
		s := heroAt(t, rate, "hero: "+gauge("regen: -10", "health: 100"))
		s.Run(rate - 1)
		expectScore(s, 0)
		s.Run(2)
		expectScore(s, 1)
		s.Run(3 * rate)
		expectScore(s, 1)
	})
}

func TestRegenWaitsForItsDelayAfterEachCost(t *testing.T) {
	atRates(t, tickRates, func(t *testing.T, rate int) {
		s := heroAt(t, rate, "hero: "+gauge("regen: 2, regen_delay: 1s", "actions: {x: {button: x, cost: {mana: 4}}}"))
		use(s, "x")
		s.TapOn(rate/2, "x")
		s.RunTo(rate * 3 / 2)
		s.Near("mana", s.Points("mana"), 2, 0)
		s.Run(2 * rate)
		s.Near("mana", s.Points("mana"), 2+2*2, 1e-3)
	})
}

func TestADecayWaitsForItsDelayAfterAGain(t *testing.T) {
	atRates(t, twoRates, func(t *testing.T, rate int) {
		s, _ := faceOff(t, rate, gauge("start: 0, regen: -2, regen_delay: 1s",
			"actions: {x: {button: x, hits: [{radius: 2, gain: {mana: 8}}]}}"), "{}")
		use(s, "x")
		s.RunTo(rate)
		s.Near("mana", s.Points("mana"), 8, 0)
		s.Run(2 * rate)
		s.Near("mana", s.Points("mana"), 8-2*2, 2/float64(rate)+1e-3)
	})
}

func TestARunDrainsInPlaceOfRegenAndThenNeedsANewPress(t *testing.T) {
	atRates(t, twoRates, func(t *testing.T, rate int) {
		s := heroAt(t, rate, "hero: "+gauge("regen: 4", "movement: {run_speed: 10, run_drain: {mana: 5}}"))
		s.Hold("run")
		s.Run(rate)
		s.Near("mana at a stand", s.Points("mana"), 10, 0)
		s.Steer(1, 0)
		s.Run(rate)
		s.Near("mana", s.Points("mana"), 5, 1e-3)
		s.Run(2 * rate)
		s.Near("distance", s.Now().Position[0], 2*10+6, 1e-2)
		s.Near("mana", s.Points("mana"), 4, 4/float64(rate)+1e-3)
		expectScore(s, 1)
		s.Release("run")
		s.Run(1)
		s.Hold("run")
		s.Run(2)
		s.Near("speed", s.Now().Velocity[0], 10, 0)
	})
}

func TestACostIsAFormulaOfTheActorAsItStands(t *testing.T) {
	s := simtest.Hero(t, gauge("regen: 0", "actions: {x: {button: x, cost: {mana: 'self.mana / 2 + 2'}}}"))
	use(s, "x", "x")
	s.Near("mana", s.Points("mana"), 10-7, 0) // the second would cost 3.5
	s.Expect("start", "0 start x")
}
