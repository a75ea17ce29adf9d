package compiled

import (
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
)

// Foregone is what a press comes to where only the running action, the mode and a cooldown decide it,
// as they do for most presses. It is the links, looked up ahead of time.
type Foregone struct {
	// Action is the one that fits, or else Why says why none does.
	Action components.ActionID
	Why    components.Why
	// Known is false where time, the controls or anything more has a say.
	Known bool
	// Cools has all bits set if the action has a cooldown, which is then in CooldownSlot.
	Cools        ecs.Tick
	CooldownSlot int32
}

// plainFootings covers the modes up to the glide.
const plainFootings = 2 * (uint(components.Glide) + 1)

// Foregone looks up a press, for an actor of a kind that does not fight, and that has no conditions and
// is in no mode past the glide.
func (k *Character) Foregone(running *Action, button components.Button, mode components.MovementMode) *Foregone {
	return &k.foregone[running.place*components.MaxButtons+int(button%components.MaxButtons)][footing(mode)%plainFootings]
}

func (c *compiler) foregone(k *Character) {
	if k.Fights {
		return
	}
	k.foregone = make([][plainFootings]Foregone, len(k.links))
	for i, links := range k.links {
		if slices.ContainsFunc(links, func(l Link) bool { return l.Window != always && l.Window != never }) ||
			k.Instant>>(i%components.MaxButtons)&1 == 1 {
			continue
		}
		for at := range k.foregone[i] {
			situation := SituationOf(components.MovementMode{Mode: components.Mode(at / 2), Grounded: at%2 == 1})
			f := Foregone{Why: components.WhyBusy, Known: true}
			for _, link := range links {
				if move := &c.set.Actions[link.Into]; link.When&situation != 0 {
					f = Foregone{Action: move.ID, Known: move.Buffered && !move.Gated, Cools: -min(move.Cooldown, 1), CooldownSlot: int32(move.CooldownSlot)}
				} else if link.Window == always && f.Action == components.NoAction {
					f.Why = components.WhyContext
				}
			}
			k.foregone[i][at] = f
		}
	}
}
