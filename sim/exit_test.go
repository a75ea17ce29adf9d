package sim_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

// tightrope is a hero whose button x starts an action, in a mode that it does not leave alive.
func tightrope(t *testing.T, action string) (s *simtest.Stage, exits *int) {
	exits = new(int)
	always := func(*sim.Motion) bool { return true }
	fall := func(m *sim.Motion) {
		*exits++
		simtest.Check(m.World.Kill(m.ID))
	}
	config := hero("{actions: {y: {duration: 3t, when: [air, rope]}, x: {button: x, when: rope, " + action + "}}}")
	config.Extensions = []sim.Extension{{Modes: []sim.Mode{{Name: "rope", Enter: always, Drive: always, Exit: fall}}}}
	s = simtest.NewStage(t, config, sim.Actor{Character: "hero", Position: mgl32.Vec3{0, 50, 0}})
	s.Add(sim.Actor{Position: mgl32.Vec3{0, 50, 3}})
	s.Run(1)
	return s, exits
}

func expectOneDeath(s *simtest.Stage, exits int) {
	s.T.Helper()
	if state := s.Now(); !state.Dead || state.Action != "" || state.Mode != "air" || exits != 1 {
		s.T.Errorf("after %d exits and %q, it is %+v", exits, s.Log(), state)
	}
}

func TestExitMayKillItsActorWhileAnActionStarts(t *testing.T) {
	for name, action := range map[string]string{
		"launch":         "duration: 9t, launch: {up: 5}",
		"instant launch": "launch: {up: 5}, release_cut: 0.5",
		"dash":           "duration: 9t, dash: {distance: 2}",
		"skill":          "duration: 9t, launch: {up: 5}, hits: [{radius: 1}], cooldown: 1s, then: y",
		"instant skill":  "launch: {up: 5}, hits: [{radius: 1}], effects: [{duration: 1s, speed: 2}]",
		"homing":         "duration: 9t, target: single, range: 9, homing: {speed: 9}, hits: [{radius: 1}], then: y",
	} {
		t.Run(name, func(t *testing.T) {
			s, exits := tightrope(t, action)
			s.Tap("x")
			s.Run(20)
			expectOneDeath(s, *exits)
			s.Expect("start|end x", "1 start x", "1 end x interrupted")
		})
	}
}

func TestInstantActionThatAnExitInterruptsEndsOnce(t *testing.T) {
	s, _ := tightrope(t, "launch: {up: 5}")
	s.Tap("x")
	s.Run(1)
	s.Expect("start|end", "1 start x", "1 end x interrupted")
}

func TestExitMayKillItsActorDuringAPoll(t *testing.T) {
	s, exits := tightrope(t, "duration: 9t")
	s.Tap("x")
	s.Run(1)
	shove := feedFunc(func(b *sim.Batch) { simtest.Check(b.World.Launch(b.IDs[0], mgl32.Vec3{1, 0, 0})) })
	simtest.Must(s.Poll(shove, s.ID, 0, sim.Input{}))
	s.Run(20)
	expectOneDeath(s, *exits)
}
