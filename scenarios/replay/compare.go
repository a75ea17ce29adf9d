package replay

import (
	"cmp"

	"github.com/riposte-sim/riposte/internal/stored"
	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/sim"
)

// Change is a field that a change of rules has changed.
type Change struct {
	Tick   sim.Tick `json:"tick"`
	Entity string   `json:"entity"`
	Field  string   `json:"field"`
	Before string   `json:"before"`
	After  string   `json:"after"`
}

// Outcome is how a named actor ends up in each play. It is nil where the actor is not in the world.
type Outcome struct {
	Before *scenarios.ActorState `json:"before"`
	After  *scenarios.ActorState `json:"after"`
}

// Comparison follows two plays of one recording: under the recorded rules, and with changes.
type Comparison struct {
	before, after *Player
	// moved is the first change to what an actor does or where it is, and first that to anything that can be read of it.
	moved, first *Change
	components   stored.Layout
}

// Compare starts a comparison of two players that have just been opened. Neither takes up a saved world to stay
// true to the match from then on, so that all that differs between them comes from the changes.
func Compare(before, after *Player) *Comparison {
	for _, p := range []*Player{before, after} {
		if p.judge != nil {
			p.judge.alone = true
		}
	}
	return &Comparison{before: before, after: after, components: componentsOf(before.world)}
}

// Look compares the worlds, after each has taken one more step.
func (c *Comparison) Look() {
	// A thorough look costs about as much as a step of ten times the actors.
	const actorsPerTick = 256
	a, b := c.before.world, c.after.world
	if c.moved != nil || a.Hash() == b.Hash() {
		return
	}
	c.moved = c.look(false)
	if c.first == nil && int(a.Tick())%(1+len(a.IDs())/actorsPerTick) == 0 {
		c.first = c.look(true)
	}
}

func (c *Comparison) look(thorough bool) *Change {
	here := func(id sim.ID) sim.ID { return c.after.here(c.before.recorded(id)) }
	d := (&worlds{c.before.world, c.after.world, here, c.components}).firstDifference(thorough)
	if d == nil {
		return nil
	}
	return &Change{c.before.world.Tick() - 1, c.before.Name(d.id), d.field, d.before, d.after}
}

// First returns the first change to what an actor does or to where anything is. Failing that, it is the first to a
// resource, a cooldown, an effect or a component. It is nil if there has been none.
func (c *Comparison) First() *Change { return cmp.Or(c.moved, c.first) }

// Outcomes lists the named actors as they stand.
func (c *Comparison) Outcomes() (outcomes scenarios.List[Outcome]) {
	read := func(p *Player, id sim.ID) *scenarios.ActorState {
		if state, ok := p.Actor(id); ok {
			return &state
		}
		return nil
	}
	for id, name := range c.before.Actors() {
		outcome := Outcome{read(c.before, id), read(c.after, c.after.here(c.before.recorded(id)))}
		outcomes = append(outcomes, scenarios.Named[Outcome]{Name: name, Value: outcome})
	}
	return outcomes
}
