package netcode_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/netcode"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

func TestOnlyTheServersSystemsSpawnAndRemove(t *testing.T) {
	const summons, dismissal = 60, 200
	summon := sim.System{Name: "summon", Run: func(w *sim.World) {
		switch w.Tick() {
		case summons:
			simtest.Must(w.Spawn(sim.Actor{Position: vec{2, 0, 0}}))
		case dismissal: // whom that takes depends on what the world has
			simtest.Check(w.Remove(w.IDs()[1]))
		}
	}}
	m := newMatch(t, sim.Config{Extensions: []sim.Extension{{Systems: []sim.System{summon}}}}, netcode.ServerOptions{})
	s := m.join(sim.Actor{}, oneWay(100), idle)
	simtest.Must(m.world.Spawn(sim.Actor{Position: vec{500, 0, 0}})) // out of sight, so its id is free on the client
	m.run(summons / 2)
	for range 300 {
		m.run(1)
		for id, got := range s.World().Places() { // nobody moves
			want, err := m.world.Place(id)
			if got != want || err != nil {
				t.Fatalf("on tick %d the client has %v at %v, and the server at %v", m.world.Tick(), id, got, want)
			}
		}
		if m.world.Tick() > summons+30 && len(s.World().IDs()) != 2 {
			t.Fatalf("on tick %d the client has %v", m.world.Tick(), s.World().IDs())
		}
	}
	m.expectAgreement(s, 50)
}

func TestEntityIsShownAsLongWhetherOrNotItsSlotIsReused(t *testing.T) {
	const delay = 30 // ticks
	for _, reused := range []bool{false, true} {
		m := newMatch(t, sim.Config{}, netcode.ServerOptions{})
		s := m.join(sim.Actor{}, oneWay(0), idle)
		s.Client = netcode.NewClient(m.world.Game(), netcode.ClientOptions{Delay: rules.Seconds(delay / 60.0)})
		// Several come and go within one delay, each living 12 ticks.
		shown, gone := map[sim.ID]int{}, map[sim.ID]sim.Tick{}
		m.seconds(2)
		var living sim.ID
		for tick := range 200 {
			if tick%12 == 0 && living != 0 {
				simtest.Check(m.world.Remove(living))
				gone[living], living = m.world.Tick(), 0
			}
			if tick == 0 || tick%12 == 0 && tick < 100 && reused {
				living = simtest.Must(m.world.Spawn(sim.Actor{Position: vec{float32(tick) / 10, 0, 3}}))
			}
			m.run(1)
			for _, id := range s.World().IDs() {
				shown[id] = int(m.world.Tick())
			}
		}
		for id, tick := range gone {
			// An entity is noticed within a scan, which is 4 ticks, and then a packet.
			if late := shown[id] - int(tick) - delay; late < 0 || late > 6 {
				t.Errorf("reused %v: %v went on tick %d, and was last shown on %d", reused, id, tick, shown[id])
			}
		}
		m.expectAgreement(s, 50)
	}
}

func TestPacketsSayNothingOfTheSeed(t *testing.T) {
	const checksumSize, keyEnd = 4, 9 // the checksum and a first packet's key are random
	play := func(seed uint64) (bodies [][]byte) {
		m := newMatch(t, sim.Config{}, netcode.ServerOptions{})
		m.world.Reset(seed)
		s := m.join(sim.Actor{}, oneWay(50), masher(0, 999))
		s.tap = func(packet []byte) { bodies = append(bodies, slices.Clone(packet[keyEnd:len(packet)-checksumSize])) }
		m.seconds(2)
		if s.World().Seed() != 0 || !s.World().IsReplica() {
			t.Errorf("the client has the seed %d", s.World().Seed())
		}
		return bodies
	}
	if one := play(0x0123456789abcdef); len(one) == 0 || !slices.EqualFunc(one, play(0xfedcba9876543210), bytes.Equal) {
		t.Error("the packets of a match with no randomness in it depend on its seed")
	}
}

func TestExtensionsRandomnessIsTheServersUnlessItsSeedIsInAComponent(t *testing.T) {
	type loot struct{ Seed, Sum uint64 }
	looted := sim.NewComponent[loot]("loot")
	for _, public := range []bool{false, true} {
		roll := sim.System{Name: "roll", Run: func(w *sim.World) {
			for id, l := range looted.Each(w) {
				seed := w.Seed()
				if public {
					seed = l.Seed
				}
				random := exact.NewStream(seed, "loot").At(uint64(id), int64(w.Tick()))
				if w.Tick() < 120 {
					l.Sum += uint64(random.Below(6))
				}
			}
		}}
		extension := sim.Extension{Components: []sim.ComponentType{looted}, Systems: []sim.System{roll}}
		m := newMatch(t, sim.Config{Extensions: []sim.Extension{extension}}, netcode.ServerOptions{})
		s := m.join(sim.Actor{}, oneWay(50), idle)
		simtest.Must(looted.Of(m.world, s.actor)).Seed = 99
		m.seconds(3)
		got, want := *simtest.Must(looted.Of(s.World(), s.actor)), *simtest.Must(looted.Of(m.world, s.actor))
		if got != want || public != (s.Stats().Corrections == 0) {
			t.Errorf("public %v: the client has %v, and the server %v: %+v", public, got, want, s.Stats())
		}
	}
}
