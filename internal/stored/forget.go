package stored

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/systems"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// In a state that has just been read, a name that this game lacks has a number past the end of its table.
// These rules end what has such a name. The state has not been checked yet.

// forgetCharacter asks for an actor whose character is gone to be removed.
func forgetCharacter(a state.Actor) {
	if identity := &a.Chunk.Actors.Identities[a.Row]; int(identity.Character) >= len(a.Rules().Characters) {
		// Any character serves until then, with none of that character's actions running.
		identity.Character = 0
		a.World().Admit(a.Character())
		a.Chunk.RemoveLater(a.ID())
	}
}

func forgetNames(a state.Actor) {
	set, actors := a.Rules(), a.Chunk.Actors
	if int(a.Mode().Mode) >= len(set.ModeNames) {
		a.EditMode().Mode = compiled.Resting(a.Mode())
	}
	if int(a.Footing().Jump) >= len(set.Actions) {
		a.Footing().Jump = components.NoAction
		a.Clear(components.Rising)
	}
	if !a.World().Game.Level.HasPlatforms() {
		a.Clear(components.Carried | components.Riding)
	}
	if a.Character().AirSlots == 0 {
		a.Clear(components.AirUsed)
	}
	forgetAction(a)
	forgetPosture(a)
	forgetReactions(a)
	forgetPresses(a)
	effects, affected := actors.Effects.Of(a.Row), false
	for i := range effects {
		affected = affected || effects[i].Kind != 0
		if int(effects[i].Action) >= len(set.Actions) {
			effects[i].Action = components.NoAction
		}
		effects[i].MoreStacks = min(effects[i].MoreStacks, max(set.Effects[effects[i].Kind].Stacks, 1)-1)
	}
	a.SetIf(components.Affected, affected)
}

func forgetAction(a state.Actor) {
	character := a.Character()
	if a.Busy() && !character.Owns(a.Combo().Action) {
		a.EditCombo().Action = components.NoAction
		actor.EndAction(a, components.Interrupted)
	}
	if a.Fighter().Level == 0 { // it is in no skill, and no chain of them
		return
	}
	f := a.EditFighter()
	if int(f.Button) >= len(a.Rules().Buttons) {
		f.Button = 0
	}
	followed := f.Next != components.NoAction && character.Owns(f.Next) && character.Fights
	if a.Action().Skill != nil || followed {
		return
	}
	f.Target, f.Connected, f.Blocked, f.Arrived = 0, false, false, false
	if a.Busy() {
		actor.ForgetFollowUp(a)
	} else {
		actor.EndChain(a)
	}
}

// forgetPosture also puts an actor into a plane that its character has come to have.
func forgetPosture(a state.Actor) {
	character, posture := a.Character(), *a.Posture()
	rules := cmp.Or(character.Posture, &compiled.Posture{})
	if character.Definition.Movement.Crouch == nil {
		a.Clear(components.Crouching)
	}
	if !rules.Walls {
		a.Clear(components.OnWall)
		posture.Wall = mgl32.Vec2{}
	}
	if len(rules.RunDrains) == 0 {
		a.Clear(components.Sprinting)
	}
	if rules.Face != compiled.FaceTarget {
		posture.Lock = 0
	}
	if !rules.Shaped {
		posture.Fall = components.PlainFall
	}
	stick := cmp.Or(posture.Stick, *a.Stick())
	posture.Stick = mgl32.Vec2{}
	a.Chunk.Actors.Postures.Set(a.Row, posture)
	actor.HoldStick(a, stick)
	actor.KeepToPlane(a)
}

// forgetReactions ends what reactions began and this game has no place for. A summon then stays as any actor.
func forgetReactions(a state.Actor) {
	f := *a.Fighter()
	if int(f.Born) > len(a.Rules().Characters) {
		f.Born = 0
	}
	if a.Rules().Touched>>facts.ActionSpeed&1 == 0 {
		f.Pace = 0
		a.Clear(components.Paced)
	}
	if !a.Character().Owns(f.Cue) {
		f.Cue = components.NoAction
		a.Clear(components.Cued)
	}
	a.Chunk.Actors.Fighters.Set(a.Row, f)
	if !a.Rules().Summons {
		a.Clear(components.Summoned)
	}
}

func forgetPresses(a state.Actor) {
	if a.Buffer().Len > 0 {
		keepKnownPresses(a.Buffer(), a.Rules())
	}
	for a.Buffer().Len > a.Character().Slots {
		actor.DropPress(a, 0, components.Replaced)
	}
	if a.Chunk.Actors.Chordings.Get(a.Row).Len > 0 {
		waiting := a.Chunk.Actors.Chordings.Edit(a.Row)
		keepKnownPresses(waiting, a.Rules())
		if len(a.Character().Chords) == 0 {
			*waiting = components.Chording{}
		}
	}
	a.SetIf(components.Chorded, a.Chunk.Actors.Chordings.Get(a.Row).Len > 0)
}

func keepKnownPresses(buffer *components.InputBuffer, set *compiled.RuleSet) {
	unknown := func(p components.Press) bool { return int(p.Button) >= len(set.Buttons) }
	buffer.Len = uint32(len(slices.DeleteFunc(buffer.Presses[:min(buffer.Len, components.MaxSlots)], unknown)))
	clear(buffer.Presses[buffer.Len:])
}

// forgetProjectiles removes those whose hitbox is gone.
func (was *former) forgetProjectiles(w *state.World) {
	set := &w.Game.Rules
	for row := len(w.Projectiles.IDs) - 1; row >= 0; row-- {
		id, p := w.Projectiles.IDs[row], w.Projectiles.States[row]
		if set.IsProjectile(p.Action, p.Entry) {
			continue
		}
		if int(p.Action) < len(set.Actions) {
			was.lose(id, "projectile", set.Actions[p.Action].Name)
		}
		systems.Remove(w, id)
	}
}
