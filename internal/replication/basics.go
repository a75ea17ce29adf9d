package replication

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// The basics are the words that every actor's view starts with. Those of an action are 0 while none runs.
const (
	actionWord = firstDetail + iota
	actionStartWord
	actionBearingWord
	healthWord
	identityWord
	basicWords
)

// shownConditions are those that mean something without the rest of an actor's state. There is room for the first 24.
var shownConditions = components.Dead | components.Affected | components.Crouching | actor.AnyStatus

const groundedBit = 1 << 2

// packBasics fills in a view that is zero.
func packBasics(a state.Actor, v View) {
	v = v[:basicWords]
	v.setMotion(a.Position(), a.Velocity())
	mode, combo, identity := a.Mode(), a.Combo(), a.Identity()
	v[facingWord] = bearing(a.Facing())
	v[kindWord] = groundedBit*uint32(bit.Of(mode.Grounded)) | uint32(mode.Mode)<<3 |
		uint32(mode.Conditions&shownConditions)<<8
	// A running action's step counts from 0, so that most words are small. Between an action and its follow-up there
	// is only the step.
	v[actionWord] = uint32(combo.Action) | uint32(combo.Step)<<16
	if a.Busy() {
		v[actionWord] -= 1 << 16
		v[actionStartWord], v[actionBearingWord] = uint32(a.TickAt(combo.Start)), bearing(&combo.Direction)
	}
	v[healthWord] = math.Float32bits(float32(a.Chunk.Actors.Healths[a.Row]))
	v[identityWord] = uint32(identity.Character) | uint32(identity.Team)<<16
}

// unpackBasics leaves the position to [Slide].
func unpackBasics(a state.Actor, v View) {
	actors := a.Chunk.Actors
	*a.Velocity(), *a.Facing(), actors.Modes[a.Row] = v.Velocity(), directionOf(v[facingWord]), modeOf(v[kindWord])
	combo := components.ComboState{Action: components.ActionID(v[actionWord]), Step: uint16(v[actionWord] >> 16)}
	if combo.Action != components.NoAction {
		combo.Step++
		combo.Start, combo.Direction = components.LocalTick(v[actionStartWord]), directionOf(v[actionBearingWord])
	}
	actors.Combos[a.Row], actors.Healths[a.Row] = combo, components.Health(math.Float32frombits(v[healthWord]))
	identity := v[identityWord]
	actors.Identities[a.Row] = components.Identity{Character: uint16(identity), Team: components.Team(identity >> 16)}
	if a.Is(shownConditions &^ components.Dead) {
		a.World().Expand()
	}
	a.World().Admit(a.Character())
}

func modeOf(word uint32) components.MovementMode {
	return components.MovementMode{
		Mode: components.Mode(word >> 3 & 31), Grounded: word&groundedBit != 0,
		Conditions: components.Conditions(word>>8) & shownConditions,
	}
}

// bearing numbers a direction from 0 to 255 by its place on a diamond, which needs no trigonometry. 0 is +Z, or none.
func bearing(direction *mgl32.Vec2) uint32 {
	abs := func(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
	sum := abs(direction[0]) + abs(direction[1])
	steps := int32(exact.Mul(1-direction[1]/sum, 64) + 0.5)
	steps = bit.Choose(direction[0] < 0, -steps, steps)
	return uint32(bit.Choose(sum > 0, steps&255, 0))
}

func directionOf(bearing uint32) mgl32.Vec2 { return directions[uint8(bearing)] }

var directions = func() (all [256]mgl32.Vec2) {
	for bearing := range all {
		steps := float32(int8(bearing))
		z := 64 - mgl32.Abs(steps)
		all[bearing] = exact.Unit2(mgl32.Vec2{float32(math.Copysign(float64(64-mgl32.Abs(z)), float64(steps))), z})
	}
	return all
}()
