package netcode_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/netcode"
	"github.com/riposte-sim/riposte/sim"
)

func TestOthersMoveSmoothlyAndEndWhereTheServerHasThem(t *testing.T) {
	for name, link := range map[string]netcode.Conditions{"clean": oneWay(50), "rough": rough} {
		m := newMatch(t, sim.Config{}, netcode.ServerOptions{})
		s := m.join(sim.Actor{}, link, idle)
		runner := simtest.Must(m.world.Spawn(sim.Actor{Position: vec{-30, 0, 3}}))
		simtest.Check(m.world.SetInput(runner, sim.Input{Move: mgl32.Vec2{1, 0}}))
		m.run(120)
		for range 400 {
			before := simtest.Must(s.World().Place(runner))
			m.run(1)
			step := simtest.Must(s.World().Place(runner))[0] - before[0]
			if name == "clean" && mgl32.Abs(step-0.1) > 0.004 || step < 0 || step > 0.5 {
				t.Fatalf("%s: a step of %v m before tick %d", name, step, m.world.Tick())
			}
		}
		simtest.Check(m.world.SetInput(runner, sim.Input{}))
		m.run(60)
		m.expectAgreement(s, 50)
		updates := m.stats(0).Updates
		m.run(60)
		if m.stats(0).Updates != updates {
			t.Errorf("%s: an actor at rest is still being sent", name)
		}
	}
}

func TestCrowdThatComesAndGoesIsKeptWithinTheRadiusAndThePacketSize(t *testing.T) {
	const radius, size = 20, 900
	m := newMatch(t, sim.Config{}, netcode.ServerOptions{Radius: radius, PacketSize: size})
	seats := []*seat{
		m.join(sim.Actor{}, rough, masher(60, 700)),
		m.join(sim.Actor{Character: "mage"}, oneWay(400), masher(60, 700)),
	}
	random := exact.NewStream(1, "crowd").At(0, 0)
	var crowd []sim.ID
	for tick := range 1400 {
		for len(crowd) < 900 {
			crowd = append(crowd, simtest.Must(m.world.Spawn(sim.Actor{
				Character: []string{"default", "brawler", "mage"}[random.Below(3)],
				Position:  vec{random.Float() - 0.5, 0, random.Float() - 0.5}.Mul(70),
			})))
		}
		for _, id := range crowd {
			simtest.Check(m.world.SetInput(id, masher(0, 700)(m.world, id)))
		}
		if leaves := random.Below(len(crowd)); tick < 700 {
			simtest.Check(m.world.Remove(crowd[leaves]))
			crowd = slices.Delete(crowd, leaves, leaves+1)
		}
		sent := m.stats(0).BytesOut
		m.run(1)
		if m.stats(0).BytesOut-sent > size {
			t.Fatalf("a packet of %d bytes", m.stats(0).BytesOut-sent)
		}
	}
	for _, s := range seats {
		m.expectAgreement(s, radius)
		m.expectSoundEvents(s)
		centre := simtest.Must(m.world.Place(s.actor))
		for id, place := range s.World().Places() {
			if place.Sub(centre).Len() > radius*1.11 || s.Stats().Dropped.Garbage > 0 {
				t.Fatalf("%v is %v m away: %+v", id, place.Sub(centre).Len(), s.Stats())
			}
		}
	}
}

