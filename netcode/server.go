package netcode

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// DefaultRadius is the default of [ServerOptions.Radius], in metres.
const DefaultRadius = 50

// ServerOptions tunes a server. The zero value has the defaults.
type ServerOptions struct {
	// PacketSize is the most bytes in a packet. What does not fit waits for the next. The default is 1,200, or
	// what one actor of the game can come to if that is more.
	PacketSize int
	// Radius is how far from its actor a client is told of entities, along X and Z. Default 50 m.
	Radius float32
	// UpdatesPerSecond is how often a client is told of another actor or a projectile. Default 20.
	UpdatesPerSecond int
	// Silence is how long a client's last input is kept up when no more comes. Default 0.5 s.
	Silence rules.Span
}

// Server replicates a world to peers, which the host names with values of any type P.
type Server[P comparable] struct {
	shared
	peers  map[P]*peer
	names  []P // in the order of joining, so that no result depends on that of a map
	joined []*peer
	// players is the peers by their actors, and played has the slots of those.
	players map[sim.ID]*peer
	played  bitSet
	// tick and seed are the world's, as last seen.
	tick    sim.Tick
	seed    uint64
	resumes int
}

// shared is what all of a server's peers use.
type shared struct {
	ServerOptions
	world    *sim.World
	tickRate int
	silence  sim.Tick
	// rounds counts steps and idle calls. Packets go out sendEvery apart, 60 a second at most, and next on nextSend.
	rounds, sendEvery, nextSend int
	// paused says that the last round was idle.
	paused bool
	// usualInterval is the ticks between two updates of an actor or a projectile, and usualTurns their next turns.
	usualInterval int32
	usualTurns    [turns]int32
	extrapolator

	cache   worldCache
	views   viewCache
	feed    worldFeed
	backlog backlog
	ahead   lookahead

	// The rest is memory that the peers take turns with.
	spare     []*sentPacket
	peaks     struct{ tracked, rests, updates, sentRests, words, events, ownEvents peak }
	fullRow   []byte
	zeros     []uint32 // as many as a row or a view has words
	packet    []byte
	unchecked [mostInputs]sim.Input
	around    []surroundings
	arrivals  []sim.ID
}

// NewServer takes charge of stepping a world. The host may still change it between steps.
func NewServer[P comparable](world *sim.World, options ServerOptions) (*Server[P], error) {
	if world == nil {
		return nil, errors.New("the server's world is nil")
	}
	o, game := &options, world.Game()
	o.Radius = cmp.Or(o.Radius, DefaultRadius)
	o.UpdatesPerSecond = cmp.Or(o.UpdatesPerSecond, 20)
	least := longestHeader + max(longestDelta(rowWords(game)), 2*longestDelta(game.ViewSize())+longestDelta(hotWords))
	o.PacketSize = cmp.Or(o.PacketSize, max(least, DefaultPacketSize))
	switch {
	case o.PacketSize < least || o.PacketSize > maxPacketSize:
		const message = "the packet size is %d, but for this game's actors must be %d to %d"
		return nil, fmt.Errorf(message, o.PacketSize, least, maxPacketSize)
	case !(o.Radius > 0) || o.UpdatesPerSecond < 0:
		return nil, errors.New("the radius and the updates per second must be above 0")
	}
	o.Radius = min(o.Radius, 1e5)
	rate := game.TickRate()
	scanEvery := min(max(rate/scansPerSecond, 1), 60/scansPerSecond)
	s := &Server[P]{peers: map[P]*peer{}, tick: world.Tick(), seed: world.Seed(), resumes: access.State(world).Resumes}
	s.shared = shared{
		ServerOptions: options, world: world, tickRate: rate, sendEvery: (rate + 59) / 60,
		silence: sim.Tick(cmp.Or(o.Silence, rules.Seconds(0.5)).Up(rate)),
		cache:   worldCache{world: world, scanEvery: scanEvery}, views: newViewCache(access.State(world)),
		zeros: make([]uint32, max(rowWords(game), game.ViewSize())), usualInterval: ticksApart(o.UpdatesPerSecond, rate),
	}
	s.players, s.extrapolator = map[sim.ID]*peer{}, newExtrapolator(rate)
	return s, nil
}

// Join lets a peer play an actor, and no other. It may come at any tick. A peer that reconnects needs no
// second Join: its new client takes over. After a Leave, or on a new server, its old client comes back.
func (s *Server[P]) Join(name P, actor sim.ID) error {
	state, err := s.world.State(actor)
	switch {
	case err != nil:
		return err
	case s.peers[name] != nil:
		return fmt.Errorf("peer %v has joined already", name)
	case s.players[actor] != nil:
		return fmt.Errorf("actor %v has a player already", actor)
	}
	p := &peer{
		shared: &s.shared, actor: actor, hasActor: true, centre: state.Position,
		allowance: floodBurst, heard: s.rounds, phase: int(actor.Slot()),
	}
	s.peers[name], s.players[actor], s.names, s.joined = p, p, append(s.names, name), append(s.joined, p)
	return nil
}

