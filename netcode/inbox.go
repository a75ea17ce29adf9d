package netcode

import (
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/sim"
)

// inbox is the newest state that a client has heard from its server.
type inbox struct {
	// connection counts the client's connections, and key is that of the last.
	connection, key uint32
	// sequence numbers the packet, and earlier has a bit for each of the 64 before it that came.
	sequence uint32
	earlier  uint64
	// tick is the server's next, and have the first tick of input that it lacks.
	tick, have sim.Tick
	paused     bool
	// unheard says that the server has had no input for longer than any round trip.
	unheard bool
	// orphaned says that the client's actor went when the server's world last jumped, and has not come back.
	orphaned bool
	// epoch changes when the server's world has jumped to another tick or seed.
	epoch uint32
	// lost counts the events of this connection that the server has given up.
	lost uint32
	// rows holds the client's own actor as recent packets had it, by sequence.
	rows [packetWindow]receivedRow
	// unread says that the newest row has not been compared with the prediction.
	unread bool

	parsed parsedSnapshot
}

type receivedRow struct {
	sequence uint32
	words    []uint32 // empty if the server has no such actor
}

// parsedSnapshot is a snapshot that has been read but not yet acted on, so that a bad one changes nothing.
type parsedSnapshot struct {
	sequence                         uint32
	tick, have, slack                sim.Tick
	timed, paused, unheard, orphaned bool
	// connects and starts say that it is the first to come of its connection, and of its epoch.
	connects, starts             bool
	connection, key, epoch, echo uint32
	actor                        sim.ID
	// eventCount is how many events the server has numbered, and lost how many it has given up.
	// Complete says that none of the actor's own is still waiting for a number.
	eventCount, lost uint32
	complete         bool
	row              []uint32
	world            parsedWorld
	events           []receivedEvent
	updates          []receivedUpdate
	views            []uint32 // by update
}

type receivedEvent struct {
	sim.Event
	number uint32
}

// Receive takes a packet from the server, and does not keep it. A bad one is counted, and has no other effect.
func (c *Client) Receive(packet []byte) {
	drops := &c.stats.Dropped
	c.stats.PacketsIn++
	c.stats.BytesIn += len(packet)
	if len(packet) > maxPacketSize {
		drops.Oversized++
		return
	}
	switch kind, r := open(packet, c.link.id, c.inbox.key); {
	case kind == 0 || kind == helloPacket || kind == inputPacket || kind > takenPacket:
		drops.Garbage++
	case c.link.final != nil:
		drops.Stale++
	case kind == refusalPacket || kind == takenPacket:
		c.readAnswer(kind, &r)
	case !c.inbox.parseOrder(kind, &r):
		drops.Stale++
	case !c.parse(&r):
		drops.Garbage++
	default:
		c.accept()
	}
}

// parseOrder reads where a snapshot belongs, and reports whether it is newer than all that the client has.
func (in *inbox) parseOrder(kind byte, r *reader) (newer bool) {
	p := &in.parsed
	p.connection, p.key, p.epoch = in.connection, in.key, in.epoch
	if kind == startPacket {
		p.connection, p.key, p.epoch, p.actor, p.echo = r.get(32), r.get(32), r.get(32), sim.ID(r.get64()), r.get(32)
	}
	p.sequence, p.connects = r.get(32), p.connection > in.connection
	p.starts = p.connects || p.epoch != in.epoch
	return p.connects || p.key == in.key && p.sequence > in.sequence
}

func (c *Client) parse(r *reader) (ok bool) {
	p := &c.inbox.parsed
	p.tick = sim.Tick(r.get(32))
	p.have = p.tick + sim.Tick(r.signed())
	p.paused, p.unheard, p.timed = r.flag(), r.flag(), r.flag()
	if p.timed {
		p.slack = sim.Tick(r.signed())
	}
	follows := p.connects || c.world != nil && (p.starts || p.tick >= c.inbox.tick)
	if r.broken || p.tick < 0 || p.tick >= sim.MaxTicks || !follows {
		return false
	}
	world := c.world
	if world == nil { // only to check views and words against
		world = c.game.NewReplica()
	}
	p.events, p.world.words = p.events[:0], p.world.words[:0]
	if !c.parseRow(r) {
		return false
	}
	p.eventCount, p.complete, p.lost = r.get(32), r.flag(), 0
	if r.flag() {
		p.lost = r.number()
	}
	ok = p.world.readWords(r, world) && c.parseEvents(r)
	c.parseUpdates(r)
	ok = ok && c.parseEvents(r) && p.world.readWords(r, world)
	p.world.readEnd(r, world)
	return ok && !r.broken && c.completeUpdates(world)
}

