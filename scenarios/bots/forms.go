package bots

import (
	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/sim"
	"github.com/riposte-sim/riposte/systems/state"
)

// forms is what a bot knows of each character that its actor can be: its own, and any that it can become.
type forms[Form senses | fighterForm] map[uint16]*Form

// formsOf studies those characters. The game lacks one with mistakes, and then nothing plays.
func formsOf[Form senses | fighterForm](stage *Stage, study func(*compiled.Character) *Form) forms[Form] {
	characters := access.Rules(stage.Game).Characters
	if stage.becomes == nil {
		stage.becomes = map[string]bool{}
		for i := range characters {
			for _, response := range characters[i].Definition.Responses() {
				stage.becomes[response.Become] = true
			}
		}
	}
	all := forms[Form]{}
	for i := range characters {
		if name := characters[i].Name; name == stage.Character || stage.becomes[name] {
			all[uint16(i)] = study(&characters[i])
		}
	}
	return all
}

// of picks the form that an actor has now.
func (f forms[Form]) of(a state.Actor) *Form { return f[a.Identity().Character] }

// actorOf finds one of a batch's actors, only to read it.
func actorOf(batch *sim.Batch, index int) state.Actor {
	core := access.State(batch.World)
	row, _ := core.Locate(batch.IDs[index])
	return core.Serial.Actor(row)
}
