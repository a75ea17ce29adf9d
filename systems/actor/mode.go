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
	effortless := a.In(components.Fly) && a.Character().AlwaysFlies
	if a.Mode().Mode.Has(components.NeedsEffort) && !effortless {
		Rest(a)
	}
}

// Rest ends any special mode: the actor is then on the ground or in the air, by what is under it.
func Rest(a state.Actor) { SetMode(a, compiled.Resting(a.Mode())) }

// Usable is the modes that an actor's character can be in, in its level.
func Usable(a state.Actor) compiled.Situation { return a.Character().Modes & a.World().Game.Modes }

// knockLoose ends a mode that cannot take a velocity from outside.
func knockLoose(a state.Actor) {
	if a.In(components.Climb) {
		a.Controls().Spent |= a.Character().Holds[components.Climb].Button
	}
	if a.In(components.Dash) {
		Interrupt(a)
	} else if a.Mode().Mode.Has(components.Fragile) {
		Rest(a)
	}
}
