package netcode_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/netcode"
	"github.com/riposte-sim/riposte/sim"
)

func TestAComponentCostsOnlyWhereItIsSentAndChanges(t *testing.T) {
	const actors, ticks = 200, 120
	// bytesDown is for one Vec3 on each of the others, which so many of them change on each tick.
	bytesDown := func(changing int, start vec, scopes ...sim.Scope) int {
		var extension sim.Extension
		var goal *sim.Component[vec]
		for _, scope := range scopes {
			goal = sim.NewComponent[vec]("goal").WithScope(scope)
			extension.Components = append(extension.Components, goal)
		}
		m := extendedMatch(t, extension)
		m.join(sim.Actor{}, oneWay(50), idle)
		m.mob = func(*sim.World, sim.ID) sim.Input { return sim.Input{Move: mgl32.Vec2{0.3, 0.2}} }
		for i := range actors {
			m.crowd = append(m.crowd, simtest.Must(m.world.Spawn(sim.Actor{Position: vec{float32(i % 15), 0, float32(i / 15)}})))
			if goal != nil {
				goal.All(m.world)[1+i] = start
			}
		}
		m.seconds(2)
		before := m.stats(0).BytesOut
		for range ticks {
			for i := range changing {
				goal.All(m.world)[1+i] = m.world.Positions()[1+i].Add(vec{0.1, float32(m.world.Tick()), 0.3})
			}
			m.run(1)
		}
		return (m.stats(0).BytesOut - before) * 60 / ticks
	}
	none, all := bytesDown(0, vec{}), bytesDown(actors, vec{}, sim.ScopeAll)
	few := bytesDown(5, vec{}, sim.ScopeAll)
	t.Logf("bytes a second: %d with no component, %d with one for all, %d with one that 5 use", none, all, few)
	// Each of 20 updates a second has three floats, of under 6 bytes each.
	if all < 2*none || few > none+5*20*3*6 {
		t.Errorf("%d bytes a second with no component, %d with one for all, and %d if few use it", none, all, few)
	}
	for name, got := range map[string]int{
		"the server's": bytesDown(actors, vec{}, sim.ScopeServer), "the owner's": bytesDown(actors, vec{}, sim.ScopeOwner),
		"zero": bytesDown(0, vec{}, sim.ScopeAll), "unchanged": bytesDown(0, vec{1, 2, 3}, sim.ScopeAll),
	} {
		if got > none+none/100 { // values that were sent on joining shift the turns of later updates a little
			t.Errorf("a component that is %s takes %d bytes a second, against %d with none", name, got, none)
		}
	}
}

func TestEachScopeReachesItsPlayersAndNoOthers(t *testing.T) {
	server := sim.NewComponent[[3]uint8]("server").WithScope(sim.ScopeServer)
	owner := sim.NewComponent[uint8]("owner").WithScope(sim.ScopeOwner)
	all := sim.NewComponent[uint8]("all")
	plan := sim.NewWorldComponent[uint64]("plan").WithScope(sim.ScopeServer)
	run := func(w *sim.World) {
		random := exact.NewStream(w.Seed(), "secrets").At(0, int64(w.Tick()))
		for id, count := range owner.Each(w) {
			secret := simtest.Must(server.Of(w, id))
			if w.IsReplica() && (*secret != [3]uint8{} || plan.Get(w) != 0) {
				t.Errorf("tick %d of a client begins with %v and %v", w.Tick(), *secret, plan.Get(w))
			}
			*count, *secret = *count+1, [3]uint8{uint8(random.Uint64()), 1, 1}
			*simtest.Must(all.Of(w, id)) = 7
		}
		for range server.Each(w) {
			if w.IsReplica() {
				t.Error("a client goes through the server's components")
			}
		}
		*simtest.Must(plan.Of(w)) = random.Uint64()
	}
	const checksumSize, keyEnd = 4, 9 // the checksum and a first packet's key are random
	play := func(seed uint64) (bodies [][]byte) {
		m := extendedMatch(t, sim.Extension{
			Components: []sim.ComponentType{server, plan, gates, owner, all}, Systems: []sim.System{{Name: "run", Run: run}},
		})
		m.world.Reset(seed)
		s, other := m.join(sim.Actor{}, oneWay(50), masher(0, 999)), m.join(sim.Actor{}, oneWay(50), idle)
		s.tap = func(packet []byte) { bodies = append(bodies, slices.Clone(packet[keyEnd:len(packet)-checksumSize])) }
		m.seconds(2)
		w := s.World()
		read := func(c *sim.Component[uint8], id sim.ID) uint8 { return *simtest.Must(c.Of(w, id)) }
		got := []uint8{read(owner, s.actor), read(owner, other.actor), read(all, s.actor), read(all, other.actor)}
		if !slices.Equal(got, []uint8{uint8(w.Tick()), 0, 7, 7}) || s.Stats().Corrections > 0 {
			t.Errorf("on tick %d the client has %v: %+v", w.Tick(), got, s.Stats())
		}
		return bodies
	}
	if one := play(1); len(one) == 0 || !slices.EqualFunc(one, play(2), bytes.Equal) {
		t.Error("the packets depend on what only the server has")
	}
}

