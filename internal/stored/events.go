package stored

import (
	"fmt"
	"math"
	"strings"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/wire"
)

// maxEvents is the most events of one tick that a file holds.
const maxEvents = 16 * ecs.MaxEntities

// The parts that an event may have besides its kind and its actor.
const (
	hasTarget = 1 << iota
	hasAction
	hasValue
	hasButton
	hasCause
	hasChange
)

// Events writes or reads those of one tick, without the tick.
func Events(c *wire.Codec, events *[]components.Event) {
	last := wire.FirstID
	wire.List(c, events, maxEvents, "events on a tick", func(e *components.Event) {
		parts := uint8(hasTarget*bit.Of(e.Target != 0) | hasAction*bit.Of(e.Action != 0) |
			hasValue*bit.Of(math.Float32bits(e.Value) != 0) | hasButton*bit.Of(e.Button != 0) |
			hasCause*bit.Of(uint8(e.Reason)|uint8(e.Why) != 0) | hasChange*bit.Of(e.From|e.To != 0))
		wire.Byte(c, &e.Kind)
		wire.Byte(c, &parts)
		c.ID(&e.Actor, &last)
		if parts&hasTarget != 0 {
			c.ID(&e.Target, new(wire.FirstID))
		}
		if parts&hasAction != 0 {
			wire.Number(c, &e.Action)
		}
		if parts&hasValue != 0 {
			c.Float(&e.Value)
		}
		if parts&hasButton != 0 {
			wire.Byte(c, &e.Button)
		}
		if parts&hasCause != 0 {
			wire.Byte(c, &e.Reason)
			wire.Byte(c, &e.Why)
		}
		if parts&hasChange != 0 {
			wire.Byte(c, &e.From)
			wire.Byte(c, &e.To)
		}
	})
}

// namedParts visits the parts of an event that are numbers of a vocabulary, and keeps what visit returns.
// Kind is the event's in today's numbers.
func namedParts(e *components.Event, kind components.EventKind, visit func(vocabulary string, number uint64) uint64) {
	e.Action = components.ActionID(visit(actions, uint64(e.Action)))
	e.Reason, e.Why = components.Reason(visit(reasons, uint64(e.Reason))), components.Why(visit(whys, uint64(e.Why)))
	switch kind {
	case components.ActionStarted, components.PressDropped:
		if e.Button != components.NoButton || kind == components.PressDropped {
			e.Button = components.Button(visit(buttons, uint64(e.Button)))
		}
	case components.ModeChanged:
		e.From, e.To = components.Mode(visit(modes, uint64(e.From))), components.Mode(visit(modes, uint64(e.To)))
	case components.ProductChanged:
		e.From, e.To = components.Mode(visit(phases, uint64(e.From))), components.Mode(visit(phases, uint64(e.To)))
	}
}

// Event translates an event, and reports whether the reader's game has all that it names.
func (t *Translation) Event(e components.Event) (translated components.Event, whole bool) {
	whole = true
	translate := func(vocabulary string, number uint64) uint64 {
		number = t.dictionary(vocabulary).number(number)
		whole = whole && number != gone
		return number
	}
	e.Kind = components.EventKind(translate(kinds, uint64(e.Kind)))
	namedParts(&e, e.Kind, translate)
	return e, whole
}

// SameEvents reports whether both games number all that an event can name alike.
func (t *Translation) SameEvents() bool {
	for _, vocabulary := range [...]string{kinds, actions, buttons, modes, reasons, whys, phases} {
		if !t.dictionary(vocabulary).same {
			return false
		}
	}
	return true
}

// Describe puts an event of the writer's game in words, such as "hit, action brawler.jab, target p2, value 3".
func (t *Translation) Describe(e components.Event, name func(ecs.ID) string) string {
	words, ends := []string{t.from.word(kinds, uint64(e.Kind))}, []string{"from", "to"}
	kind := components.EventKind(t.dictionary(kinds).number(uint64(e.Kind)))
	namedParts(&e, kind, func(vocabulary string, number uint64) uint64 {
		label := vocabulary
		if vocabulary == modes || vocabulary == phases {
			label, ends = ends[0], ends[1:]
		}
		if word := t.from.word(vocabulary, number); word != "" {
			words = append(words, label+" "+word)
		}
		return number
	})
	if e.Target != 0 {
		words = append(words, "target "+name(e.Target))
	}
	if e.Value != 0 {
		words = append(words, fmt.Sprint("value ", e.Value))
	}
	return strings.Join(words, ", ")
}
