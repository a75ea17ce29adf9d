package netcode_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/netcode"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

func runner(*sim.World, sim.ID) sim.Input { return sim.Input{Move: mgl32.Vec2{1, 0}} }

func TestPauseLeavesTheClientsLeadAsItWas(t *testing.T) {
	for _, rate := range []int{10, 60, 240} {
		m := newMatch(t, sim.Config{TickRate: rate}, netcode.ServerOptions{})
		s := m.join(sim.Actor{}, oneWay(100), masher(sim.Tick(rate), sim.Tick(5*rate)))
		for range 3 { // a lobby, and two pauses
			m.paused = true
			m.run(10 * rate)
			paused := s.Stats().Paused
			m.paused = false
			m.run(rate)
			// A round trip, the margin, and a few ticks of rounding.
			stats, mostLead := s.Stats(), rate*3/10+4
			if !paused || stats.Paused || stats.Lead > mostLead || stats.Corrections > 0 || m.stats(0).Dropped.Flood > 0 {
				t.Fatalf("at %d Hz: %+v and %+v", rate, stats, m.stats(0))
			}
		}
	}
}

func TestChangesInALobbyReachTheClient(t *testing.T) {
	m := newMatch(t, sim.Config{}, netcode.ServerOptions{})
	m.paused = true
	s := m.join(sim.Actor{}, rough, idle)
	m.run(60)
	simtest.Check(m.world.Teleport(s.actor, vec{500, 0, 0}))
	simtest.Must(m.world.Spawn(sim.Actor{Position: vec{505, 0, 0}}))
	m.run(60)
	m.expectAgreement(s, 50)
}

func TestClientsFollowAWorldThatIsRestored(t *testing.T) {
	for _, played := range []int{1, 30, 600} {
		m := newMatch(t, sim.Config{}, netcode.ServerOptions{})
		s := m.join(sim.Actor{}, rough, masher(0, 9999))
		m.join(sim.Actor{}, rough, idle)
		m.run(60)
		var saved sim.Snapshot
		m.world.Save(&saved)
		simtest.Must(m.world.Spawn(sim.Actor{Position: vec{2, 0, -2}}))
		m.run(played)
		simtest.Check(m.world.Restore(&saved))
		simtest.Must(m.world.SpawnProduct(sim.Product{Position: vec{-2, 0, 2}})) // under the id that the actor had
		m.events, s.control = nil, tapOn(120, simtest.Must(m.world.Game().Button("jump")), false)
		m.run(240)
		if got := m.starts(s.actor); !slices.Contains(got, 120) {
			t.Errorf("%d ticks back, actions started on %v", played, got)
		}
		m.expectAgreement(s, 50)
		settled := 0
		for _, e := range s.events {
			if e.Status == netcode.Predicted {
				settled--
			} else if !e.First {
				settled++
			}
		}
		if settled != 0 {
			t.Errorf("%d predictions were never settled", -settled)
		}
	}
}

func TestPacketsGoOutOnceWheneverTheHostAsks(t *testing.T) {
	m := newMatch(t, sim.Config{TickRate: 120}, netcode.ServerOptions{})
	for range 3 {
		m.join(sim.Actor{}, oneWay(0), idle)
	}
	m.run(20)
	count := func(each func(peer int)) (packets int) {
		for peer := range m.Packets() {
			each(peer)
			packets++
		}
		return packets
	}
	for _, steps := range []int{3, 2, 2, 7, 2} {
		for range steps {
			simtest.Must(m.Step())
		}
		if first, second := count(func(int) {}), count(func(int) {}); first != 3 || second != 0 {
			t.Errorf("after %d steps, %d packets and then %d", steps, first, second)
		}
	}
	m.Idle()
	m.Idle()
	if got := count(func(peer int) { simtest.Check(m.Leave(peer)) }); got != 3 {
		t.Errorf("%d packets while peers left", got)
	}
}

func TestPeerThatNeverSaysHelloStandsStillAndIsSilentSinceItJoined(t *testing.T) {
	m := newMatch(t, sim.Config{}, netcode.ServerOptions{})
	m.run(1000)
	s := m.join(sim.Actor{}, oneWay(0), runner)
	s.muted = true
	simtest.Check(m.world.SetInput(s.actor, runner(nil, 0)))
	m.run(10)
	stats, place := m.stats(0), simtest.Must(m.world.Place(s.actor))
	if stats.Silent != 10 || s.Stats().Silent != 10 || stats.PacketsOut > 0 || place != (vec{}) {
		t.Errorf("%+v", stats)
	}
}

func TestNewProductDoesNotFlicker(t *testing.T) {
	for phase := range 4 {
		m := newMatch(t, sim.Config{}, netcode.ServerOptions{})
		simtest.Must(m.world.Spawn(sim.Actor{Position: vec{9, 0, 9}}))
		s := m.join(sim.Actor{Character: "cart"}, oneWay(0), idle)
		brief := netcode.ClientOptions{Delay: rules.Seconds(0.01)} // a longer delay would hide the drop
		s.Client = netcode.NewClient(m.world.Game(), brief)
		m.run(60 + phase)
		id := simtest.Must(m.world.SpawnProduct(sim.Product{Position: vec{0, 0, 2}}))
		simtest.Check(m.world.SetProductState(id, components.ProductGrabbed, s.actor))
		for tick, seen := 0, false; tick < 30; tick++ {
			m.run(1)
			has := s.World().Has(id)
			if !has && (seen || tick > 10) {
				t.Fatalf("the product is missing after %d ticks", tick)
			}
			seen = has
		}
	}
}

func TestOthersHearOfAnActorThatIsRemovedAsItDies(t *testing.T) {
	m := newMatch(t, sim.Config{}, netcode.ServerOptions{})
	s := m.join(sim.Actor{}, oneWay(30), idle)
	other := simtest.Must(m.world.Spawn(sim.Actor{Position: vec{3, 0, 0}}))
	m.run(30)
	simtest.Check(m.world.Damage(other, 1000))
	simtest.Check(m.world.Remove(other))
	m.run(30)
	if !slices.ContainsFunc(s.events, func(e netcode.Event) bool { return e.Kind == sim.Died && e.Actor == other }) {
		t.Errorf("%+v", s.events)
	}
}