// Leave forgets a peer and removes its actor, which drops what it holds. A host that hopes for the peer
// to come back waits instead: a silent peer's actor stands still.
func (s *Server[P]) Leave(name P) error {
	p := s.peers[name]
	if p == nil {
		return fmt.Errorf("peer %v has not joined", name)
	}
	at := slices.Index(s.joined, p)
	delete(s.peers, name)
	delete(s.players, p.actor)
	s.names, s.joined = slices.Delete(s.names, at, at+1), slices.Delete(s.joined, at, at+1)
	if hasActor(s.world, p.actor) {
		return s.world.Remove(p.actor)
	}
	return nil
}

// Receive takes a packet from a peer, and does not keep it. A bad one is counted, and has no other effect.
// A packet from a peer that has not joined is ignored.
func (s *Server[P]) Receive(from P, packet []byte) {
	s.follow()
	if p := s.peers[from]; p != nil {
		p.receive(packet)
	}
}

// follow starts every client afresh if the host has reset the world, or restored another tick.
// For another state of the same tick they are only corrected, and told if it lacks their actors.
func (s *Server[P]) follow() {
	jumped := s.world.Tick() != s.tick || s.world.Seed() != s.seed
	if jumped {
		s.cache.nextScan = 0
	}
	if resumes := access.State(s.world).Resumes; jumped || resumes != s.resumes {
		s.resumes = resumes
		for _, p := range s.joined {
			p.checkActor(true)
			if jumped && p.connection != nil {
				p.restart()
			}
		}
	}
	s.tick, s.seed = s.world.Tick(), s.world.Seed()
}

// Step gives each peer's actor its input for the tick, and steps the world.
func (s *Server[P]) Step() ([]sim.Event, error) { return s.StepFrom(nil) }

// StepFrom is [Server.Step], with input for the other actors from a source.
func (s *Server[P]) StepFrom(source sim.InputSource) ([]sim.Event, error) {
	s.follow()
	for _, p := range s.joined {
		p.applyInput()
	}
	events, err := s.world.StepFrom(source)
	s.tick = s.world.Tick()
	s.endRound(false)
	s.cache.findBroadcasts(events)
	s.findOwnEvents(events)
	s.backlog.beginStep(slices.ContainsFunc(s.joined, (*peer).backlogged))
	for _, p := range s.joined {
		p.queueEvents(events)
	}
	return events, err
}

// Idle takes the place of a step while the match waits, as in a lobby, so that clients can connect.
// Their clocks wait too.
func (s *Server[P]) Idle() { s.endRound(true) }

func (s *Server[P]) endRound(paused bool) {
	s.follow()
	s.rounds, s.paused = s.rounds+1, paused
	for _, p := range s.joined {
		p.allowance = min(p.allowance+floodRate, floodBurst)
		p.checkActor(false)
	}
}

// Packets goes through what is to be sent after a step. Each packet is valid until the next.
// A second call for the same step gives none.
func (s *Server[P]) Packets() iter.Seq2[P, []byte] {
	return func(yield func(P, []byte) bool) {
		s.follow()
		if s.rounds < s.nextSend {
			return
		}
		s.nextSend = s.rounds + s.sendEvery
		s.beginPackets()
		for i := 0; i < len(s.joined); i++ {
			p := s.joined[i]
			s.ahead.aimAt(s.joined[(i+1)%len(s.joined)])
			if packet := p.nextPacket(); packet != nil {
				p.stats.PacketsOut++
				p.stats.BytesOut += len(packet)
				if !yield(s.names[i], packet) {
					return
				}
			}
			if i >= len(s.joined) || s.joined[i] != p { // the host has let a peer leave
				i--
			}
		}
	}
}

// beginPackets works out what all the packets of a round share.
func (s *Server[P]) beginPackets() {
	s.cache.refresh(s.Radius)
	s.views.beginRound()
	s.feed.refresh(wordsOf(s.world), s.joined)
	for turn := range uint32(turns) {
		s.usualTurns[turn] = s.nextTurn(turn, s.usualInterval)
	}
}

// PeerStats is how one peer is doing.
type PeerStats struct {
	Traffic
	// Connected says that its client has been heard from and was not refused.
	Connected bool
	// Session is that client's [ClientOptions.Session].
	Session uint32
	// Refusal says how a client's game differs, until a client with the same game is heard from.
	Refusal *Refusal
	// Silent counts the ticks since its last packet, or since it joined.
	Silent int
	// Guessed counts the ticks for which its input had not come, and LatePresses the presses that came late.
	Guessed, LatePresses int
	// LostPresses came over a second late, and LostEvents were given up before they could be sent.
	LostPresses, LostEvents int
	// Updates counts the views of other entities that it was sent.
	Updates int
}

// Stats returns how a peer is doing, and whether it has joined.
func (s *Server[P]) Stats(name P) (PeerStats, bool) {
	p := s.peers[name]
	if p == nil {
		return PeerStats{}, false
	}
	stats := p.stats
	stats.Connected, stats.Silent = p.connection != nil, s.rounds-p.heard
	return stats, true
}