func (c *Client) parseRow(r *reader) bool {
	p := &c.inbox.parsed
	p.row, p.orphaned = p.row[:0], false
	if !r.flag() {
		p.orphaned = r.flag()
		return true
	}
	age := r.number()
	if age == 0 {
		p.row = append(p.row, make([]uint32, rowWords(c.game))...)
	} else {
		base := &c.inbox.rows[(p.sequence-age)%packetWindow]
		if base.sequence != p.sequence-age || len(base.words) == 0 {
			return false
		}
		p.row = append(p.row, base.words...)
	}
	r.delta(p.row)
	return true
}

func (c *Client) parseEvents(r *reader) bool {
	p := &c.inbox.parsed
	var words record
	for r.flag() {
		number, age := p.eventCount-1-r.number(), r.number()
		r.delta(words[:])
		e := words.event(p.tick - sim.Tick(age))
		p.events = append(p.events, receivedEvent{e, number})
		if c.game.EventName(e.Kind) == "" {
			return false
		}
		// With no room for an event, the packet must not be acknowledged.
		if !p.connects && int32(number-c.matcher.read) >= eventWindow {
			return false
		}
	}
	return true
}

// accept acts on a snapshot that has been read whole.
func (c *Client) accept() {
	in := &c.inbox
	p := &in.parsed
	if p.starts {
		c.start()
	}
	c.stats.Silent, c.stats.LostEvents = 0, c.stats.LostEvents+int(p.lost-in.lost)
	in.paused, in.unheard, in.lost, in.orphaned = p.paused, p.unheard, p.lost, p.orphaned
	if gap := p.sequence - in.sequence; in.sequence > 0 {
		in.earlier = (in.earlier<<1 | 1) << (gap - 1)
	}
	in.sequence, in.tick, in.have, in.unread = p.sequence, p.tick, p.have, true
	row := &in.rows[p.sequence%packetWindow]
	row.sequence, row.words = p.sequence, append(row.words[:0], p.row...)
	if p.timed {
		c.clock.noteSlack(p.slack, p.have)
	}
	c.worldState.receive(&p.world, in.earlier)
	c.matcher.receive(p.events)
	if p.complete {
		c.matcher.mark(p.eventCount, p.tick)
	}
	size := c.interpolator.viewSize
	for i := range p.updates {
		c.interpolator.receive(c.world, p.updates[i].id, p.sequence, p.tick, p.views[i*size:][:size])
	}
}

// connect forgets all of the last connection, if there was one.
func (c *Client) connect() {
	p := c.inbox.parsed
	c.inbox = inbox{connection: p.connection, key: p.key, parsed: p}
	size := rowWords(c.game)
	words := make([]uint32, packetWindow*size)
	for i := range c.inbox.rows {
		c.inbox.rows[i].words = words[i*size:][:0:size]
	}
	if c.world != nil {
		c.stats.Rejoins++
	}
	c.link.replaces = 0
	c.clock.start(c.clock.firstLead(p.echo, c.tickRate))
	c.matcher.forgetReceived()
}

// start begins from an empty world, on connecting and when the server's has jumped.
func (c *Client) start() {
	p := &c.inbox.parsed
	if p.connects {
		c.connect()
	} else {
		c.clock.start(max(c.world.Tick()-c.inbox.tick, 0) + c.clock.owed)
	}
	if c.world == nil {
		c.world = c.game.NewReplica()
	}
	c.world.Reset(c.world.Seed())
	_ = c.world.Seek(p.tick) // it has been checked
	c.actor, c.inbox.epoch, c.resume = p.actor, p.epoch, 0
	c.interpolator.start(p.tick)
	roundTrip := c.clock.owed - c.clock.margin
	if p.paused {
		roundTrip = 0
	}
	c.prediction.start(p.tick, roundTrip)
	c.worldState.start(c.world)
	c.matcher.start()
}

// newestRow is the client's own actor as the server last sent it, or nil if it has none.
func (c *Client) newestRow() []byte {
	if words := c.inbox.rows[c.inbox.sequence%packetWindow].words; len(words) > 0 {
		return ecs.Bytes(words)[:c.game.OwnerRowSize()]
	}
	return nil
}
