package netcode

// answer is what a server has to say to a hello that got no connection.
type answer struct {
	kind    byte // refusalPacket or takenPacket, or 0 for none
	client  uint32
	refusal Refusal
}

// handleHello acts on a hello.
func (p *peer) handleHello(r *reader) {
	h, own := readHello(r), p.world.Game().Digest()
	switch refusal := differences(&h, own); {
	case r.broken && h.protocol == protocolVersion || h.client == 0:
		p.stats.Dropped.Garbage++
	case h.protocol != protocolVersion || h.digest != own:
		p.stats.Refusal, p.answer = new(refusal), answer{refusalPacket, h.client, refusal}
	case p.connection == nil:
		p.connect(&h)
	case h.client == p.client:
		p.handleRepeatedHello(&h)
	case h.connection > 0 && p.confirmed: // it has had its turn, and two that took turns would never stop
		refusal.Replaced = true
		p.answer = answer{refusalPacket, h.client, refusal}
		p.stats.Dropped.Stale++
	case h.replaces == p.key:
		p.connect(&h)
	default:
		p.answer = answer{kind: takenPacket, client: h.client}
		p.stats.Dropped.Stale++
	}
}

// handleRepeatedHello acts on a hello from the client that has the seat.
func (p *peer) handleRepeatedHello(h *hello) {
	if h.connection >= p.number && h.key != p.key { // it has a connection that this server lacks
		p.connect(h)
		return
	}
	if h.clock > p.clock {
		p.clock, p.lastHello = h.clock, p.rounds
	}
	p.heard = p.rounds
}

func (p *peer) connect(h *hello) {
	p.connection = &connection{
		client: h.client, number: h.connection + 1, key: newTag(),
		clock: h.clock, lastHello: p.rounds, lastInput: p.rounds,
	}
	p.heard, p.answer, p.stats.Refusal, p.stats.Session = p.rounds, answer{}, nil, h.session
	p.restart()
}

func (p *peer) writeAnswer() []byte {
	a := p.answer
	p.answer = answer{}
	w := begin(p.packet, a.kind)
	if a.kind == refusalPacket {
		a.refusal.write(&w)
	} else {
		w.put(p.key, 32)
	}
	return seal(&w, a.client)
}
