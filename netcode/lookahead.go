package netcode

import (
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/kernel"
)

// lookahead brings the next peer's lists into the CPU's cache while this one's packet is written. With many peers none
// is still there from the last round. Asked for all at once they would only be waited for, so they come a few lines
// at a time.
type lookahead struct {
	lists queue[[]byte]
	list  []byte
}

const cacheLine = 64 // bytes

// aimAt lists what a peer's next packet will read.
func (l *lookahead) aimAt(p *peer) {
	l.lists.clear()
	l.list = nil
	if p.connection == nil {
		return
	}
	for _, sent := range p.arrived {
		l.lists.push(ecs.Bytes(sent.updates))
		l.lists.push(ecs.Bytes(sent.rests))
		if !p.scansInterest() {
			l.addStretch(p.tracked, sent.stretch)
		}
	}
	for _, sent := range p.inFlight {
		if len(sent.words) > 0 {
			l.lists.push(ecs.Bytes(sent.words))
		}
	}
	if last := p.stretch; p.scansInterest() {
		l.lists.push(ecs.Bytes(p.tracked))
	} else {
		l.addStretch(p.tracked, stretch{last.first + last.count, last.count})
	}
	l.lists.push(ecs.Bytes(p.unacked.all()[p.unsentFrom:]))
}

func (l *lookahead) addStretch(tracked []trackedEntity, s stretch) {
	first := s.first % max(len(tracked), 1)
	end := first + min(s.count, len(tracked))
	l.lists.push(ecs.Bytes(tracked[first:min(end, len(tracked))]))
	l.lists.push(ecs.Bytes(tracked[:max(end-len(tracked), 0)]))
}

// advance asks for a few more lines.
func (l *lookahead) advance() {
	lines := [...]int32{9, 8, 7, 6, 5, 4, 3, 2, 1, 0}
	const step = len(lines) * cacheLine
	if len(l.list) >= step {
		kernel.Prefetch(l.list, cacheLine, lines[:])
		l.list = l.list[step:]
		return
	}
	if left := (len(l.list) + cacheLine - 1) / cacheLine; left > 0 {
		kernel.Prefetch(l.list, cacheLine, lines[len(lines)-left:])
	}
	l.list = nil
	if l.lists.len() > 0 {
		l.list = l.lists.pop()
	}
}
