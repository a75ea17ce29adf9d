package expression

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/roster"
	"github.com/riposte-sim/riposte/sim"
)

// A counter says which events one call of count, first or last means.
type counter struct {
	// It wants the events of count actors from the number first on or, if ofProduct, of such products.
	// With a count of 0 it wants anyone's.
	first, count int
	ofProduct    bool
	// If there are others, the event's Target must be one of that many actors from the number other on.
	other, others int
	// An event matches if its packed fields, under the mask, are one of the patterns.
	// There are several where characters have actions of one name.
	mask     uint64
	patterns []uint64
}

// A tally is what a counter has met so far: how many, and the ticks of the first and the last.
type tally struct{ count, first, last float64 }

// A field is where one of an event's small fields lies when they are packed.
type field struct{ shift, bits int }

var (
	kindField   = field{16, 8}
	packedParts = map[components.EventPart]field{
		components.ActionPart: {0, 16},
		components.ReasonPart: {24, 8},
		components.WhyPart:    {32, 8},
		components.ButtonPart: {40, 8},
		components.FromPart:   {48, 8},
		components.ToPart:     {56, 8},
		components.PiecePart:  {48, 16},
	}
)

// pack follows the order of the struct, so that the compiler can make it one load.
func pack(e *sim.Event) uint64 {
	return uint64(e.Action) | uint64(e.Kind)<<16 | uint64(e.Reason)<<24 | uint64(e.Why)<<32 |
		uint64(e.Button)<<40 | uint64(e.From)<<48 | uint64(e.To)<<56
}

// narrow keeps only the events whose field has a name. The names are by the field's value.
func (c *counter) narrow(f field, name string, names []string) {
	c.mask |= (1<<f.bits - 1) << f.shift
	var patterns []uint64
	for value := range names {
		if names[value] == name {
			for _, pattern := range c.patterns {
				patterns = append(patterns, pattern|uint64(value)<<f.shift)
			}
		}
	}
	c.patterns = patterns
}

func (c *counter) ofOneActor() bool { return c.count == 1 && !c.ofProduct }

// countEvents adds a tick's events to the tallies. Counters of single actors share one pass over them.
func (w *Watcher) countEvents(events []sim.Event) {
	if w.ids.AnyDisplaced() && len(w.tallies) > 0 {
		w.renamed = append(w.renamed[:0], events...)
		events = w.renamed
		for i := range events {
			events[i].Actor, events[i].Target = w.inOrder(events[i].Actor), w.inOrder(events[i].Target)
		}
		for i := range w.changes {
			w.changes[i].Actor = w.inOrder(w.changes[i].Actor)
		}
	}
	w.singled = w.singled[:0]
	if watched := w.scope.singledOut; len(watched) > 0 {
		for i := range events {
			if slot := events[i].Actor.Slot(); slot < uint32(len(watched)) && watched[slot] {
				w.singled = append(w.singled, events[i])
			}
		}
	}
	for i := range w.tallies {
		c, t, among := &w.scope.counters[i], &w.tallies[i], events
		if c.ofOneActor() {
			among = w.singled
		} else if c.ofProduct {
			among = w.changes
		}
		if matches := c.matches(w, among); matches > 0 {
			t.last = float64(w.world.Tick() - 1)
			if t.count == 0 {
				t.first = t.last
			}
			t.count += float64(matches)
		}
	}
}

// inOrder is the id that an actor would have if none came late, so that a group's are a range. It is 0 for any other.
func (w *Watcher) inOrder(id sim.ID) sim.ID {
	if number, ours := w.ids.Number(id); ours {
		return roster.InOrder(number)
	}
	return 0
}

func (c *counter) matches(w *Watcher, events []sim.Event) (count int) {
	least, span := sim.ID(0), ^sim.ID(0)
	first, last := sim.ID(0), sim.ID(0) // of the targets
	switch {
	case c.ofProduct:
		first, last = w.products[c.first], w.products[c.first+c.count-1]
	case c.count > 0:
		least = roster.InOrder(c.first)
		span = roster.InOrder(c.first+c.count-1) - least
	}
	if c.others > 0 {
		first, last = roster.InOrder(c.other), roster.InOrder(c.other+c.others-1)
	}
	if first == 0 {
		return c.countIn(events, least, span)
	}
	for i := range events {
		if events[i].Target-first <= last-first {
			count += c.countIn(events[i:i+1], least, span)
		}
	}
	return count
}

// countIn has no branch that depends on an event, since a crowd's come in no order that a CPU can guess.
func (c *counter) countIn(events []sim.Event, least, span sim.ID) (count int) {
	mask := c.mask
	for _, pattern := range c.patterns {
		for i := range events {
			differs := pack(&events[i])&mask ^ pattern
			if events[i].Actor-least > span {
				differs = 1
			}
			if differs == 0 {
				count++
			}
		}
	}
	return count
}
