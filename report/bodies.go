package report

import (
	"slices"

	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/sim"
	"github.com/riposte-sim/riposte/systems/state"
)

// body is a character as it stands or crouches. An actor can have another on any tick.
type body struct {
	Character string  `json:"character"`
	Radius    float32 `json:"radius"`
	Height    float32 `json:"height"`
	Crouching bool    `json:"crouching"`
}

// actorOf finds an actor that is in the world, only to read it.
func actorOf(world *sim.World, id sim.ID) state.Actor {
	core := access.State(world)
	row, _ := core.Locate(id)
	return core.Serial.Actor(row)
}

// bodyNumber is the place of an actor's body among the page's.
func (r *Recorder) bodyNumber(a state.Actor, crouching bool) int {
	b := body{clip(a.Character().Name), float32(a.Body().Radius), float32(a.Body().Height), crouching}
	if number := slices.Index(r.bodies, b); number >= 0 {
		return number
	}
	r.bodies = append(r.bodies, b)
	return len(r.bodies) - 1
}

// resourcesOf names the first few resources of a character, and then of those that an actor can become.
func (r *Recorder) resourcesOf(own *compiled.Character) (names []string) {
	characters := access.Rules(r.match.World().Game()).Characters
	if r.forms == nil {
		r.forms = map[string]bool{}
		for i := range characters {
			for _, response := range characters[i].Definition.Responses() {
				r.forms[response.Become] = true
			}
		}
	}
	add := func(character *compiled.Character) {
		for i := range character.Resources {
			if name := character.Resources[i].Name; len(names) < mostResources && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	add(own)
	for i := range characters {
		if r.forms[characters[i].Name] {
			add(&characters[i])
		}
	}
	return names
}
