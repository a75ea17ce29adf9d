package scenarios

import (
	"errors"
	"maps"
	"slices"

	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/sim"
)

// A loadout is the resources and skill levels that an actor starts with, where they differ from its character's.
type loadout struct {
	resources List[float64]
	levels    List[int]
}

func sortedList[T any](values map[string]T) (list List[T]) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		list = append(list, Named[T]{name, values[name]})
	}
	return list
}

func (c *caster) loadout(path string, actor Actor, name string) loadout {
	o := loadout{resources: sortedList(actor.Resources), levels: sortedList(actor.Levels)}
	character, exists := c.characters[name]
	if !exists {
		return o
	}
	if actor.Health != nil && *actor.Health > character.Health {
		c.problems.Add(path+".health", "%v is over the %v of the character %s",
			*actor.Health, character.Health, document.Quote(name))
	}
	for _, given := range o.resources {
		if resource, has := character.Resources[given.Name]; !has {
			c.problems.Add(path+".resources."+given.Name, "the character %s has no resource %s%s", document.Quote(name),
				document.Quote(given.Name), document.Hint(given.Name, slices.Sorted(maps.Keys(character.Resources))))
		} else if given.Value > resource.Max {
			c.problems.Add(path+".resources."+given.Name, "%v is over the resource's max of %v", given.Value, resource.Max)
		}
	}
	if len(o.levels) > 0 { // only a world knows which actions have a level
		world := c.scenario.Game.NewWorld(0)
		if id, err := world.Spawn(sim.Actor{Character: name, Position: [3]float32{0, 8000, 0}}); err == nil {
			for _, level := range o.levels {
				c.refuse(path+".levels."+level.Name, world.SetSkillLevel(id, level.Name, level.Value))
			}
		}
	}
	return o
}

// give applies the loadout to an actor that has just been spawned.
func (o *loadout) give(world *sim.World, id sim.ID) (err error) {
	for _, resource := range o.resources {
		err = errors.Join(err, world.SetResource(id, resource.Name, resource.Value))
	}
	for _, level := range o.levels {
		err = errors.Join(err, world.SetSkillLevel(id, level.Name, level.Value))
	}
	return err
}
