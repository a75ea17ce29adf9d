package stored

import (
	"fmt"
	"math"
	"strings"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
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

// partsOf returns the parts of an event that are not zero.
func partsOf(e *components.Event) (parts uint8) {
	if e.Target != 0 {
		parts |= hasTarget
	}
	if e.Action != 0 {
		parts |= hasAction
	}
	if math.Float32bits(e.Value) != 0 { // -0 is kept
		parts |= hasValue
	}
	if e.Button != 0 {
		parts |= hasButton
	}
	if e.Reason != 0 || e.Why != 0 {
		parts |= hasCause
	}
	if e.From != 0 || e.To != 0 {
		parts |= hasChange
	}
	return parts
}

// Events writes or reads the events of one tick, without the tick.
func Events(c *wire.Codec, events *[]components.Event) {
	last := wire.FirstID
	wire.List(c, events, maxEvents, "events on a tick", func(e *components.Event) {
		parts := partsOf(e)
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

// A partVisitor is given a number of a vocabulary, with its label in a description, and returns the number to keep.
type partVisitor func(label, vocabulary string, number uint64) uint64

// namedParts visits the parts of an event that are numbers of a vocabulary. Kind is the event's in today's numbers.
func namedParts(e *components.Event, kind components.EventKind, visit partVisitor) {
	// Zero names nothing in these three, so they mean the same in every kind of event.
	e.Action = components.ActionID(visit(actions, actions, uint64(e.Action)))
	e.Reason = components.Reason(visit(reasons, reasons, uint64(e.Reason)))
	e.Why = components.Why(visit(whys, whys, uint64(e.Why)))
	for field := range kind.Fields() {
		if field.LeftOut(e) {
			continue
		}
		switch vocabulary := string(field.Names); field.Part {
		case components.ButtonPart:
			e.Button = components.Button(visit(buttons, vocabulary, uint64(e.Button)))
		case components.FromPart:
			e.From = components.Mode(visit(field.Key, vocabulary, uint64(e.From)))
		case components.ToPart:
			e.To = components.Mode(visit("to", vocabulary, uint64(e.To)))
		case components.PiecePart:
			e.SetPiece(int(visit(pieces, vocabulary, uint64(e.Piece()))))
		}
	}
}

// Event translates an event, and reports whether the reader's game has all that it names.
func (t *Translation) Event(e components.Event) (translated components.Event, whole bool) {
	whole = true
	translate := func(_, vocabulary string, number uint64) uint64 {
		number = t.dictionary(vocabulary).number(number)
		whole = whole && number != gone
		return number
	}
	e.Kind = components.EventKind(translate("", kinds, uint64(e.Kind)))
	namedParts(&e, e.Kind, translate)
	return e, whole
}

// SameEvents reports whether both games number all that an event can name alike.
func (t *Translation) SameEvents() bool {
	for _, vocabulary := range [...]string{kinds, actions, buttons, modes, reasons, whys, phases, outcomes, pieces} {
		if !t.dictionary(vocabulary).same {
			return false
		}
	}
	return true
}

// Describe puts an event of the writer's game in words, such as "hit, action brawler.jab, target p2, value 3".
func (t *Translation) Describe(e components.Event, name func(ecs.ID) string) string {
	words := []string{t.from.word(kinds, uint64(e.Kind))}
	kind := components.EventKind(t.dictionary(kinds).number(uint64(e.Kind)))
	namedParts(&e, kind, func(label, vocabulary string, number uint64) uint64 {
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
