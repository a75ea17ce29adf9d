package scenarios

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/netcode"
	"github.com/riposte-sim/riposte/sim"
)

// lobbySeconds is how long a match waits for its clients. One that is later joins during play.
const lobbySeconds = 10

// A session is a run's server, and the clients that play on it.
type session struct {
	*Network
	world  *sim.World
	server *netcode.Server[*peer]
	peers  []*peer
	// feeder has the players of the clients, and not those of the server.
	feeder  *feeder
	summary NetworkSummary
	err     error
}

// A peer is one actor's client, and its links.
type peer struct {
	client   *netcode.Client
	up, down *netcode.Link
	actor    sim.ID
	number   int // in the roster
	input    sim.Input
	// lobbyUp and lobbyDown are the bytes that were sent before tick 0.
	lobbyUp, lobbyDown int
	// unheard counts the rounds since one of its packets reached the server. Once set, cutOff stays set.
	unheard int
	cutOff  bool
}

// connect gives a run that has been set up its server and clients, ready for tick 0.
func (r *Run) connect() error {
	n, game := r.scenario.Network, r.world.Game()
	server, err := netcode.NewServer[*peer](r.world, netcode.ServerOptions{Radius: orZero(n.Radius)})
	if err != nil {
		return fmt.Errorf("network: %w", err)
	}
	s := &session{Network: n, world: r.world, server: server, feeder: &r.remote}
	for i, entry := range r.scenario.actors.Entries {
		for member := 0; member < entry.Count && r.scenario.groups[i].remote; member++ {
			link := func(way string) *netcode.Link {
				return netcode.NewLink(n.Conditions, game.TickRate(), r.world.Seed(), way+entry.MemberName(member))
			}
			p := &peer{
				client: netcode.NewClient(game, netcode.ClientOptions{Margin: orZero(n.Margin), Delay: orZero(n.Delay)}),
				up:     link("up "), down: link("down "), actor: r.actors.All[entry.First+member], number: entry.First + member,
			}
			s.peers, s.err = append(s.peers, p), errors.Join(s.err, server.Join(p, p.actor))
		}
	}
	if err := s.checkSight(); err != nil {
		return err
	}
	r.session = s
	s.lobby(r.scenario.listens)
	return s.err
}

// lobby lets the clients connect, hear of the world, and send their first inputs.
func (s *session) lobby(listens bool) {
	rate := s.world.Game().TickRate()
	wait := func(rounds int) {
		for range rounds {
			s.exchange(false)
			s.server.Idle()
			s.send()
		}
	}
	for range lobbySeconds * rate {
		if slices.ContainsFunc(s.peers, func(p *peer) bool { return p.client.World() == nil }) {
			wait(1)
		}
	}
	settle := 2*(s.Latency.Up(rate)+s.Jitter.Up(rate)) + rate/4
	wait(settle)
	for _, p := range s.peers {
		s.takeLead(p, listens)
	}
	wait(settle)
	for _, p := range s.peers {
		stats, _ := s.server.Stats(p)
		p.lobbyUp, p.lobbyDown = p.client.Stats().BytesOut, stats.BytesOut
	}
}

// takeLead is a client's first update, which runs a round trip of ticks and gives their events only at its
// end. A script that waits for an action must hear of it sooner, so each tick is tried in a copy of the world.
func (s *session) takeLead(p *peer, listens bool) {
	var saved sim.Snapshot
	p.client.UpdateWith(func(world *sim.World, actor sim.ID) sim.Input {
		input := s.poll(p, world)
		if listens {
			trial := world.Game().NewReplica()
			world.Save(&saved)
			s.err = errors.Join(s.err, trial.Restore(&saved), trial.SetInput(actor, input))
			s.feeder.tell(slices.DeleteFunc(trial.Step(), func(e sim.Event) bool { return e.Actor != actor }))
		}
		return input
	})
}

func (s *session) poll(p *peer, world *sim.World) sim.Input {
	s.feeder.cast.Through(world)
	defer s.feeder.cast.Through(nil)
	var err error
	p.input.Pressed = 0
	p.input, err = world.Poll(s.feeder, p.actor, p.number, p.input)
	s.err = errors.Join(s.err, err)
	return p.input
}

// exchange is the clients' part of a round. One that has joined runs no tick unless it is playing.
func (s *session) exchange(playing bool) {
	for _, p := range s.peers {
		for packet := range p.down.Advance() {
			p.client.Receive(packet)
		}
		if playing || p.client.World() == nil {
			for _, e := range p.client.UpdateWith(func(world *sim.World, _ sim.ID) sim.Input { return s.poll(p, world) }) {
				if e.First && e.Actor == p.actor {
					s.feeder.tell([]sim.Event{e.Event})
				}
			}
		}
		p.up.Send(p.client.Packet())
		p.unheard++
		for packet := range p.up.Advance() {
			s.server.Receive(p, packet)
			p.unheard = 0
		}
	}
}

// ErrTooManyShown ends a run whose clients see too many entities between them.
var ErrTooManyShown = errors.New("over the limit of 250,000")

// checkSight refuses more entities in sight of the clients than their memory is meant for.
func (s *session) checkSight() error {
	radius, shown := cmp.Or(orZero(s.Radius), netcode.DefaultRadius), 0
	for _, p := range s.peers {
		centre, err := s.world.Place(p.actor)
		if err != nil {
			continue
		}
		for _, place := range s.world.Places() {
			if exact.Hypot(place[0]-centre[0], place[2]-centre[2]) <= radius {
				shown++
			}
		}
	}
	if shown > mostShown {
		return fmt.Errorf("the clients see %d entities between them, which is %w: "+
			"lower network.radius, or spread the actors out", shown, ErrTooManyShown)
	}
	return nil
}

func (s *session) send() {
	for p, packet := range s.server.Packets() {
		p.down.Send(packet)
	}
}

// step plays one tick, with a source for the actors that have no client.
func (s *session) step(source sim.InputSource) ([]sim.Event, error) {
	if tick := int(s.world.Tick()); tick > 0 && tick%s.world.Game().TickRate() == 0 {
		s.err = errors.Join(s.err, s.checkSight())
	}
	// The clients go on from their lead once word of the start has had time to reach them.
	s.exchange(int(s.world.Tick()) >= s.Latency.Up(s.world.Game().TickRate()))
	if s.err != nil {
		return nil, s.err
	}
	for _, p := range s.peers {
		p.cutOff = p.cutOff || p.client.World() == nil || p.unheard > s.world.Game().TickRate()
	}
	events, err := s.server.StepFrom(source)
	s.send()
	return events, err
}
