package netcode_test

import (
	"fmt"
	"math/bits"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/netcode"
	"github.com/riposte-sim/riposte/sim"
)

func yard() *level.Level {
	return simtest.Must(level.Build(simtest.Level(`
floor: 0
boxes: [{min: [-5, 0, -5], max: [-4, 40, 5], climbable: true}, {min: [4, 0, -5], max: [5, 40, 5], climbable: true},
  {min: [-5, 0, -5], max: [5, 40, -4], climbable: true}, {min: [-5, 0, 4], max: [5, 40, 5], climbable: true}]
platforms: [{min: [1, -3, 1], max: [3, 0.3, 3], path: [[0, 2, -3]], speed: 1}]`)))
}

func TestWithLatencyAloneAClientIsNeverCorrected(t *testing.T) {
	seen := map[string]bool{}
	for _, rate := range []int{20, 60, 144} {
		for _, character := range []string{"default", "brawler", "charger", "mage"} {
			for _, milliseconds := range []float64{0, 33, 100, 250} {
				m := newMatch(t, sim.Config{TickRate: rate, Level: yard()}, netcode.ServerOptions{})
				s := m.join(sim.Actor{Character: character}, oneWay(milliseconds), masher(0, sim.Tick(20*rate)))
				m.run(28 * rate)
				if stats := s.Stats(); stats.Corrections > 0 || m.expectSoundEvents(s) > 0 || m.stats(0).LatePresses > 0 {
					t.Errorf("a %s at %d Hz and %v ms: %+v", character, rate, milliseconds, stats)
				}
				for _, e := range m.events {
					seen[m.world.Game().ActionName(e.Action)], seen[m.world.Game().ModeName(e.To)] = true, true
				}
			}
		}
	}
	for _, name := range []string{"jump", "dash", "glide", "climb", "q", "w", "e", "r", "q_rush"} {
		if !seen[name] {
			t.Errorf("nobody did %s", name)
		}
	}
}

func TestOnARoughLinkNoPressIsLostOrRepeatedAndAllAgree(t *testing.T) {
	m := newMatch(t, sim.Config{Level: yard()}, netcode.ServerOptions{})
	presses := map[sim.ID]int{}
	for i, character := range []string{"default", "brawler", "charger", "mage", "brawler", "default"} {
		mash, held := masher(120, 1500), sim.Buttons(0)
		starting, _, _ := m.world.Game().ButtonsOf(character)
		actor := sim.Actor{Character: character, Position: vec{float32(i) - 3, 0, -2}}
		m.join(actor, rough, func(w *sim.World, id sim.ID) sim.Input {
			input := mash(w, id)
			presses[id] += bits.OnesCount32(uint32(input.Held &^ held & starting))
			held = input.Held
			return input
		})
	}
	m.run(2100)
	for _, e := range m.events {
		if e.Kind == sim.PressDropped || e.Kind == sim.ActionStarted && e.Button.Set() != 0 && int(e.Button) < 32 {
			presses[e.Actor]--
		}
	}
	for number, s := range m.seats {
		if presses[s.actor] != 0 || len(m.starts(s.actor)) == 0 {
			t.Errorf("%v made %d more presses than the server saw: %+v", s.actor, presses[s.actor], m.stats(number))
		}
		m.expectSoundEvents(s)
	}
}

func tapOn(tick sim.Tick, button sim.Buttons, holding bool) netcode.Controller {
	return func(w *sim.World, _ sim.ID) sim.Input {
		if w.Tick() == tick || holding && w.Tick() > tick {
			return sim.Input{Held: button}
		}
		return sim.Input{}
	}
}

func TestPressBeforeLostTicksAndDeliveredTwiceStartsOneAction(t *testing.T) {
	for _, lost := range []int{5, 50} { // the longer is a silence, after which the button is found still down
		characters := simtest.Characters("default: {actions: {poke: {button: x}}}")
		m := newMatch(t, sim.Config{Characters: characters}, netcode.ServerOptions{})
		s := m.join(sim.Actor{}, netcode.Conditions{Duplicates: 1}, tapOn(70, simtest.Must(m.world.Game().Button("x")), true))
		for s.World() == nil || s.World().Tick() <= 70 {
			m.run(1)
		}
		s.muted = true
		m.run(lost)
		s.muted = false
		m.run(120)
		if got := m.starts(s.actor); !slices.Equal(got, []sim.Tick{70}) || m.stats(0).Guessed == 0 {
			t.Errorf("with %d ticks lost, actions started on %v: %+v", lost, got, m.stats(0))
		}
	}
}

