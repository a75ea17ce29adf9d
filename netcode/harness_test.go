package netcode_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/netcode"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

type vec = mgl32.Vec3

func oneWay(milliseconds float64) netcode.Conditions {
	return netcode.Conditions{Latency: rules.Seconds(milliseconds / 1000)}
}

var rough = netcode.Conditions{
	Latency: rules.Seconds(0.075), Jitter: rules.Seconds(0.02), Loss: 0.1, Duplicates: 0.05, Reordering: 0.05,
}

// match is a server and its clients over simulated links.
type match struct {
	*netcode.Server[int]
	t      testing.TB
	world  *sim.World
	seats  []*seat
	events []sim.Event
	paused bool
	// crowd is actors of the host's, and mob steers them.
	crowd []sim.ID
	mob   netcode.Controller
	// afterStep, if given, is the host's turn before the packets go out.
	afterStep func()
}

type seat struct {
	*netcode.Client
	actor    sim.ID
	up, down *netcode.Link
	control  netcode.Controller
	// muted loses all that the client sends.
	muted bool
	// frozen receives and sends but does not update, and stalled leaves its packets waiting too.
	frozen, stalled bool
	waiting         [][]byte
	events          []netcode.Event
	// tap, if given, sees the packets that reach the client while it is not stalled.
	tap func(packet []byte)
}

func newMatch(t testing.TB, config sim.Config, options netcode.ServerOptions) *match {
	world := simtest.Must(sim.Compile(config)).NewWorld(7)
	return &match{Server: simtest.Must(netcode.NewServer[int](world, options)), t: t, world: world}
}

func idle(*sim.World, sim.ID) sim.Input { return sim.Input{} }

func (m *match) join(actor sim.Actor, link netcode.Conditions, control netcode.Controller) *seat {
	number, game := len(m.seats), m.world.Game()
	s := &seat{
		Client: netcode.NewClient(game, netcode.ClientOptions{Session: uint32(100 + number)}), control: control,
		actor: simtest.Must(m.world.Spawn(actor)),
		up:    netcode.NewLink(link, game.TickRate(), 1, fmt.Sprint("up", number)),
		down:  netcode.NewLink(link, game.TickRate(), 1, fmt.Sprint("down", number)),
	}
	simtest.Check(m.Join(number, s.actor))
	m.seats = append(m.seats, s)
	return s
}

func (m *match) run(ticks int) {
	for range ticks {
		for number, s := range m.seats {
			s.tick()
			for packet := range s.up.Advance() {
				m.Receive(number, packet)
			}
		}
		for _, id := range m.crowd {
			simtest.Check(m.world.SetInput(id, m.mob(m.world, id)))
		}
		if m.paused {
			m.Idle()
		} else {
			m.events = append(m.events, simtest.Must(m.Step())...)
		}
		if m.afterStep != nil {
			m.afterStep()
		}
		for number, packet := range m.Packets() {
			m.seats[number].down.Send(packet)
		}
	}
}

func (s *seat) tick() {
	if s.stalled {
		for packet := range s.down.Advance() {
			s.waiting = append(s.waiting, slices.Clone(packet))
		}
		return
	}
	for ; len(s.waiting) > 0; s.waiting = s.waiting[1:] {
		s.Receive(s.waiting[0])
	}
	for packet := range s.down.Advance() {
		s.Receive(packet)
		if s.tap != nil {
			s.tap(packet)
		}
	}
	if !s.frozen {
		s.events = append(s.events, s.UpdateWith(s.control)...)
	}
	if packet := s.Packet(); !s.muted {
		s.up.Send(packet)
	}
}

func (m *match) stats(number int) netcode.PeerStats {
	stats, _ := m.Stats(number)
	return stats
}

// starts lists the ticks on which the server started an actor's actions.
func (m *match) starts(actor sim.ID) (ticks []sim.Tick) {
	for _, e := range m.events {
		if e.Kind == sim.ActionStarted && e.Actor == actor {
			ticks = append(ticks, e.Tick)
		}
	}
	return ticks
}

