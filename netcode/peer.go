package netcode

import (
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
	*connection // nil until a client has said hello
	actor       sim.ID
	// hasActor says that the world had the actor when last asked, and orphaned that a jump of the world took it.
	hasActor, orphaned bool
	// centre is where the actor is, or last was.
	centre mgl32.Vec3
	// phase spreads the peers' periodic work over ticks.
	phase int

	// ownEvents is where the last step's events name its actor.
	ownEvents []int32

	allowance, heard int
	// answer is still to be sent, and answered says that the last packet was one.
	answer   answer
	answered bool
	stats    PeerStats
}

// connection is all that a peer remembers of one client.
type connection struct {
	// client is the client's id, and number counts its connections, to any server, from 1.
	client, number, key uint32
	// confirmed says that the client has used the connection, which no late hello can do.
	confirmed bool
	// clock is the client's, as of its latest hello. That came in round lastHello, and its latest input in lastInput.
	clock                uint32
	lastHello, lastInput int

	inputs inputQueue
	outbox
	eventChannel
}

func (p *peer) receive(packet []byte) {
	drops := &p.stats.Dropped
	p.stats.PacketsIn++
	p.stats.BytesIn += len(packet)
	if p.allowance == 0 {
		drops.Flood++
		return
	}
	p.allowance--
	if len(packet) > inputPacketSize {
		drops.Oversized++
		return
	}
	var key uint32
	if p.connection != nil {
		key = p.key
	}
	switch kind, r := open(packet, 0, key); {
	case kind == helloPacket:
		p.handleHello(&r)
	case kind == inputPacket && p.connection != nil:
		p.readInputs(&r)
	default:
		drops.Garbage++
	}
}

// restart begins a client's knowledge of the world from nothing, with the next packet. Its events go on.
func (p *peer) restart() {
	p.outbox = outbox{epoch: p.sequence, sequence: p.sequence, acked: p.sequence}
	p.inputs.reset(p.world.Tick(), p.tickRate)
}

// checkActor notes whether the world has the peer's actor, after a round or a jump to another tick or seed.
func (p *peer) checkActor(jumped bool) {
	present := hasActor(p.world, p.actor)
	p.hasActor, p.orphaned = present, !present && (p.orphaned || p.hasActor && jumped)
}

// locate brings the centre up to date.
func (p *peer) locate() {
	if p.world.Has(p.actor) {
		p.centre, _ = p.world.Place(p.actor)
	}
}

func (p *peer) nextPacket() []byte {
	// Answers take turns with snapshots, so that another client's hellos cannot starve the one that plays.
	p.answered = p.answer.kind != 0 && (p.connection == nil || !p.answered)
	if p.answered {
		p.packet = p.writeAnswer()
		return p.packet
	}
	// A client that has long been silent gets a few packets a second, which is enough for it to come back.
	silent := p.rounds-p.heard > roundTripSeconds*p.tickRate
	if p.connection == nil || silent && (p.cache.sends+p.phase)%(4*p.cache.scanEvery) != 0 {
		return nil
	}
	p.packet = p.snapshot()
	return p.packet
}