func TestLatePressIsMadeOnceAndItsPredictionConfirmed(t *testing.T) {
	m := newMatch(t, sim.Config{}, netcode.ServerOptions{})
	s := m.join(sim.Actor{}, oneWay(50), tapOn(70, simtest.Must(m.world.Game().Button("dash")), false))
	for s.World() == nil || s.World().Tick() < 70 {
		m.run(1)
	}
	s.muted = true
	m.run(9)
	s.muted = false
	m.run(120)
	got := m.starts(s.actor)
	if len(got) != 1 || got[0] <= 70 || m.expectSoundEvents(s) > 0 || s.Stats().Corrections == 0 {
		t.Errorf("actions started on %v: %+v", got, s.Stats())
	}
	m.expectAgreement(s, 50)
}

func TestPredictionThatTheServerOverrulesIsWithdrawn(t *testing.T) {
	m := newMatch(t, sim.Config{}, netcode.ServerOptions{})
	s := m.join(sim.Actor{}, oneWay(100), tapOn(70, simtest.Must(m.world.Game().Button("jump")), false))
	m.run(69)
	simtest.Check(m.world.Stun(s.actor, 60))
	m.run(120)
	i := slices.IndexFunc(s.events, func(e netcode.Event) bool { return e.Status == netcode.Withdrawn })
	m.expectSoundEvents(s)
	if i < 0 || s.events[i].Kind != sim.ActionStarted || s.Stats().LargestCorrection < 0.5 {
		t.Errorf("%+v", s.events)
	}
}

func TestSilentClientsActorGoesNeutral(t *testing.T) {
	m := newMatch(t, sim.Config{}, netcode.ServerOptions{})
	s := m.join(sim.Actor{}, oneWay(0), func(*sim.World, sim.ID) sim.Input { return sim.Input{Move: mgl32.Vec2{1, 0}} })
	m.run(60)
	s.muted = true
	last := s.World().Tick() - 1
	for simtest.Must(m.world.State(s.actor)).Velocity[0] > 0 && m.world.Tick() < 999 {
		m.run(1)
	}
	if stopped := m.world.Tick() - 1; stopped != last+31 {
		t.Errorf("the last input was for tick %d, and the actor stopped on %d", last, stopped)
	}
	m.run(600)
	s.muted = false
	m.run(200)
	if simtest.Must(m.world.State(s.actor)).Velocity[0] != 6 || s.Stats().Lead > 15 {
		t.Errorf("the client did not come back: %+v", s.Stats())
	}
}

func TestLatencyCostsNoCasts(t *testing.T) {
	var casts []string
	for _, milliseconds := range []float64{0, 100, 200} {
		m := newMatch(t, sim.Config{}, netcode.ServerOptions{})
		q := simtest.Must(m.world.Game().Button("q"))
		s := m.join(sim.Actor{Character: "mage"}, oneWay(milliseconds), func(w *sim.World, id sim.ID) (input sim.Input) {
			if w.Tick() >= 60 && simtest.Must(w.CanStart(id, "q")) == 0 {
				input.Pressed = q
			}
			return input
		})
		m.run(3600)
		casts = append(casts, fmt.Sprint(m.starts(s.actor)))
	}
	if casts[0] != casts[1] || casts[0] != casts[2] || len(casts[0]) < 50 {
		t.Errorf("casts by latency: %q", casts)
	}
}

func TestClockFollowsALinkThatSlowsAndRecovers(t *testing.T) {
	m := newMatch(t, sim.Config{}, netcode.ServerOptions{})
	s := m.join(sim.Actor{}, oneWay(20), idle)
	for _, milliseconds := range []float64{20, 300, 20} {
		s.up.Conditions, s.down.Conditions = oneWay(milliseconds), oneWay(milliseconds)
		m.run(1500)
		guessed := m.stats(0).Guessed
		m.run(300)
		ahead, needed := float64(s.World().Tick()-m.world.Tick()), milliseconds*0.06
		if m.stats(0).Guessed > guessed || ahead < needed || ahead > needed+6 {
			t.Errorf("at %v ms the client is %v ticks ahead: %+v", milliseconds, ahead, m.stats(0))
		}
	}
}

func TestTapBetweenUpdatesOnWhichNoTickRunsIsKept(t *testing.T) {
	m := newMatch(t, sim.Config{}, netcode.ServerOptions{})
	s := m.join(sim.Actor{}, oneWay(0), idle)
	m.run(30)
	for range 300 { // until it has run as far ahead as it will
		s.Update(sim.Input{})
	}
	s.Update(sim.Input{Held: simtest.Must(m.world.Game().Button("jump"))})
	for range 300 {
		m.Receive(0, s.Packet())
		m.events = append(m.events, simtest.Must(m.Step())...)
		for _, packet := range m.Packets() {
			s.Receive(packet)
		}
		s.Update(sim.Input{})
	}
	if got := m.starts(s.actor); len(got) != 1 {
		t.Errorf("actions started on %v", got)
	}
}