func TestLateJoinerSeesAndPredictsAnExtensionsStateAndMode(t *testing.T) {
	poison := sim.NewComponent[int32]("poison")
	m := newMatch(t, sim.Config{Extensions: []sim.Extension{{
		Components: []sim.ComponentType{poison},
		Systems: []sim.System{{Name: "poison", Run: func(w *sim.World) {
			for id, doses := range poison.Each(w) {
				if *doses > 0 && w.Tick()%20 == 0 {
					*doses--
					simtest.Check(w.Damage(id, 1))
				}
			}
		}}},
		Modes: []sim.Mode{{
			Name:  "wall_run",
			Enter: func(m *sim.Motion) bool { return !m.Grounded && m.World.Tick() < 50 },
			Drive: func(m *sim.Motion) bool { m.Velocity = vec{2, 0, 0}; return m.World.Tick() < 300 },
		}},
	}}}, netcode.ServerOptions{})
	other := simtest.Must(m.world.Spawn(sim.Actor{Position: vec{0, 5, 1}}))
	m.run(10)
	s := m.join(sim.Actor{Position: vec{0, 5, 0}}, oneWay(80), idle)
	s.muted = true
	*simtest.Must(poison.Of(m.world, other)), *simtest.Must(poison.Of(m.world, s.actor)) = 50, 50
	m.run(100)
	s.muted = false
	m.run(60)
	for _, id := range []sim.ID{other, s.actor} {
		state, doses := simtest.Must(s.World().State(id)), *simtest.Must(poison.Of(s.World(), id))
		if state.Mode != "wall_run" || doses < 40 || doses > 44 || state.Health != float32(50+doses) {
			t.Errorf("the client has %d doses in %+v", doses, state)
		}
	}
	m.run(300)
	if s.Stats().Corrections > 0 || simtest.Must(s.World().State(s.actor)).Mode != "ground" {
		t.Errorf("%+v", s.Stats())
	}
}

func shopMatch(t *testing.T, link netcode.Conditions, carts int, until sim.Tick) *match {
	d := simtest.Level(`{floor: 0, checkouts: [{min: [5, 0, 5], max: [8, 2, 8]}], boxes: [
		{min: [-9, 0, -9], max: [-8, 9, 9]}, {min: [8, 0, -9], max: [9, 9, 9]},
		{min: [-9, 0, -9], max: [9, 9, -8]}, {min: [-9, 0, 8], max: [9, 9, 9]}]}`)
	m := newMatch(t, sim.Config{Level: simtest.Must(level.Build(d))}, netcode.ServerOptions{})
	for i := range carts {
		m.join(sim.Actor{Character: "cart", Position: vec{float32(2*i - 7), 0, 0}}, link, masher(60, until))
	}
	for i := range 100 {
		simtest.Must(m.world.SpawnProduct(sim.Product{Position: vec{float32(i%10) - 5, 0, float32(i/10) - 5}, Price: 2}))
	}
	return m
}

func TestInTheShopNoProductHasTwoOwnersOrJumpsAtADrop(t *testing.T) {
	m, drops := shopMatch(t, rough, 8, 1800), 0
	type change struct {
		product sim.ID
		number  uint32
	}
	truth := map[change]components.ProductState{}
	for range 2300 {
		before := make([]map[sim.ID]sim.Entry, len(m.seats))
		for i, s := range m.seats {
			before[i] = map[sim.ID]sim.Entry{}
			if s.World() != nil {
				for entry := range s.World().Ledger() {
					before[i][entry.ID] = entry
				}
			}
		}
		m.run(1)
		for _, id := range m.world.ProductIDs() {
			state := simtest.Must(m.world.ProductState(id))
			truth[change{id, state.Changes}] = state
		}
		for i, s := range m.seats {
			for id, was := range before[i] {
				now, err := s.World().Product(id)
				state, _ := s.World().ProductState(id)
				if err == nil && state != truth[change{id, state.Changes}] {
					t.Fatalf("a client has %+v, which the server never had", state)
				}
				switch {
				case now.Phase != components.ProductFalling:
				case was.Phase != components.ProductFalling:
					drops++
					if now.Position != state.DropPlace() {
						t.Fatalf("dropped at %v, and first seen at %v", state.DropPlace(), now.Position)
					}
				case now.Position != state.DropPlace() && now.Position.Sub(was.Position).Len() > 0.45:
					t.Fatalf("a falling product jumped from %v to %v", was.Position, now.Position)
				}
			}
		}
	}
	for _, s := range m.seats {
		m.expectAgreement(s, 50)
		m.expectSoundEvents(s)
	}
	if drops < 100 || m.world.Tally().Sold == 0 {
		t.Errorf("too little happened: %d drops and %+v", drops, m.world.Tally())
	}
}

