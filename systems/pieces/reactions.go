package pieces

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

func listens(w *state.World, number int, triggers compiled.Triggers) bool {
	return w.Game.Rules.Level.ReactionsOf(number).Triggers&triggers != 0
}

// raise judges a piece's reactions to an event, and has those that hold fire later.
func raise(w *state.World, number int, trigger compiled.Triggers, other state.Party) {
	all := w.Game.Rules.Level.ReactionsOf(number)
	for i := 0; all.Triggers&trigger != 0 && i < len(all.List); i++ {
		if all.List[i].Trigger == trigger {
			judge(w, &all.List[i], other)
		}
	}
}

func sceneOf(w *state.World, other state.Party) *actor.Facts {
	return actor.Between(&w.Serial, state.Party{}, other, nil, 1)
}

func judge(w *state.World, r *compiled.Reaction, other state.Party) {
	scene := sceneOf(w, other)
	if cooling(w, r) || r.If != nil && !r.If.Holds(scene) {
		return
	}
	firing := state.Firing{
		Reaction: r, Other: other.ID(), Values: scene.Work(r.Sheet), Key: scene.Key(), Action: components.NoAction, Level: 1,
		OtherRow: other.Actor.Row,
	}
	if other.Present && r.Other != nil && r.Other.Launch != nil {
		low, high := w.Game.Level.Named(int(r.Piece)).Bounds()
		apart := other.Actor.Position().Sub(exact.Scale(low.Add(high), 0.5))
		firing.Away = exact.Unit2(cmp.Or(mgl32.Vec2{apart[0], apart[2]}, mgl32.Vec2{}.Sub(*other.Actor.Facing())))
	}
	all := &w.Serial.Requests.Reactions.Firings
	*all = append(*all, firing)
}

func cooling(w *state.World, r *compiled.Reaction) bool {
	return r.Cooldown > 0 && w.Level.Reactions[r.CooldownSlot].Ready > w.Match.Tick
}

// StartCooldown reports whether a piece's reaction can fire, and then starts any cooldown that it has.
func StartCooldown(w *state.World, r *compiled.Reaction) (fires bool) {
	if cooling(w, r) {
		return false
	}
	if r.Cooldown > 0 {
		w.Level.Reactions[r.CooldownSlot].Ready = w.Match.Tick + r.Cooldown
	}
	return true
}
