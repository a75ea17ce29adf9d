package actor

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/state"
)

// SetMode puts an actor in a mode, unless it is in it.
func SetMode(a state.Actor, to components.Mode) {
	if !a.In(to) {
		changeMode(a, a.EditMode(), to)
	}
}

// changeMode also follows any change to whether the actor is grounded, and then may leave the mode as it is.
func changeMode(a state.Actor, mode *components.MovementMode, to components.Mode) {
	from := mode.Mode
	mode.Mode = to
	matchRates(a, *mode)
	if from == to {
		return
	}
	event := a.Emit(components.ModeChanged)
	event.From, event.To = from, to
	if from.Has(components.SelfDriven) {
		leave(a, from)
	}
}

// leave follows the end of a self-driven mode.
func leave(a state.Actor, from components.Mode) {
	a.Clear(components.Afloat)
	expireBlame(a)
	a.ForgetBounds() // a swimmer's take no notice of water
	if from.Custom() {
		a.World().Host.ExitMode(a, from)
	}
}

// letGo ends a mode that an actor keeps up by its own effort.
func letGo(a state.Actor) {
	effortless := a.In(components.Fly) && AlwaysFlies(a.Character())
	if a.Mode().Mode.Has(components.NeedsEffort) && !effortless {
		SetMode(a, components.Air)
	}
}

// AlwaysFlies reports whether a character flies with no button.
func AlwaysFlies(character *compiled.Character) bool {
	return character.Fly != nil && character.Fly.Hold.Button == 0
}

// knockLoose ends a mode that cannot take a velocity from outside.
func knockLoose(a state.Actor) {
	if a.In(components.Climb) {
		a.Controls().Spent |= a.Character().Climb.Button
	}
	if a.In(components.Dash) {
		Interrupt(a)
	} else if a.Mode().Mode.Has(components.Fragile) {
		SetMode(a, components.Air)
	}
}