func TestProductsAreSentAtTheirTablesRatesAndChangesAtOnce(t *testing.T) {
	m := newMatch(t, sim.Config{}, netcode.ServerOptions{})
	stroll := func(*sim.World, sim.ID) sim.Input { return sim.Input{Move: mgl32.Vec2{0.3, 0}} }
	s := m.join(sim.Actor{Character: "cart"}, oneWay(0), stroll)
	id := simtest.Must(m.world.SpawnProduct(sim.Product{Position: vec{0, 900, 0}}))
	updatesIn := func(ticks int) int {
		before := m.stats(0).Updates
		m.run(ticks)
		return m.stats(0).Updates - before
	}
	m.run(30)
	falls := updatesIn(60)
	simtest.Check(m.world.SetProductState(id, components.ProductGrabbed, s.actor))
	simtest.Check(m.world.SetProductState(id, components.ProductFalling, 0))
	atOnce := updatesIn(1)
	m.run(10)
	fallsAgain := updatesIn(60)
	simtest.Check(m.world.SetProductState(id, components.ProductGrabbed, s.actor))
	simtest.Check(m.world.SetProductState(id, components.ProductLoaded, 0))
	m.run(10)
	if got := []int{falls, atOnce, fallsAgain, updatesIn(180)}; !slices.Equal(got, []int{20, 1, 30, 3}) {
		t.Errorf("updates on display, at a change, falling and loaded: %v", got)
	}
	expectRefusal := s.World().SetProductState(id, components.ProductPaid, 0)
	if expectRefusal == nil {
		t.Error("a client changed a product")
	}
}

func TestHolderThatLeavesWhileReelingInDropsItsProduct(t *testing.T) {
	m := newMatch(t, sim.Config{}, netcode.ServerOptions{})
	grab := simtest.Must(m.world.Game().Button("grab"))
	m.join(sim.Actor{Character: "cart"}, oneWay(50), tapOn(60, grab, false))
	opposite := sim.Actor{Character: "cart", Position: vec{0, 0, 5}, Facing: mgl32.Vec2{0, -1}}
	rival := m.join(opposite, rough, tapOn(150, grab, false))
	id := simtest.Must(m.world.SpawnProduct(sim.Product{Position: vec{0, 0, 3.5}}))
	m.run(70)
	simtest.Check(m.Leave(0))
	m.run(200)
	var phases []components.ProductPhase
	for _, e := range rival.events {
		if _, to := e.Phases(); e.Kind == sim.ProductChanged {
			phases = append(phases, to)
		}
	}
	want := []components.ProductPhase{
		components.ProductGrabbed, components.ProductFalling, components.ProductGrabbed, components.ProductLoaded,
	}
	m.expectAgreement(rival, 50)
	if !slices.Equal(phases, want) || simtest.Must(rival.World().Product(id)).Owner != rival.actor {
		t.Errorf("the rival saw %v", phases)
	}
}

func TestOthersSeeAStunAndAnEffectEndWhenTheServerDoes(t *testing.T) {
	const hexer = `hexer: {actions: {hex: {button: hex, hits: [{radius: 3, stun: 90t,
		effects: [{name: hexed, duration: 120t, speed: 0.5}]}]}}}`
	m := newMatch(t, sim.Config{Characters: simtest.Characters(hexer)}, netcode.ServerOptions{})
	s := m.join(sim.Actor{Position: vec{20, 0, 0}}, oneWay(50), idle)
	ids := simtest.Must(m.world.SpawnAll([]sim.Actor{{Character: "hexer"}, {Position: vec{0, 0, 1}}}))
	m.run(120)
	simtest.Check(m.world.SetInput(ids[0], sim.Input{Pressed: simtest.Must(m.world.Game().Button("hex"))}))
	m.run(1)
	from := m.world.Tick() // the first tick after the hit
	m.run(40)
	w := s.World()
	stun, effects := sim.Tick(simtest.Must(w.State(ids[1])).Stun), simtest.Must(w.Effects(ids[1], nil))
	if want := from + 90 - w.Tick(); stun != want {
		t.Errorf("the client sees a stun of %d ticks, want %d", stun, want)
	}
	if want := from + 120 - w.Tick(); len(effects) != 1 || effects[0].Name != "hexed" || effects[0].Ticks != want {
		t.Errorf("the client sees %+v, want a hex of %d ticks", effects, want)
	}
	m.run(120)
	if state := simtest.Must(w.State(ids[1])); state.Stun != 0 || len(simtest.Must(w.Effects(ids[1], nil))) != 0 {
		t.Errorf("the client still sees a stun or an effect on %+v", state)
	}
}
