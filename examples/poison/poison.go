package main

import (
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// Poison is an actor's state. It holds deadlines, so nothing counts down.
type Poison struct {
	Next  sim.Tick // of the next sting
	Doses int32    // stings to come
}

// Weakness is the poison section of a character file.
type Weakness struct {
	// Damage of each sting.
	Damage float32 `yaml:"damage" min:"0"`
	// Every is the time between stings.
	Every rules.Span `yaml:"every" above:"0"`
}

var (
	poison   = sim.NewComponent[Poison]("Poison")
	weakness = rules.NewSection("poison", Weakness{Damage: 10, Every: rules.Seconds(0.5)})
	stung    = sim.NewEvent("stung")
)

// Extension adds poison to a game. The engine saves, restores and hashes it with no further code.
func Extension() sim.Extension {
	return sim.Extension{
		Name:       "poison",
		Components: []sim.ComponentType{poison},
		Sections:   []rules.SectionType{weakness},
		Events:     []*sim.EventType{stung},
		Systems:    []sim.System{{Name: "poison", After: "movement", Parallel: true, Run: sting}},
	}
}

// Infect gives an actor doses of poison. The first stings on the next step.
func Infect(world *sim.World, id sim.ID, doses int32) error {
	state, err := poison.Of(world, id)
	if err == nil {
		*state = Poison{Next: world.Tick(), Doses: doses}
	}
	return err
}

func sting(world *sim.World) {
	for id, state := range poison.Each(world) {
		if state.Doses == 0 || state.Next > world.Tick() {
			continue
		}
		settings, _ := sim.Settings(world, weakness, id)
		state.Doses--
		state.Next = world.Tick() + sim.Tick(settings.Every.Up(world.Game().TickRate()))
		// Neither call can fail: Each gives only actors that this world may change.
		_ = stung.Emit(world, id, 0, settings.Damage)
		_ = world.Damage(id, settings.Damage)
	}
}
