package netcode_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/netcode"
	"github.com/riposte-sim/riposte/sim"
)

func TestThePitchReachesTheServerAndTheOtherPlayers(t *testing.T) {
	cast := simtest.Characters(`
gunner: {actions: {x: {button: x, range: 20, hits: [{shape: ray, offset: [0, 1, 0], damage: 10}]}}}
balloon: {movement: {gravity: 0}}`)
	for name, link := range map[string]netcode.Conditions{"clean": oneWay(50), "rough": rough} {
		m := newMatch(t, sim.Config{Characters: cast}, netcode.ServerOptions{})
		trigger := simtest.Must(m.world.Game().Button("x"))
		gunner := m.join(sim.Actor{Character: "gunner"}, link, func(w *sim.World, _ sim.ID) sim.Input {
			input := sim.Input{Aim: mgl32.Vec2{0, 1}, Pitch: -10}
			if w.Tick() >= 120 {
				input.Pitch, input.Held = 45, trigger
			}
			return input
		})
		balloon := m.join(sim.Actor{Character: "balloon", Position: vec{0, 8, 8}}, link, idle)
		m.run(240)
		for who, w := range map[string]*sim.World{"server": m.world, "gunner": gunner.World(), "target": balloon.World()} {
			pitch, health := simtest.Must(w.State(gunner.actor)).Pitch, simtest.Must(w.State(balloon.actor)).Health
			if mgl32.Abs(pitch-45) > 1 || health != 90 {
				t.Errorf("%s: the %s has a pitch of %v, and %v of health", name, who, pitch, health)
			}
		}
		m.expectSoundEvents(gunner)
	}
}
