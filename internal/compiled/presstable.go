package compiled

import (
	"iter"
	"slices"

	"github.com/riposte-sim/riposte/components"
)

// The press table holds what [Match] answers for the presses that only the running action and the mode decide.
// Those are most presses of a character that does not fight.

// PressOutcome is one entry of the press table.
type PressOutcome struct {
	// Action is the one that fits, or else Why says why none does.
	Action components.ActionID
	Why    components.Why
	// Known is false where time, the controls or more than a cooldown has a say.
	Known bool
	// Cools says that the action has a cooldown, which is then in CooldownSlot.
	Cools        bool
	CooldownSlot uint16
}

// pressOutcomes is by mode and support. The last mode stands for those of extensions, and is never known.
type pressOutcomes [components.BuiltInModes + 1][2]PressOutcome

// LookUp reads the press table, for an actor that has no conditions and whose character does not fight.
func (c *Character) LookUp(running *Action, button components.Button, mode components.MovementMode) *PressOutcome {
	return &c.pressTable[bindingOf(running.place, button)][min(mode.Mode, components.BuiltInModes)][support(mode)]
}

func (c *compiler) fillPressTable(owner *Character) {
	owner.pressTable = make([]pressOutcomes, len(owner.links))
	timed := func(l Link) bool { return l.Window != always }
	for place := range len(owner.Actions) + 1 {
		for _, button := range owner.PressOrder {
			binding := bindingOf(place, button)
			if owner.Instant&button.Set() == 0 && !slices.ContainsFunc(owner.links[binding], timed) {
				c.fillOutcomes(&owner.pressTable[binding], owner.links[binding], place == 0)
			}
		}
	}
}

func (c *compiler) fillOutcomes(outcomes *pressOutcomes, links []Link, idle bool) {
	for mode := range footings(components.BuiltInModes) {
		id, why := Match(links, &Attempt{Situation: SituationOf(mode)}, idle)
		action := &c.set.Actions[id]
		outcomes[mode.Mode][support(mode)] = PressOutcome{
			Action: id, Why: why, Known: action.Buffered && !action.Gated,
			Cools: action.Cooldown > 0, CooldownSlot: uint16(action.CooldownSlot),
		}
	}
}

// footings goes through the first few modes, each with and without ground underfoot.
func footings(modes components.Mode) iter.Seq[components.MovementMode] {
	return func(yield func(components.MovementMode) bool) {
		for mode := range modes {
			if !yield(components.MovementMode{Mode: mode}) || !yield(components.MovementMode{Mode: mode, Grounded: true}) {
				return
			}
		}
	}
}
