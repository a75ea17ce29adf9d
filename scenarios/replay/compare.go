package replay

import (
	"cmp"
	"fmt"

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

// Comparison follows two plays of one recording: as it was made, and with changes.
type Comparison struct {
	before, after   *Player
	visible, hidden *Change
}

// Compare starts a comparison of two players that have not stepped yet.
func Compare(before, after *Player) *Comparison { return &Comparison{before: before, after: after} }

// Look compares the worlds, after each has taken one more step.
func (c *Comparison) Look() {
	a, b := c.before.world, c.after.world
	if c.visible != nil || a.Hash() == b.Hash() {
		return
	}
	// Raw state holds the numbers of actions and buttons, which other rules can shift. So names come first.
	if c.visible = c.lookByName(); c.visible != nil {
		c.visible.Tick = a.Tick() - 1
	} else if c.hidden == nil {
		d, _ := sim.Diff(a, b)
		c.hidden = &Change{a.Tick() - 1, c.before.Name(d.Entity), d.Field, d.A, d.B}
	}
}

// First returns the first change to what can be seen of an actor or a product or, failing that, to any
// state. It is nil if there has been none.
func (c *Comparison) First() *Change { return cmp.Or(c.visible, c.hidden) }

func differ[T comparable](field string, before, after T) *Change {
	if before == after {
		return nil
	}
	return &Change{Field: field, Before: fmt.Sprint(before), After: fmt.Sprint(after)}
}

func (c *Comparison) lookByName() *Change {
	before, after := c.before.world, c.after.world
	for _, id := range before.IDs() {
		a, _ := before.State(id)
		b, err := after.State(c.after.here(id))
		if change := cmp.Or(differ("in the world", true, err == nil), differ("action", a.Action, b.Action),
			differ("mode", a.Mode, b.Mode), differ("health", a.Health, b.Health), differ("velocity", a.Velocity, b.Velocity),
			differ("position", a.Position, b.Position), differ("stun", a.Stun, b.Stun), differ("score", a.Score, b.Score)); change != nil {
			change.Entity = c.before.Name(id)
			return change
		}
	}
	for a := range before.Ledger() {
		b, err := after.Product(c.after.here(a.ID))
		if change := cmp.Or(differ("in the world", true, err == nil), differ("state", a.Phase, b.Phase), differ("position", a.Position, b.Position)); change != nil {
			change.Entity = c.before.Name(a.ID)
			return change
		}
	}
	return differ("the number of actors", len(before.IDs()), len(after.IDs()))
}

// Outcomes lists the named actors as they stand.
func (c *Comparison) Outcomes() (outcomes scenarios.List[Outcome]) {
	read := func(p *Player, id sim.ID) *scenarios.ActorState {
		if state, ok := p.Actor(id); ok {
			return &state
		}
		return nil
	}
	for id, name := range c.before.Actors() {
		outcomes = append(outcomes, scenarios.Named[Outcome]{Name: name, Value: Outcome{read(c.before, id), read(c.after, c.after.here(id))}})
	}
	return outcomes
}