func TestALargeComponentOfTheServersNeedsNoLargerPacket(t *testing.T) {
	memory := sim.NewComponent[[100_000]uint8]("memory").WithScope(sim.ScopeServer)
	game := simtest.Must(sim.Compile(sim.Config{Extensions: []sim.Extension{{Components: []sim.ComponentType{memory}}}}))
	_, err := netcode.NewServer[int](game.NewWorld(1), netcode.ServerOptions{PacketSize: netcode.DefaultPacketSize})
	if err != nil {
		t.Error(err)
	}
}

func TestAClientWithAnotherScopeIsRefused(t *testing.T) {
	listing := func(scope sim.Scope) sim.Extension {
		return sim.Extension{Components: []sim.ComponentType{sim.NewComponent[bool]("wet").WithScope(scope)}}
	}
	m := extendedMatch(t, listing(sim.ScopeOwner))
	s := m.join(sim.Actor{}, oneWay(0), idle)
	s.Client = netcode.NewClient(extendedMatch(t, listing(sim.ScopeServer)).world.Game(), netcode.ClientOptions{})
	m.run(5)
	if m.stats(0).Refusal == nil || !m.stats(0).Refusal.Components {
		t.Errorf("%+v", m.stats(0))
	}
}

func TestCustomInputIsPredictedAndReachesOnlyTheServer(t *testing.T) {
	sums := sim.NewComponent[uint32]("sum").WithScope(sim.ScopeOwner)
	add := func(w *sim.World) {
		for id, sum := range sums.Each(w) {
			custom := simtest.Must(w.Input(id)).Custom
			*sum += uint32(custom[0]) + uint32(custom[14])
		}
	}
	m := extendedMatch(t, sim.Extension{
		CustomInput: 15, Components: []sim.ComponentType{sums}, Systems: []sim.System{{Name: "add", Run: add}},
	})
	s := m.join(sim.Actor{}, oneWay(100), func(w *sim.World, _ sim.ID) sim.Input {
		if w.Tick() < 100 || w.Tick() >= 200 {
			return sim.Input{}
		}
		return sim.Input{Custom: sim.CustomInput{0: uint8(w.Tick()), 14: 2}}
	})
	other := m.join(sim.Actor{}, oneWay(100), idle)
	m.run(150)
	if seen := simtest.Must(other.World().Input(s.actor)).Custom; seen != (sim.CustomInput{}) {
		t.Errorf("another player has the input %v", seen)
	}
	m.run(100)
	const want = (100+199)*100/2 + 2*100
	got, predicted := *simtest.Must(sums.Of(m.world, s.actor)), *simtest.Must(sums.Of(s.World(), s.actor))
	if got != want || predicted != want || s.Stats().Corrections > 0 {
		t.Errorf("the server has %d and the client %d, want %d: %+v", got, predicted, want, s.Stats())
	}
	s.Update(sim.Input{Custom: sim.CustomInput{15: 1}})
	if s.Err() == nil {
		t.Error("a byte that the game lacks is no error")
	}
}