// masher is random input that depends only on the actor and the tick, from one tick until another.
func masher(from, until sim.Tick) netcode.Controller {
	return func(w *sim.World, id sim.ID) (input sim.Input) {
		if w.Tick() < from || w.Tick() >= until {
			return input
		}
		starting, holding, _ := w.Game().ButtonsOf(simtest.Must(w.State(id)).Character)
		return mash(w.Tick(), id, starting, holding)
	}
}

func mash(tick sim.Tick, id sim.ID, starting, holding sim.Buttons) (input sim.Input) {
	stream := exact.NewStream(3, "masher")
	slow, quick := stream.At(uint64(id), int64(tick/40)), stream.At(uint64(id)+1, int64(tick/7))
	input.Move, input.Held = slow.Direction(), holding&sim.Buttons(slow.Uint64())
	half := quick.Uint64()
	input.Held |= starting & sim.Buttons(half&quick.Uint64())
	return input
}

// expectAgreement checks a client's world against the server's, once all has come to rest.
func (m *match) expectAgreement(s *seat, radius float32) {
	m.t.Helper()
	centre := simtest.Must(m.world.Place(s.actor))
	for id, want := range m.world.Places() {
		got, err := s.World().Place(id)
		switch apart := want.Sub(centre); {
		case exact.Hypot(apart[0], apart[2]) > radius:
			continue
		case err != nil || got.Sub(want).Len() > 0.004:
			m.t.Fatalf("the client of %v has %v at %v (%v), and the server at %v", s.actor, id, got, err, want)
		}
		mine, _ := s.World().State(id)
		theirs, _ := m.world.State(id)
		product, _ := s.World().ProductState(id)
		truth, _ := m.world.ProductState(id)
		sameBody := mine.Health == theirs.Health && mine.Mode == theirs.Mode && mine.Dead == theirs.Dead
		sameShopping := mine.Carrying == theirs.Carrying && mine.Score == theirs.Score && product == truth
		if !sameBody || !sameShopping || mine.Facing.Sub(theirs.Facing).Len() > 0.02 {
			m.t.Fatalf("the client of %v has %+v %+v,\nand the server %+v %+v", s.actor, mine, product, theirs, truth)
		}
	}
	for id := range s.World().Places() {
		if !m.world.Has(id) {
			m.t.Fatalf("the client of %v still has %v", s.actor, id)
		}
	}
}

// expectSoundEvents checks that each prediction is settled exactly once, and that the confirmed events
// of the client's actor are the server's, in order.
func (m *match) expectSoundEvents(s *seat) (withdrawn int) {
	m.t.Helper()
	open, given := map[uint64]bool{}, map[uint64]bool{}
	var confirmed []sim.Event
	for _, e := range s.events {
		if e.First == given[e.Serial] || !e.First && !open[e.Serial] || e.First && e.Status == netcode.Withdrawn {
			m.t.Fatalf("given twice, or out of turn: %+v", e)
		}
		if e.Status == netcode.Predicted && (e.Kind == sim.Hit || e.Kind == sim.Died || e.Kind == sim.ProductChanged) {
			m.t.Fatalf("only the server may decide %+v", e)
		}
		given[e.Serial], open[e.Serial] = true, e.Status == netcode.Predicted
		if e.Status == netcode.Withdrawn {
			withdrawn++
		} else if e.Status == netcode.Confirmed && e.Actor == s.actor && e.Kind != sim.ProductChanged {
			confirmed = append(confirmed, e.Event)
		}
	}
	notOwn := func(e sim.Event) bool { return e.Actor != s.actor || e.Kind == sim.ProductChanged }
	want := slices.DeleteFunc(slices.Clone(m.events), notOwn)
	if !slices.Equal(confirmed, want) {
		m.t.Errorf("%d events were confirmed, of the server's %d", len(confirmed), len(want))
	}
	for serial, unsettled := range open {
		if unsettled {
			m.t.Errorf("the prediction %d was never settled", serial)
		}
	}
	return withdrawn
}
