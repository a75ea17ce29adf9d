// Package summons remembers whose each summon is, since its shots and effects can outlast it.
//
//   - Fill a book: [Book.Observe], [Book.Note].
//   - Read it: [Book.Summoner], [Book.Name].
package summons

import (
	"maps"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/sim"
	"github.com/riposte-sim/riposte/systems/actor"
)

// leastKept is how many summons must arrive before one that has left the world is forgotten.
const leastKept = 4096

type entry struct {
	// summoner is the first of the line, and so no summon itself.
	summoner  sim.ID
	character string
}

// Book is the summons of one match. The zero value is empty.
type Book struct{ recent, older map[sim.ID]entry }

// Observe notes the summons that a step has brought.
func (b *Book) Observe(world *sim.World, events []sim.Event) {
	for i := 0; access.Rules(world.Game()).Summons && i < len(events); i++ {
		if events[i].Kind == sim.SummonArrived {
			b.Note(world, events[i].Target)
		}
	}
}

// Note takes in an actor of a world, if that is a summon.
func (b *Book) Note(world *sim.World, id sim.ID) {
	core := access.State(world)
	row, found := core.Locate(id)
	if !found || !core.Serial.Actor(row).Is(components.Summoned) {
		return
	}
	if b.recent == nil {
		b.recent, b.older = map[sim.ID]entry{}, map[sim.ID]entry{}
	}
	if len(b.recent) >= leastKept+2*len(world.IDs()) {
		maps.DeleteFunc(b.older, func(id sim.ID, _ entry) bool { return !world.Has(id) })
		maps.Copy(b.older, b.recent)
		clear(b.recent)
	}
	summon := core.Serial.Actor(row)
	b.recent[id] = entry{summon.Side(), actor.Born(summon).Name}
}

// Copy makes the book the same as another, in its own memory.
func (b *Book) Copy(from *Book) {
	if b.recent == nil && from.recent != nil {
		b.recent, b.older = map[sim.ID]entry{}, map[sim.ID]entry{}
	}
	clear(b.recent)
	clear(b.older)
	maps.Copy(b.recent, from.recent)
	maps.Copy(b.older, from.older)
}

func (b *Book) find(id sim.ID) (entry, bool) {
	if e, found := b.recent[id]; found {
		return e, true
	}
	e, found := b.older[id]
	return e, found
}

// Summoner is the actor that a summon came from, through any summons between. It is 0 for what is no summon.
func (b *Book) Summoner(id sim.ID) sim.ID {
	e, _ := b.find(id)
	return e.summoner
}

// Name is summoner/character[id] for a summon, and [id] for anything else. Unlike a count of summons, the id is
// the same in a replay that starts in mid-match.
func (b *Book) Name(id sim.ID, nameOf func(summoner sim.ID) string) string {
	name := "[" + id.String() + "]"
	if e, found := b.find(id); found {
		return nameOf(e.summoner) + "/" + e.character + name
	}
	return name
}
