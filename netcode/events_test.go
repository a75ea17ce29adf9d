package netcode_test

import (
	"slices"
	"testing"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/netcode"
	"github.com/riposte-sim/riposte/sim"
)

var chime = sim.NewEvent("chime")

// belfry is two clients, and an actor of the host's that gives as many events as a test wants.
type belfry struct {
	*match
	bell sim.ID
}

func newBelfry(t *testing.T, link netcode.Conditions) belfry {
	config := sim.Config{Extensions: []sim.Extension{{Events: []*sim.EventType{chime}}}}
	m := newMatch(t, config, netcode.ServerOptions{})
	m.join(sim.Actor{}, link, idle)
	m.join(sim.Actor{}, link, idle)
	m.seconds(1)
	return belfry{m, simtest.Must(m.world.Spawn(sim.Actor{}))}
}

// ring makes events whose values count from 0. Every few name the first client's actor, unless that is 0.
func (b belfry) ring(count, ownEvery int) {
	for i := range count {
		var target sim.ID
		if ownEvery > 0 && i%ownEvery == 0 {
			target = b.seats[0].actor
		}
		simtest.Check(chime.Emit(b.world, b.bell, target, float32(i)))
	}
}

// heard is the server's events as a client has been given them.
func (s *seat) heard() (events []sim.Event) {
	for _, e := range s.events {
		if e.Status == netcode.Confirmed {
			events = append(events, e.Event)
		}
	}
	return events
}

func (m *match) expectAllEvents() {
	m.t.Helper()
	for number, s := range m.seats {
		got := s.heard()
		if len(got) == 0 || !slices.Equal(got, m.events) || s.Stats().LostEvents+m.stats(number).LostEvents > 0 {
			m.t.Errorf("client %d has other events, %d for %d: %+v", number, len(got), len(m.events), s.Stats())
		}
	}
}

func TestEveryDeathOfOneTickArrives(t *testing.T) {
	for _, c := range []struct {
		count   int
		link    netcode.Conditions
		removed bool
	}{{2000, oneWay(0), false}, {2000, rough, true}, {30_000, oneWay(30), true}} {
		m := newMatch(t, sim.Config{}, netcode.ServerOptions{})
		m.join(sim.Actor{}, c.link, idle)
		victims := simtest.Must(m.world.SpawnAll(make([]sim.Actor, c.count)))
		m.seconds(0.5) // too short for all of them to be sent
		for _, id := range victims {
			simtest.Check(m.world.Kill(id))
			if c.removed {
				simtest.Check(m.world.Remove(id))
			}
		}
		m.seconds(15)
		m.expectAllEvents()
		deaths := slices.DeleteFunc(m.events, func(e sim.Event) bool { return e.Kind != sim.Died })
		if len(deaths) != c.count {
			t.Errorf("%d of %d died", len(deaths), c.count)
		}
	}
}

func TestDeathOfAnActorThatCameAndWentUnseenArrives(t *testing.T) {
	b := newBelfry(t, oneWay(0))
	simtest.Check(b.world.Kill(b.bell))
	simtest.Check(b.world.Remove(b.bell))
	b.seconds(1)
	b.expectAllEvents()
}

func TestOwnEventsAndOthersKeepTheirOrderThroughABurst(t *testing.T) {
	b := newBelfry(t, oneWay(0))
	b.ring(6000, 3)
	b.run(1)
	b.ring(1000, 7)
	b.seconds(3)
	b.expectAllEvents()
}

func TestOwnEventsDoNotWaitLongForABacklog(t *testing.T) {
	b := newBelfry(t, oneWay(30))
	s := b.seats[0]
	b.ring(200_000, 0)
	s.control = tapOn(s.World().Tick()+2, simtest.Must(b.world.Game().Button("jump")), false)
	b.seconds(3)
	if withdrawn := b.expectSoundEvents(s); withdrawn > 0 || len(b.starts(s.actor)) != 1 || len(s.events) > 100_000 {
		t.Errorf("%d predictions were withdrawn, among %d events", withdrawn, len(s.events))
	}
	b.seconds(30)
	if got := len(s.heard()); got != len(b.events) {
		t.Errorf("%d of %d events came", got, len(b.events))
	}
}

func TestEventsOfARoundOutliveItsRestart(t *testing.T) {
	b := newBelfry(t, oneWay(50))
	var saved sim.Snapshot
	b.world.Save(&saved)
	b.seconds(1)
	b.ring(3000, 5)
	b.run(1)
	simtest.Check(b.world.Restore(&saved))
	b.seconds(2)
	b.expectAllEvents()
}

func TestClientIsToldHowManyEventsAnOutageCost(t *testing.T) {
	const count, window = 5000, 2048
	for seconds, want := range map[float64]int{8: 0, 12: count - window} {
		b := newBelfry(t, oneWay(30))
		s := b.seats[0]
		s.up.Loss, s.down.Loss = 1, 1
		b.ring(count, 0)
		b.seconds(seconds)
		s.up.Loss, s.down.Loss = 0, 0
		b.seconds(3)
		told := s.Stats().LostEvents == want && b.stats(0).LostEvents == want
		if !told || !slices.Equal(s.heard(), b.events[:count-want]) {
			t.Errorf("after %v s, %d events came: %+v", seconds, len(s.heard()), s.Stats())
		}
	}
}

func TestBacklogIsBoundedAndLosesItsOldest(t *testing.T) {
	const window, backlog, beyond = 2048, 1 << 20, 100
	b := newBelfry(t, oneWay(0))
	b.ring(window+backlog+beyond, 0)
	b.seconds(1)
	for _, s := range b.seats {
		if got := s.heard()[window].Value; got != window+beyond || s.Stats().LostEvents != beyond {
			t.Errorf("the events go on from %v: %+v", got, s.Stats())
		}
	}
}
