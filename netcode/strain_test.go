package netcode_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/netcode"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

func TestClockKeepsUpWithALoopThatDrifts(t *testing.T) {
	for _, rate := range []int{10, 60, 240} {
		for _, fast := range []bool{true, false} {
			m := newMatch(t, sim.Config{TickRate: rate}, netcode.ServerOptions{})
			s := m.join(sim.Actor{}, oneWay(50), runner)
			m.run(2 * rate)
			guessed := m.stats(0).Guessed
			for range 60 * rate / 100 { // a minute, one tick in a hundred apart
				m.run(99)
				s.stalled = !fast
				if fast {
					s.UpdateWith(runner)
				}
				m.run(1)
				s.stalled = false
			}
			// At 10 Hz the margin is one tick, which is what a slow loop loses at once.
			lead, guesses := s.Stats().Lead, m.stats(0).Guessed-guessed
			if lead > rate/5+4 || guesses > 0 && rate > 10 || guesses > 6 {
				t.Errorf("at %d Hz, fast %v: a lead of %d, and %+v", rate, fast, lead, m.stats(0))
			}
		}
	}
}

func TestClientSoonFallsBackAfterTheServerHangs(t *testing.T) {
	for _, rate := range []int{10, 60, 240} {
		m := newMatch(t, sim.Config{TickRate: rate}, netcode.ServerOptions{})
		s := m.join(sim.Actor{}, oneWay(50), runner)
		m.run(2 * rate)
		for range 10 * rate {
			s.UpdateWith(runner)
			m.Receive(0, s.Packet())
		}
		m.run(10 * rate)
		if s.Stats().Lead > rate/5+4 || s.Stats().Corrections > 0 {
			t.Errorf("at %d Hz: %+v", rate, s.Stats())
		}
	}
}

func TestInputsThatOverflowAPacketStillComeInTime(t *testing.T) {
	for rate, milliseconds := range map[int]float64{60: 800, 240: 250} {
		m := newMatch(t, sim.Config{TickRate: rate}, netcode.ServerOptions{})
		s := m.join(sim.Actor{}, oneWay(milliseconds), func(w *sim.World, _ sim.ID) sim.Input {
			random := exact.NewStream(1, "mouse").At(0, int64(w.Tick()))
			return sim.Input{Move: random.Direction(), Aim: random.Direction()}
		})
		m.run(8 * rate)
		guessed := m.stats(0).Guessed
		m.run(4 * rate)
		if m.stats(0).Guessed > guessed || s.Stats().Dropped.Garbage > 0 {
			t.Errorf("at %d Hz: %+v", rate, m.stats(0))
		}
	}
}

// battle is two clients among a crowd that fights until a tick.
func battle(t *testing.T, rate, crowd int, link netcode.Conditions, until sim.Tick) *match {
	m := newMatch(t, sim.Config{TickRate: rate, Level: yard()}, netcode.ServerOptions{})
	m.join(sim.Actor{Character: "mage"}, link, masher(sim.Tick(2*rate), until))
	m.join(sim.Actor{Character: "brawler"}, link, masher(sim.Tick(2*rate), until))
	m.run(2 * rate)
	for i := range crowd {
		m.crowd = append(m.crowd, simtest.Must(m.world.Spawn(sim.Actor{
			Character: []string{"default", "mage", "brawler"}[i%3], Position: vec{float32(i%12) + 8, 0, float32(i / 12)},
		})))
	}
	m.mob = masher(0, until)
	return m
}

func TestBattleComesRightAfterEveryKindOfTrouble(t *testing.T) {
	set := func(link netcode.Conditions) func(*seat) {
		return func(s *seat) { s.up.Conditions, s.down.Conditions = link, link }
	}
	for name, trouble := range map[string]func(*seat){
		"stall":            func(s *seat) { s.stalled = true },
		"no updates":       func(s *seat) { s.frozen = true },
		"mute":             func(s *seat) { s.muted = true },
		"deaf":             func(s *seat) { s.down.Loss = 1 },
		"heavy loss":       set(netcode.Conditions{Loss: 0.9}),
		"wild jitter":      set(netcode.Conditions{Latency: rules.Seconds(0.9), Jitter: rules.Seconds(0.9), Duplicates: 0.5}),
		"past the windows": set(oneWay(1200)),
	} {
		for _, rate := range []int{10, 60, 240} {
			t.Run(name, func(t *testing.T) {
				m := battle(t, rate, 12_000/(rate+60), rough, sim.Tick(9*rate))
				s := m.seats[0]
				m.run(rate)
				trouble(s)
				m.run(5 * rate)
				s.stalled, s.frozen, s.muted = false, false, false
				set(rough)(s)
				m.run(18 * rate)
				for _, s := range m.seats {
					m.expectAgreement(s, 45)
					m.expectSoundEvents(s)
				}
			})
		}
	}
}

func TestStalledClientSeesTheHeirOfItsActorsSlot(t *testing.T) {
	m := newMatch(t, sim.Config{}, netcode.ServerOptions{})
	s := m.join(sim.Actor{}, oneWay(0), idle)
	m.run(30)
	simtest.Check(m.world.Remove(s.actor))
	heir := simtest.Must(m.world.Spawn(sim.Actor{}))
	s.frozen = true
	m.run(60)
	s.frozen = false
	m.run(30)
	if heir.Slot() != s.actor.Slot() || !s.World().Has(heir) {
		t.Errorf("the client has %v, and not %v", s.World().IDs(), heir)
	}
}

func TestExtremeInputGivesNoMoreThanAFullStick(t *testing.T) {
	for _, size := range []float32{math.MaxFloat32, 1e19, 50, 1e-23, math.SmallestNonzeroFloat32} {
		for _, character := range []string{"default", "brawler", "charger", "mage", "cart"} {
			m := newMatch(t, sim.Config{}, netcode.ServerOptions{})
			s := m.join(sim.Actor{Character: character}, oneWay(0), func(w *sim.World, _ sim.ID) sim.Input {
				random := exact.NewStream(1, "extreme").At(0, int64(w.Tick()/9))
				return sim.Input{
					Move: mgl32.Vec2{size, -size}, Aim: mgl32.Vec2{-size, size},
					Held: sim.Buttons(random.Uint64()), Target: sim.ID(random.Uint64()),
				}
			})
			m.run(300)
			stick, place := simtest.Must(m.world.Input(s.actor)).Move, simtest.Must(m.world.Place(s.actor))
			if !(stick.Len() < 1.001 && place.Len() < 150) || s.Stats().Dropped.Garbage > 0 {
				t.Errorf("a %s with input of %v has the stick %v at %v: %+v", character, size, stick, place, s.Stats())
			}
		}
	}
}
