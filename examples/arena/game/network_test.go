package game_test

import (
	"testing"
	"time"

	"github.com/riposte-sim/riposte/examples/arena/game"
	"github.com/riposte-sim/riposte/netcode"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

var (
	slow  = netcode.Conditions{Latency: rules.Seconds(0.1)}
	lossy = netcode.Conditions{Latency: rules.Seconds(0.075), Jitter: rules.Seconds(0.02), Loss: 0.2, Reordering: 0.1}
)

// A match is a server and its clients, over simulated links.
type match struct {
	world  *sim.World
	server *netcode.Server[*player]
	peers  []*player
	// serving is the time that the server has taken.
	serving time.Duration
}

type player struct {
	*netcode.Client
	up, down *netcode.Link
	control  netcode.Controller
}

func newMatch(seed uint64) *match {
	w := arena.Game.NewWorld(seed)
	return &match{world: w, server: must(netcode.NewServer[*player](w, netcode.ServerOptions{}))}
}

func (m *match) join(link netcode.Conditions, control netcode.Controller) *player {
	seed := uint64(len(m.peers))
	p := &player{
		Client: netcode.NewClient(arena.Game, netcode.ClientOptions{}), control: control,
		up: netcode.NewLink(link, second, seed, "up"), down: netcode.NewLink(link, second, seed, "down"),
	}
	check(m.server.Join(p, must(game.Join(m.world))))
	m.peers = append(m.peers, p)
	return p
}

func (m *match) play(ticks int) {
	for range ticks {
		start := time.Now()
		for _, p := range m.peers {
			for packet := range p.up.Advance() {
				m.server.Receive(p, packet)
			}
		}
		must(m.server.Step())
		for p, packet := range m.server.Packets() {
			p.down.Send(packet)
		}
		m.serving += time.Since(start)

		for _, p := range m.peers {
			for packet := range p.down.Advance() {
				p.Receive(packet)
			}
			p.UpdateWith(p.control)
			check(p.Err())
			p.up.Send(p.Packet())
		}
	}
}

func pilot(post string) netcode.Controller { return (&game.Autopilot{Post: post}).Play }

func TestALateJoinerSeesTheGateTheWallAndTheScore(t *testing.T) {
	m := newMatch(1)
	for _, post := range []string{"hill", "plate", "power"} {
		m.join(lossy, pilot(post))
	}
	isOpen := func(w *sim.World, name string) bool { return !must(w.Piece(name)).Enabled }
	// The first wave is dead by then, so nothing below changes but the score.
	for !isOpen(m.world, "gate") || !isOpen(m.world, "wall") || len(m.world.IDs()) > 3 || m.world.Tick() < second {
		m.play(1)
		if game.RoundOf(m.world).Phase != game.Playing {
			t.Fatal("the squad never had the yard to itself")
		}
	}

	before := game.RoundOf(m.world)
	late := m.join(lossy, func(*sim.World, sim.ID) sim.Input { return sim.Input{} })
	m.play(second)
	seen, now := game.RoundOf(late.World()), game.RoundOf(m.world)
	if !isOpen(late.World(), "gate") || !isOpen(late.World(), "wall") {
		t.Errorf("it sees the gate %+v and the wall %+v", must(late.World().Piece("gate")), must(late.World().Piece("wall")))
	}
	if before.Score == 0 || seen.Score < before.Score || seen.Score > now.Score || seen.Ends != now.Ends {
		t.Errorf("it sees %+v, while the server went from %+v to %+v", seen, before, now)
	}
}

// Each happens on the client while the server has yet to hear of it, and then needs no correction.
func TestThePadThePlateAndTheSwapArePredicted(t *testing.T) {
	m := newMatch(1)
	slot, walk := byte(0), pilot("plate")
	p := m.join(slow, func(w *sim.World, id sim.ID) sim.Input {
		return sim.Input{Move: walk(w, id).Move, Custom: sim.CustomInput{slot}}
	})
	for p.World() == nil {
		m.play(1)
	}
	own := func(w *sim.World) sim.State { return must(w.State(p.Actor())) }
	predicted := func(what string, happened func(*sim.World) bool) {
		t.Helper()
		corrections := p.Stats().Corrections
		for !happened(p.World()) && m.world.Tick() < 20*second {
			m.play(1)
		}
		tick := p.World().Tick()
		if happened(m.world) {
			t.Errorf("the server had the %s first", what)
		}
		m.play(int(tick - m.world.Tick()))
		if !happened(m.world) {
			t.Errorf("the server does not have the %s on tick %d", what, tick)
		}
		m.play(second / 4) // until its word is back
		if got := p.Stats().Corrections - corrections; got > 0 || !happened(p.World()) {
			t.Errorf("the %s took %d corrections, and stands: %v", what, got, happened(p.World()))
		}
	}
	predicted("pad", func(w *sim.World) bool { return own(w).Velocity.Y() > 0 })
	slot = game.Hammer
	predicted("swap", func(w *sim.World) bool { return own(w).Character == "hammer" })
	predicted("plate", func(w *sim.World) bool { return !must(w.Piece("gate")).Enabled })
}

// BenchmarkServerTick times the server of four clients, with its packets, over the first 8 s of a round.
func BenchmarkServerTick(b *testing.B) {
	const ticks = 8 * second
	var serving time.Duration
	var grunts, down, up int
	for b.Loop() {
		m := newMatch(1)
		for _, post := range game.Posts {
			m.join(slow, pilot(post))
		}
		for range ticks {
			m.play(1)
			grunts += len(m.world.IDs()) - game.Seats
		}
		serving += m.serving
		for _, p := range m.peers {
			down, up = down+p.Stats().BytesIn, up+p.Stats().BytesOut
		}
	}
	all := float64(b.N * ticks)
	b.ReportMetric(float64(serving.Nanoseconds())/all, "ns/op")
	b.ReportMetric(float64(grunts)/all, "grunts")
	b.ReportMetric(float64(down)/game.Seats/(all/second), "B/s-down")
	b.ReportMetric(float64(up)/game.Seats/(all/second), "B/s-up")
}
