package actor

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/state"
)

// Born is the character that an actor was spawned as, and so comes back as.
func Born(a state.Actor) *compiled.Character {
	if born := a.Fighter().Born; born != 0 {
		return &a.Rules().Characters[born-1]
	}
	return a.Character()
}

// roomFor finds where an actor stands as another character, and reports whether that has another body, and fits.
func roomFor(a state.Actor, to *compiled.Character) (spot Spot, moves, fits bool) {
	if to == a.Character() || to.Body == *a.Body() || a.Is(components.Lost) {
		return spot, false, true
	}
	spot, fits = FindSpot(a.Chunk, &to.Body, *a.Position())
	middle := spot.Feet.Add(mgl32.Vec3{0, exact.Mul(float32(to.Body.Height), 0.5), 0})
	_, walled := a.Chunk.Level().Ray(a.Middle(), middle) // as when the only room is on top of a low ceiling
	return spot, true, fits && !walled
}

// FitsAs reports whether an actor has room to become a character.
func FitsAs(a state.Actor, number uint16) bool {
	_, _, fits := roomFor(a, &a.Rules().Characters[number])
	return fits
}

// SetCharacter is [Become] for good, for an actor that fits.
func SetCharacter(a state.Actor, number uint16) {
	Become(a, number)
	f := a.EditFighter()
	f.Born = 0
	if a.Character().Respawn == 0 {
		f.Respawn = 0
	}
}

// Become turns an actor into another character until it respawns, if that one's body fits.
func Become(a state.Actor, number uint16) {
	to := &a.Rules().Characters[number]
	spot, moves, fits := roomFor(a, to)
	if to == a.Character() || !fits {
		return
	}
	a.World().Admit(to)
	changeCharacter(a, number)
	if apart := spot.Feet.Sub(*a.Position()); moves && (exact.Len(apart) > 0.01 || a.Grounded() && !spot.Grounded) {
		velocity := *a.Velocity()
		Teleport(a, spot)
		*a.Velocity() = mgl32.Vec3{velocity[0], 0, velocity[2]}
	}
	if to.Fights && !state.IsFacing(a.Fighter().HomeFacing) {
		SetHome(a)
	}
	Rebuild(a)
}

// changeCharacter keeps an actor's effects and its share of health, and what has the same name in both characters:
// resources, cooldowns and levels. A [Rebuild] must follow.
func changeCharacter(a state.Actor, number uint16) {
	from, to, actors := a.Character(), &a.Rules().Characters[number], a.Chunk.Actors
	Interrupt(a)
	ClearPresses(a)
	SetSprinting(a, false)
	a.Clear(components.Crouching | components.OnWall | components.Rising | components.AirUsed)
	dropCue(a)
	move, share := *a.Move(), Health(a)/float64(from.Definition.Health)
	kept := keepByName(a, to)

	f := a.EditFighter()
	switch f.Born {
	case 0:
		f.Born = a.Identity().Character + 1
	case number + 1:
		f.Born = 0
	}
	f.Tilted, f.Trail = 0, 0
	if !to.Fights { // and so takes no such input
		f.InputTarget, f.Pitch = 0, 0
	}
	actors.Identities[a.Row].Character = number
	actors.Postures.Set(a.Row, components.Posture{})
	clear(actors.AirUses.Of(a.Row))
	clear(actors.StickSamples.Of(a.Row))
	clear(actors.Modifiers.Of(a.Row))
	clear(actors.PressSticks.Of(a.Row))
	clear(actors.Reactions.Of(a.Row)[len(a.Rules().SharedReactions):])
	restoreByName(a, kept)
	SetHealth(a, exact.Mul(share, float64(to.Definition.Health)))
	HoldStick(a, move)
	KeepToPlane(a)
	if mode := a.Mode().Mode; !Usable(a).Includes(mode) {
		Rest(a)
	}
}

// keepByName lists what another character's resources will hold, and then each of its actions' cooldown and level.
func keepByName(a state.Actor, to *compiled.Character) []int64 {
	from, kept := a.Character(), a.Chunk.Scratch.Kept[:0]
	for i := range to.Resources {
		units := to.Resources[i].Start
		if slot := from.SlotOf(to.Resources[i].Number); slot >= 0 {
			units = min(Amount(a, slot), to.Resources[i].Max)
		}
		kept = append(kept, units)
	}
	for i := range to.Actions {
		ready, level := ecs.Tick(0), components.SkillLevel(1)
		if was := from.ActionNumbered(int(to.Actions[i].NameNumber)); was != nil {
			level = LevelOf(a, was)
			if was.Cooldown > 0 {
				ready = *ReadyAt(a, was.CooldownSlot)
			}
		}
		kept = append(kept, int64(ready), int64(level))
	}
	a.Chunk.Scratch.Kept = kept
	return kept
}

func restoreByName(a state.Actor, kept []int64) {
	character, actors := a.Character(), a.Chunk.Actors
	clear(actors.Resources.Of(a.Row))
	clear(actors.Cooldowns.Of(a.Row))
	clear(actors.Levels.Of(a.Row))
	for slot := range character.Resources {
		SetAmount(a, slot, kept[slot])
	}
	for i := range character.Actions {
		action, own := &character.Actions[i], kept[len(character.Resources)+2*i:]
		if action.Cooldown > 0 {
			*ReadyAt(a, action.CooldownSlot) = ecs.Tick(own[0])
		}
		if action.Skill != nil && action.Skill.LevelSlot >= 0 {
			*actors.Levels.At(a.Row, action.Skill.LevelSlot) = components.SkillLevel(own[1])
		}
	}
}
