package systems_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

func TestCanStartKnowsThatAnOnHitCancelNeedsAHit(t *testing.T) {
	for distance, afterwards := range map[float32]components.Why{1: components.CanStart, 9: components.WhyBusy} {
		s, rival := bout(t, "duration: 20t, hits: [{from: 4t, radius: 2}], cancel: [{into: jump, on_hit: true}]")
		simtest.Check(s.Teleport(rival.ID, vec{0, 0, distance}))
		s.Tap("x")
		for _, want := range []components.Why{components.WhyBusy, afterwards} {
			s.Run(4)
			if got := simtest.Must(s.CanStart(s.ID, "jump")); got != want {
				t.Errorf("at %v m, before tick %d, a jump gives %q, want %q", distance, s.Tick(), got, want)
			}
		}
	}
}

func TestCanStartKnowsThatAFollowUpComesFirst(t *testing.T) {
	s, _ := bout(t, "duration: 5t, then: y", "y: {duration: 9t}")
	s.Tap("x")
	s.TapOn(5, "jump")
	if why := simtest.Must(s.CanStart(s.ID, "jump")); why != components.WhyBusy {
		t.Errorf("a jump gives %q, want busy", why)
	}
	s.Run(1)
	s.Expect("start", "0 start x", "5 start y")
}

// sparrer has a button for each action, of the same name, so that a press can mean only one. Nothing waits
// in its buffer.
const sparrer = `
sparrer:
  health: 40
  respawn: 0.2s
  input: {buffer: 0}
  resources: {stamina: {max: 100, regen: 40}}
  actions:
    air1: null
    air2: null
    air3: null
    dash: {cooldown: 0.4s, cancel: [{into: jab, from: 5t}]}
    jab:
      button: jab
      when: [ground, air]
      duration: 14t
      then: twirl
      hits: [{from: 2t, to: 5t, radius: 2.5, damage: 3, stun: 6t, hitstop: 2t,
        effects: [{duration: 20t, forbids: mobility}]}]
      cancel: [{into: jump, on_hit: true}, {into: dash, from: 6t, to: 9t}, {into: bolt, on_hit: true, from: 8t}]
    twirl: {when: ground, duration: 4t, cooldown: 0.6s}
    hop: {button: hop, when: air, per_air: 1, launch: {up: 3}, if: 'self.health > 10'}
    bolt: {button: bolt, target: single, range: 3, duration: 5t, charges: 2, cooldown: 0.5s}
    escape: {button: escape, when: [ground, stunned], cost: {stamina: 70}, duration: 3t}
`

func TestCanStartAgreesWithWhatAPressThenDoes(t *testing.T) {
	actions := []string{"jump", "dash", "jab", "hop", "bolt", "escape"}
	game := simtest.Must(sim.Compile(sim.Config{Characters: simtest.Characters(sparrer)}))
	var answers [components.Whys]int
	for seed := range uint64(10) {
		w, random := game.NewWorld(seed), exact.NewStream(seed, "presses").At(0, 0)
		ids := simtest.Must(w.SpawnAll(slices.Repeat([]sim.Actor{{Character: "sparrer"}}, 3)))
		for range 1000 {
			pressed, foretold := map[sim.ID]string{}, map[sim.ID]components.Why{}
			for _, id := range ids {
				var input sim.Input
				if random.Below(2) == 0 {
					action := actions[random.Below(len(actions))]
					pressed[id], foretold[id] = action, simtest.Must(w.CanStart(id, action))
					input.Pressed = simtest.Must(game.Button(action))
				}
				place := simtest.Must(w.Place(id))
				input.Move = random.Direction().Sub(mgl32.Vec2{place[0], place[2]}) // so that they keep meeting
				simtest.Check(w.SetInput(id, input))
			}
			started := map[sim.ID]string{}
			for _, event := range w.Step() {
				if event.Kind == sim.ActionStarted {
					started[event.Actor] = game.ActionName(event.Action)
				}
			}
			for id, action := range pressed {
				if (started[id] == action) != (foretold[id] == components.CanStart) {
					t.Fatalf("seed %d, tick %d: %s gave %q, and then %q started: %+v",
						seed, w.Tick()-1, action, foretold[id], started[id], simtest.Must(w.State(id)))
				}
				answers[foretold[id]]++
			}
		}
	}
	if slices.Contains(answers[:], 0) {
		t.Errorf("some answer was never given: %v", answers)
	}
}
