package report

import (
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/sim"
)

// piece is a named piece or zone that the page shows. It is looked at on every tick, and only its changes are kept.
type piece struct {
	Name      string  `json:"name"`
	Shapes    shapes  `json:"shapes"`
	MaxHealth float32 `json:"maxHealth,omitempty"`
	// Changes begins with how it was before the first tick. script/pieces.js reads its rows.
	Changes []numbers `json:"changes"`
	// Stride is the ticks for which it keeps one change, if that is more than 1.
	Stride int `json:"stride,omitempty"`

	name    string // unclipped
	changes []change
	seen    glance
	// event is the one that tells most of what has happened to it on this tick.
	event happening
	by    sim.ID
}

// glance is what is quick to read of a piece, and differs whenever its state does.
type glance struct {
	enabled, moving bool
	count           int32
	health          float64
}

// happening is a kind of event on a piece. Of those on one tick, the highest is shown.
type happening uint8

const (
	wasHit happening = 1 + iota
	wasSwitched
	wasBroken
)

var happenings = map[components.EventKind]happening{
	sim.PieceHit: wasHit, sim.PieceEnabled: wasSwitched, sim.PieceDisabled: wasSwitched, sim.PieceBroken: wasBroken,
}

// change is a piece's state after a tick, with any event behind it and the name of any actor behind that.
type change struct {
	sim.Piece
	tick  int
	event happening
	by    string
}

// routeEvent keeps an event for the piece that it is about, if there is one.
func (s *scenery) routeEvent(event sim.Event) {
	if kind := happenings[event.Kind]; kind != 0 && event.Piece() <= len(s.Pieces) {
		if p := s.Pieces[event.Piece()-1]; kind >= p.event {
			p.event, p.by = kind, event.Actor
		}
	}
}

// notePieces records the pieces that have changed. It goes by their state, since a restore has no events.
func (r *Recorder) notePieces(tick int) {
	world := r.match.World()
	core := access.State(world)
	view := core.Serial.Level()
	for i, p := range r.scenery.Pieces {
		state := core.Level.Piece(i + 1)
		now := glance{view.Enabled(i + 1), view.Moving(i + 1), state.Count, state.Health}
		if now == p.seen && p.event == 0 && p.changes != nil {
			continue
		}
		c := change{tick: tick, event: p.event, by: r.nameOf(p.by)}
		c.Piece, _ = world.Piece(p.name) // the name is from the level's own list
		p.seen, p.event, p.by = now, 0, 0
		if last := len(p.changes) - 1; last > 0 && p.period(p.changes[last]) == p.period(c) {
			p.changes[last] = c
		} else {
			p.changes = append(p.changes, c)
			r.changes++
		}
	}
	if r.changes > mostChanges {
		r.changes = thinBusiest(r.scenery.Pieces)
	}
}

// period numbers the stretch of ticks of which a change is kept only if it is the last.
func (p *piece) period(c change) int { return c.tick / max(p.Stride, 1) }

// thinBusiest frees a quarter of the room for changes, and returns how many are left. A piece that
// seldom changes keeps all of its own, however busy the others are.
func thinBusiest(pieces []*piece) (left int) {
	for most := mostChanges / 2; ; most /= 2 {
		left = 0
		for _, p := range pieces {
			for len(p.changes) > most {
				p.Stride = 2 * max(p.Stride, 1)
				p.changes = slices.Clone(p.changes[:1+len(lastOfEach(p.changes[1:], p.period))])
			}
			left += len(p.changes)
		}
		if left <= mostChanges*3/4 {
			return left
		}
	}
}

// pack turns the changes into rows, each without the zeros at its end.
func (p *piece) pack(names *words) {
	bit := map[bool]float64{true: 1}
	p.Changes, p.MaxHealth = nil, p.changes[0].MaxHealth
	for _, c := range p.changes {
		row := numbers{float64(c.tick), bit[c.Enabled] + 2*bit[c.Moving], float64(c.Count)}.with(c.Health, float32(c.event))
		if c.by != "" {
			row = append(row, float64(names.number(c.by)+1))
		}
		for len(row) > 1 && row[len(row)-1] == 0 {
			row = row[:len(row)-1]
		}
		p.Changes = append(p.Changes, row)
	}
}
