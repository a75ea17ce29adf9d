package movement

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

func hasCustomModes(set *compiled.RuleSet) bool {
	return len(set.ModeNames) > int(components.BuiltInModes)
}

// driveCustom drives an actor that is in an extension's mode, or ends that.
func driveCustom(a state.Actor, mode components.Mode) {
	goesOn := !a.Is(components.Dead) && a.World().Host.DriveMode(a)
	if !goesOn && a.In(mode) { // and not ended by what the extension itself did
		actor.Rest(a)
	}
}

// enterCustom begins the first of the extensions' modes that wants an actor.
func enterCustom(a state.Actor) (entered bool) {
	if a.Is(components.Dead | actor.Reeling | components.Pushed) {
		return false
	}
	for mode := components.BuiltInModes; int(mode) < len(a.Rules().ModeNames); mode++ {
		if a.World().Host.EnterMode(a, mode) {
			begin(a, mode)
			driveCustom(a, mode)
			return true
		}
	}
	return false
}
