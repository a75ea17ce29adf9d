package netcode

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/sim"
)

// A peer may send floodRate packets a tick, and floodBurst at once, as after a stall.
const (
	floodRate  = 4
	floodBurst = 256
)

// peer is the server's side of one player.
type peer struct {
	*shared
	*session // nil until a client has said hello
	actor    sim.ID
	// starting is the buttons that start the actor's actions.
	starting sim.Buttons
	// centre is where the actor is, or last was.
	centre mgl32.Vec3
	// phase spreads the peers' periodic work over ticks.
	phase int

	allowance, heard int
	// retired is the last sessions, whose hellos may still be on their way.
	retired [4]uint32
	// refused is the session to be told of stats.Refusal.
	refused *hello
	stats   PeerStats
}

// session is all that belongs to one client of a peer's.
type session struct {
	hello
	greeted int // the round of the latest hello
	inputs  inputQueue
	outbox
}

func (p *peer) receive(packet []byte) {
	drops := &p.stats.Dropped
	p.stats.PacketsIn++
	p.stats.BytesIn += len(packet)
	if p.allowance == 0 {
		drops.Flood++
		return
	}
	if p.allowance--; len(packet) > inputPacketSize {
		drops.Oversized++
		return
	}
	var salt uint32
	if p.session != nil {
		salt = p.hello.session
	}
	switch kind, r := open(packet, salt); {
	case kind == helloPacket:
		p.greet(&r)
	case kind == inputPacket && p.session != nil:
		p.readInputs(&r)
	default:
		drops.Garbage++
	}
}

func (p *peer) greet(r *reader) {
	h := readHello(r)
	refusal := refusalOf(h, p.world.Game().Digest())
	switch {
	case r.broken && h.protocol == Protocol || h.session == 0:
		p.stats.Dropped.Garbage++
		return
	case slices.Contains(p.retired[:], h.session):
		p.stats.Dropped.Stale++
		return
	case refusal != nil:
		p.stats.Refusal, p.refused = refusal, &h
		return
	case p.session == nil || p.hello.session != h.session:
		if p.session != nil {
			copy(p.retired[1:], p.retired[:])
			p.retired[0] = p.hello.session
		}
		p.stats.Refusal = nil
		p.start(h, p.rounds, 0)
	case h.clock > p.clock:
		p.clock, p.greeted = h.clock, p.rounds
	}
	p.heard = p.rounds
}

// start begins a client's knowledge of the world from nothing, with the packet after epoch.
func (p *peer) start(h hello, greeted int, epoch uint32) {
	p.session = &session{hello: h, greeted: greeted, outbox: outbox{epoch: epoch, sequence: epoch, acked: epoch}}
	p.inputs.reset(p.world.Tick(), p.tickRate)
}

// locate brings the centre up to date.
func (p *peer) locate() {
	if p.world.Has(p.actor) {
		p.centre, _ = p.world.Place(p.actor)
	}
}

func (p *peer) nextPacket() []byte {
	if h := p.refused; h != nil {
		w, r := begin(p.packet, refusalPacket), p.stats.Refusal
		if p.refused = nil; r == nil {
			return nil
		}
		w.put(Protocol, 32)
		w.flag(r.Rules)
		w.flag(r.Level)
		w.flag(r.Components)
		p.packet = seal(&w, h.session)
		return p.packet
	}
	// A client that has long been silent gets a few packets a second, which is enough for it to come back.
	if p.session == nil || p.rounds-p.heard > 2*p.tickRate && (p.scene.sends+p.phase)%(4*p.scene.surveyEvery) != 0 {
		return nil
	}
	p.packet = p.snapshot()
	return p.packet
}
