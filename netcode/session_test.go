package netcode_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/netcode"
	"github.com/riposte-sim/riposte/sim"
)

func TestHandshakeRefusesAnotherGameByName(t *testing.T) {
	for want, config := range map[string]sim.Config{
		"different rules":   {Characters: simtest.Characters("mage: {actions: {q: {range: 10.001}}}")},
		"a different level": {Level: yard()},
		"different components": {Extensions: []sim.Extension{
			{Components: []sim.ComponentType{sim.NewComponent[bool]("wet")}},
		}},
		"": {Characters: simtest.Characters("mage: {actions: {q: {range: 10}}}")},
	} {
		m := newMatch(t, sim.Config{}, netcode.ServerOptions{})
		s := m.join(sim.Actor{}, rough, idle)
		s.Client = netcode.NewClient(simtest.Must(sim.Compile(config)), netcode.ClientOptions{})
		m.run(60)
		refusal, refused := errors.AsType[*netcode.Refusal](s.Err())
		badRefusal := refused && (!strings.Contains(refusal.Error(), want) || s.Packet() != nil)
		if refused != (want != "") || m.stats(0).Connected == refused || badRefusal {
			t.Errorf("want %q, got %v and %+v", want, s.Err(), m.stats(0))
		}
	}
}

func TestReconnectingClientTakesOverAndTheOldOneIsIgnored(t *testing.T) {
	m := newMatch(t, sim.Config{}, netcode.ServerOptions{})
	s := m.join(sim.Actor{}, rough, masher(60, 300))
	m.join(sim.Actor{}, rough, masher(60, 300))
	oldHello := slices.Clone(s.Packet())
	m.run(150)
	oldInput := slices.Clone(s.Packet())
	s.Client = netcode.NewClient(m.world.Game(), netcode.ClientOptions{Session: 5})
	m.run(50)
	before, starts := m.stats(0).Dropped, len(m.starts(s.actor))
	m.Receive(0, oldHello)
	m.Receive(0, oldInput)
	if after := m.stats(0).Dropped; after.Stale != before.Stale+1 || after.Garbage != before.Garbage+1 {
		t.Errorf("the old session's packets took the drops from %+v to %+v", before, after)
	}
	m.run(300)
	m.expectAgreement(s, 50)
	if len(m.starts(s.actor)) == starts {
		t.Error("the new client has no control")
	}
}

func TestClientLosesItsActorWhenTheServerRemovesIt(t *testing.T) {
	m := newMatch(t, sim.Config{}, netcode.ServerOptions{})
	s := m.join(sim.Actor{}, rough, masher(30, 999))
	m.run(100)
	simtest.Check(m.world.Remove(s.actor))
	heir := simtest.Must(m.world.Spawn(sim.Actor{})) // in the same slot
	m.run(100)
	m.expectSoundEvents(s)
	if s.World().Has(s.actor) || !s.World().Has(heir) || len(m.starts(heir)) > 0 {
		t.Errorf("the client has %v", s.World().IDs())
	}
}

func TestBadPacketsAreCountedAndChangeNothing(t *testing.T) {
	play := func(meddle func(m *match)) *match {
		m := newMatch(t, sim.Config{Level: yard()}, netcode.ServerOptions{})
		m.join(sim.Actor{Character: "brawler"}, rough, masher(60, 999))
		m.join(sim.Actor{Character: "mage"}, oneWay(30), idle)
		for range 400 {
			m.run(1)
			meddle(m)
		}
		return m
	}
	random := rand.New(rand.NewPCG(1, 1))
	var old []byte
	calm, pestered := play(func(*match) {}), play(func(m *match) {
		good := slices.Clone(m.seats[1].Packet())
		flipped, noise := slices.Clone(good), make([]byte, random.IntN(60))
		flipped[random.IntN(len(good))] ^= 1 << random.IntN(8)
		for i := range noise {
			noise[i] = byte(random.Uint32())
		}
		if m.world.Tick() == 30 {
			old = good
		}
		bad := [][]byte{flipped, noise, good[:random.IntN(len(good))], make([]byte, 70_000), old}[m.world.Tick()%5]
		m.Receive(1, bad)
		m.Receive(99, good)
		m.seats[0].Receive(bad)
		if m.world.Tick() > 350 {
			for range 1000 {
				m.Receive(1, old)
			}
		}
	})
	drops := pestered.stats(1).Dropped
	sameClient := calm.seats[0].World().Hash() == pestered.seats[0].World().Hash()
	if calm.world.Hash() != pestered.world.Hash() || calm.stats(0) != pestered.stats(0) || !sameClient {
		t.Error("bad packets changed the match")
	}
	if drops.Garbage < 200 || drops.Oversized < 70 || drops.Stale < 60 || drops.Flood < 49_000 ||
		pestered.seats[0].Stats().Dropped.Garbage != 320 {
		t.Errorf("the server dropped %+v, and a client %+v", drops, pestered.seats[0].Stats().Dropped)
	}
}

func TestJoinRefusesATakenPeerOrActor(t *testing.T) {
	m := newMatch(t, sim.Config{}, netcode.ServerOptions{})
	s := m.join(sim.Actor{}, rough, idle)
	other := simtest.Must(m.world.Spawn(sim.Actor{}))
	if m.Join(1, s.actor) == nil || m.Join(0, other) == nil || m.Join(2, 0) == nil || m.Leave(9) == nil {
		t.Error("a bad join or leave was accepted")
	}
	if _, err := netcode.NewServer[int](m.world, netcode.ServerOptions{PacketSize: 100}); err == nil {
		t.Error("a packet size too small for an actor was accepted")
	}
}
