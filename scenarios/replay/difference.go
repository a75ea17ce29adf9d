package replay

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/internal/stored"
	"github.com/riposte-sim/riposte/internal/visible"
	"github.com/riposte-sim/riposte/sim"
)

// inWorld is the field of an entity that only one world has.
const inWorld = "in the world"

// A difference is a field that can be seen to differ between two worlds, which may be of different games.
type difference struct {
	id                   sim.ID // in the first world
	field, before, after string
}

func differ[T comparable](field string, before, after T) *difference {
	if before == after {
		return nil
	}
	return &difference{field: field, before: text(before), after: text(after)}
}

func text[T comparable](value T) string { return cmp.Or(fmt.Sprint(value), "none") }

// worlds is a pair of worlds that are being compared.
type worlds struct {
	before, after *sim.World
	// here gives an entity's id in the second.
	here func(sim.ID) sim.ID
	// components is the fields of extensions that count. Both worlds have the same.
	components stored.Layout
}

// firstDifference goes by name, since other rules number things otherwise. Unless it is to be thorough it leaves out
// resources, cooldowns, effects, components and the world's own state, which take longer.
func (w *worlds) firstDifference(thorough bool) *difference {
	before, after, here := w.before, w.after, w.here
	if before.Game() == after.Game() && before.Hash() == after.Hash() {
		return nil
	}
	for _, id := range before.IDs() {
		d := w.actor(id, here(id))
		if d == nil && thorough {
			d = cmp.Or(w.skills(id, here(id)), w.effects(id, here(id)), w.extensions(id, here(id)))
		}
		if d != nil {
			d.id = id
			return d
		}
	}
	for a := range before.Ledger() {
		b, err := after.Product(here(a.ID))
		if d := cmp.Or(differ(inWorld, true, err == nil), differ("state", a.Phase, b.Phase),
			differ("position", a.Position, b.Position), differ("price", a.Price, b.Price)); d != nil {
			d.id = a.ID
			return d
		}
	}
	flying, flyingNow := before.Projectiles(nil), after.Projectiles(nil)
	for i, a := range flying[:min(len(flying), len(flyingNow))] {
		if d := differ("position", a.Position, flyingNow[i].Position); d != nil {
			d.id = a.ID
			return d
		}
	}
	if thorough {
		if d, differs := stored.DiffGlobals(access.State(before), access.State(after)); differs {
			return differ(d.Field, d.A, d.B)
		}
	}
	return cmp.Or(differ("the number of actors", len(before.IDs()), len(after.IDs())),
		differ("the number of products", len(before.ProductIDs()), len(after.ProductIDs())),
		differ("the number of projectiles", len(flying), len(flyingNow)))
}

func (w *worlds) actor(id, other sim.ID) *difference {
	a, _ := w.before.State(id)
	b, err := w.after.State(other)
	if err != nil {
		return differ(inWorld, true, false)
	}
	for i := range visible.Fields {
		if before, after, differs := visible.Fields[i].Differs(&a, &b); differs {
			return differ(visible.Fields[i].Name, before, after)
		}
	}
	return nil
}

// skills compares the resources and the actions that the actor has in both games.
func (w *worlds) skills(id, other sim.ID) *difference {
	core := access.State(w.before)
	character := core.Serial.Actor(int32(core.Store.RowOf(id.Slot()))).Character()
	for i := range character.Resources {
		name := character.Resources[i].Name
		a, _ := w.before.Resource(id, name)
		if b, err := w.after.Resource(other, name); err == nil && a != b {
			return differ(name, a, b)
		}
	}
	for i := range character.Actions {
		action := &character.Actions[i]
		if action.Cooldown == 0 && (action.Skill == nil || action.Skill.LevelSlot < 0) {
			continue
		}
		a, _ := w.before.Skill(id, action.Name)
		if b, err := w.after.Skill(other, action.Name); err == nil && (a.Cooldown != b.Cooldown || a.Level != b.Level) {
			return cmp.Or(differ("the level of "+action.Name, a.Level, b.Level),
				differ("the cooldown of "+action.Name, a.Cooldown, b.Cooldown))
		}
	}
	return nil
}

func (w *worlds) effects(id, other sim.ID) *difference {
	before, _ := w.before.Effects(id, nil) // the actor is in both worlds
	after, _ := w.after.Effects(other, nil)
	for _, a := range before {
		i := slices.IndexFunc(after, func(b sim.Effect) bool { return b.Name == a.Name })
		if i >= 0 && after[i].Stacks != a.Stacks {
			return differ("stacks."+a.Name, a.Stacks, after[i].Stacks)
		}
	}
	return differ("effects", describeEffects(before), describeEffects(after))
}

func describeEffects(effects []sim.Effect) string {
	var words []string
	for _, e := range effects {
		lasts := fmt.Sprintf("%dt", e.Ticks)
		if e.Ticks == sim.Never {
			lasts = "ever"
		}
		words = append(words, fmt.Sprintf("%s for %s with a shield of %v", e.Name, lasts, e.Shield))
	}
	slices.Sort(words)
	return fmt.Sprint(words)
}

func (w *worlds) extensions(id, other sim.ID) *difference {
	a, b := componentBytes(w.before, id), componentBytes(w.after, other)
	if bytes.Equal(a, b) {
		return nil
	}
	for i := range w.components {
		if field := &w.components[i]; !field.IsName() || w.before.Game() == w.after.Game() {
			if d := differ(field.Name(), field.Text(a), field.Text(b)); d != nil {
				return d
			}
		}
	}
	return nil
}

func namesOf(game *sim.Game) stored.Names {
	return stored.NamesOf(access.Rules(game), game.EventNames())
}

// componentsOf says what the bytes of an actor's extensions' components are.
func componentsOf(world *sim.World) stored.Layout {
	return stored.LayoutOf(access.State(world).ExtensionColumns()...)
}

// componentBytes returns the extensions' components of an actor that is in the world.
func componentBytes(world *sim.World, id sim.ID) []byte {
	core := access.State(world)
	all := make([]byte, core.Game.Layout.ExtensionBytes())
	core.ReadExtensions(int32(core.Store.RowOf(id.Slot())), all)
	return all
}
