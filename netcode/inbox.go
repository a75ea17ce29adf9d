package netcode

import (
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/sim"
)

// inbox is the newest that a client has heard from its server.
type inbox struct {
	// sequence numbers the packet, and earlier has a bit for each of the 64 before it that came.
	sequence uint32
	earlier  uint64
	// tick is the server's next, and have the first tick of input that it lacks.
	tick, have sim.Tick
	paused     bool
	// epoch changes when the server's world has gone back in time.
	epoch uint32
	// rows holds the client's own actor as recent packets had it, by sequence.
	rows [packetWindow]receivedRow
	// unread says that the newest row has not been compared with the prediction.
	unread bool

	parsed parsed
}

type receivedRow struct {
	sequence uint32
	words    []uint32 // empty if the server has no such actor
}

// parsed is a snapshot that has been read but not yet acted on, so that a bad one changes nothing.
type parsed struct {
	sequence          uint32
	tick, have, slack sim.Tick
	timed, paused     bool
	// starts says that it is the first of its epoch to come.
	starts       bool
	epoch        uint32
	seed         uint64
	actor        sim.ID
	echo, posted uint32
	row          []uint32
	letters      []numbered
	ids          []sim.ID // of generation 0 for a removal
	views        []uint32
}

type numbered struct {
	sim.Event
	number uint32
}

// Receive takes a packet from the server, and does not keep it. A bad one is counted, and has no other effect.
func (c *Client) Receive(packet []byte) {
	drops := &c.stats.Dropped
	c.stats.PacketsIn++
	c.stats.BytesIn += len(packet)
	if len(packet) > MaxPacketSize {
		drops.Oversized++
		return
	}
	switch kind, r := open(packet, c.session); {
	case kind == refusalPacket && c.world == nil:
		if refusal := (Refusal{int(r.get(32)), Protocol, r.flag(), r.flag(), r.flag()}); r.broken {
			drops.Garbage++
		} else {
			c.refusal = new(refusal)
		}
	case kind != snapshotPacket:
		drops.Garbage++
	default:
		if c.inbox.parsed.sequence = r.get(32); c.inbox.parsed.sequence <= c.inbox.sequence {
			drops.Stale++
		} else if !c.parse(&r) {
			drops.Garbage++
		} else {
			c.accept()
		}
	}
}

func (c *Client) parse(r *reader) (ok bool) {
	p := &c.inbox.parsed
	p.tick = sim.Tick(r.get(32))
	p.have = p.tick + sim.Tick(r.signed())
	if p.paused, p.timed = r.flag(), r.flag(); p.timed {
		p.slack = sim.Tick(r.signed())
	}
	if p.starts = r.flag(); p.starts {
		p.epoch, p.seed, p.actor, p.echo = r.get(32), r.get64(), sim.ID(r.get64()), r.get(32)
		p.starts = c.world == nil || p.epoch != c.inbox.epoch
	}
	if r.broken || p.tick < 0 || p.tick >= sim.MaxTicks || !p.starts && (c.world == nil || p.tick < c.inbox.tick) {
		return false
	}
	world := c.world
	if world == nil { // only to check views against
		world = c.game.NewWorld(p.seed)
	}
	return c.parseRow(r) && c.parseLetters(r) && c.parseUpdates(r, world) && !r.broken
}

func (c *Client) parseRow(r *reader) bool {
	p := &c.inbox.parsed
	if p.row = p.row[:0]; !r.flag() {
		return true
	}
	age := r.number()
	if base := &c.inbox.rows[(p.sequence-age)%packetWindow]; age == 0 {
		p.row = append(p.row, make([]uint32, rowWords(c.game))...)
	} else if p.row = append(p.row, base.words...); base.sequence != p.sequence-age || len(p.row) == 0 {
		return false
	}
	r.delta(p.row)
	return true
}

func (c *Client) parseLetters(r *reader) bool {
	p := &c.inbox.parsed
	var words record
	for p.posted, p.letters = r.get(32), p.letters[:0]; r.flag(); {
		number, age := p.posted-1-r.number(), r.number()
		r.delta(words[:])
		e := words.event(p.tick - sim.Tick(age))
		if p.letters = append(p.letters, numbered{e, number}); c.game.EventName(e.Kind) == "" {
			return false
		}
		// With no room for an event, the packet must not be acknowledged.
		if !p.starts && int32(number-c.journal.read) >= eventWindow {
			return false
		}
	}
	return true
}

func (c *Client) parseUpdates(r *reader, world *sim.World) bool {
	p, size, slot := &c.inbox.parsed, c.gallery.viewSize, uint32(0)
	for p.ids, p.views = p.ids[:0], p.views[:0]; r.flag(); {
		slot += uint32(r.signed())
		var id sim.ID
		if age := r.number(); age == 0 {
			id, p.views = idOf(slot, r.number()), append(p.views, make([]uint32, size)...)
		} else if remote, base := c.gallery.base(slot, p.sequence-age); base != nil {
			id, p.views = remote.id, append(p.views, base.view...)
			extrapolate(p.views[len(p.views)-size:], p.tick-base.tick, c.tickRate)
		} else {
			return false
		}
		view := p.views[len(p.views)-size:]
		if p.ids = append(p.ids, id); id.Generation() != 0 {
			if r.delta(view); slot >= sim.MaxEntities || world.CheckView(view) != nil {
				return false
			}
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
	c.stats.Silent, in.paused = 0, p.paused
	if gap := p.sequence - in.sequence; in.sequence > 0 {
		in.earlier = (in.earlier<<1 | 1) << (gap - 1)
	}
	in.sequence, in.tick, in.have, in.unread = p.sequence, p.tick, p.have, true
	row := &in.rows[p.sequence%packetWindow]
	row.sequence, row.words = p.sequence, append(row.words[:0], p.row...)
	if p.timed {
		c.clock.hear(p.slack, p.have)
	}
	c.journal.receive(p.letters, p.posted, p.tick)
	for i, id := range p.ids {
		c.gallery.receive(c.world, id, sample{p.sequence, p.tick, p.views[i*c.gallery.viewSize:][:c.gallery.viewSize]})
	}
}

// start begins from an empty world, on joining and when the server's has gone back in time.
func (c *Client) start() {
	p := &c.inbox.parsed
	if c.world == nil {
		c.clock.start(c.clock.firstLead(p.echo, c.tickRate))
		c.world = c.game.NewWorld(p.seed)
	} else {
		c.clock.start(max(c.world.Tick()-c.inbox.tick, 0) + c.clock.owed)
		c.world.Reset(p.seed)
	}
	_ = c.world.Seek(p.tick) // it has been checked
	c.actor, c.inbox.epoch, c.resume = p.actor, p.epoch, 0
	c.gallery.start(p.tick)
	c.prediction.start(p.tick, (c.clock.owed-c.clock.margin)*sim.Tick(bit.Of(!p.paused)))
	c.journal.start()
}

// newestRow is the client's own actor as the server last sent it, or nil if it has none.
func (c *Client) newestRow() []byte {
	if words := c.inbox.rows[c.inbox.sequence%packetWindow].words; len(words) > 0 {
		return ecs.Bytes(words)[:c.game.RowSize()]
	}
	return nil
}
