package replication

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// An actorField is one word of an actor's view: how the authority packs it, and how a proxy takes it.
// Times go by the world's clock, since a proxy has none of its own.
type actorField struct {
	pack   func(a state.Actor) uint32
	unpack func(a state.Actor, word uint32)
}

// The words that [validActor] reads.
const (
	actionWord   = firstDetail
	identityWord = actionWord + 4
)

// actorFields is the words from facingWord on, in the order in which they are unpacked. A new one goes last.
var actorFields = append([]actorField{
	{
		func(a state.Actor) uint32 { return bearing(a.Facing()) },
		func(a state.Actor, word uint32) { *a.Facing() = directionOf(word) },
	},
	{packMode, unpackMode},
	{packAction, unpackAction},
	ofAction(
		func(a state.Actor) uint32 { return uint32(a.TickAt(a.Combo().Start)) },
		func(combo *components.ComboState, word uint32) { combo.Start = components.LocalTick(word) },
	),
	ofAction(
		func(a state.Actor) uint32 { return bearing(&a.Combo().Direction) },
		func(combo *components.ComboState, word uint32) { combo.Direction = directionOf(word) },
	),
	{
		func(a state.Actor) uint32 { return math.Float32bits(float32(a.Chunk.Actors.Healths[a.Row])) },
		func(a state.Actor, word uint32) {
			a.Chunk.Actors.Healths[a.Row] = components.Health(math.Float32frombits(word))
		},
	},
	{
		func(a state.Actor) uint32 { return uint32(a.Identity().Character) | uint32(a.Identity().Team)<<16 },
		func(a state.Actor, word uint32) {
			a.Chunk.Actors.Identities[a.Row] = components.Identity{Character: uint16(word), Team: components.Team(word >> 16)}
			a.World().Admit(a.Character())
		},
	},
	expanding(
		func(a state.Actor) uint32 { return uint32(uint16(a.Basket().Count)) | uint32(a.Basket().Bought)<<16 },
		func(a state.Actor, word uint32) {
			basket := a.Chunk.Actors.Baskets.Edit(a.Row)
			basket.Top, basket.Count, basket.Bought = 0, int32(uint16(word)), int32(word>>16)
		},
	),
	expanding(
		func(a state.Actor) uint32 { return math.Float32bits(float32(a.Basket().Score)) },
		func(a state.Actor, word uint32) {
			a.Chunk.Actors.Baskets.Edit(a.Row).Score = float64(math.Float32frombits(word))
		},
	),
	expanding(
		func(a state.Actor) uint32 {
			return uint32(actor.HitsTaken(a)) | uint32(int32(exact.Mul(a.Fighter().Pitch, pitchesPerDegree)))<<16
		},
		func(a state.Actor, word uint32) {
			f := a.Chunk.Actors.Fighters.Edit(a.Row)
			f.HitsTaken, f.Pitch = uint16(word), max(-90, min(float32(int16(word>>16))/pitchesPerDegree, 90))
		},
	),
}, statusFields()...)

const pitchesPerDegree = 16

// effectsWord is the first of one word for each slot. The words that only some games need follow those, and then the
// extensions' components.
var effectsWord = facingWord + len(actorFields)

// ofAction is a field that is zero while no action runs.
func ofAction(pack func(state.Actor) uint32, unpack func(*components.ComboState, uint32)) actorField {
	return actorField{
		func(a state.Actor) uint32 {
			if !a.Busy() {
				return 0
			}
			return pack(a)
		},
		func(a state.Actor, word uint32) {
			if a.Busy() {
				unpack(&a.Chunk.Actors.Combos[a.Row], word)
			}
		},
	}
}

// expanding is a field that a lean table has no room for, and so holds as zero.
func expanding(pack func(state.Actor) uint32, unpack func(state.Actor, uint32)) actorField {
	return actorField{pack, func(a state.Actor, word uint32) {
		if w := a.World(); word != 0 || w.Expanded() {
			w.Expand()
			unpack(a, word)
		}
	}}
}

// statusFields has the end of each status.
func statusFields() (fields []actorField) {
	for status := range components.Statuses {
		pack := func(a state.Actor) uint32 {
			if !a.Is(status.Traits().Condition) {
				return 0
			}
			return uint32(actor.StatusEnd(a, status))
		}
		fields = append(fields, expanding(pack, func(a state.Actor, word uint32) {
			f := a.Chunk.Actors.Fighters.Edit(a.Row)
			f.Ends[status], f.HitstopTicks = components.LocalTick(word), 0
		}))
	}
	return fields
}

// shownConditions are those that mean something without the rest of an actor's state. There is room for the first 24.
var shownConditions = components.Dead | components.Affected | components.Crouching | actor.AnyStatus

const groundedBit = 1 << 2

func packMode(a state.Actor) uint32 {
	mode := a.Mode()
	word := uint32(mode.Mode)<<3 | uint32(mode.Conditions&shownConditions)<<8
	if mode.Grounded {
		word |= groundedBit
	}
	return word
}

func modeOf(word uint32) components.MovementMode {
	return components.MovementMode{
		Mode: components.Mode(word >> 3 & 31), Grounded: word&groundedBit != 0,
		Conditions: components.Conditions(word>>8) & shownConditions,
	}
}

func unpackMode(a state.Actor, word uint32) {
	a.Chunk.Actors.Modes[a.Row] = modeOf(word)
	if a.Is(shownConditions &^ components.Dead) {
		a.World().Expand()
	}
}

// packAction counts a running action's step from 0, so that most words are small. Between an action and its
// follow-up there is only the step.
func packAction(a state.Actor) uint32 {
	if !a.Busy() {
		return uint32(a.Combo().Step) << 16
	}
	return uint32(a.Combo().Action) | uint32(a.Combo().Step-1)<<16
}

func unpackAction(a state.Actor, word uint32) {
	combo := components.ComboState{Action: components.ActionID(word), Step: uint16(word >> 16)}
	if combo.Action != components.NoAction {
		combo.Step++
	}
	a.Chunk.Actors.Combos[a.Row] = combo
}

// bearing numbers a direction from 0 to 255 by its place on a diamond, which needs no trigonometry. 0 is +Z.
func bearing(direction *mgl32.Vec2) uint32 {
	sum := mgl32.Abs(direction[0]) + mgl32.Abs(direction[1])
	if sum == 0 {
		return 0
	}
	steps := int32(exact.Mul(1-direction[1]/sum, 64) + 0.5)
	if direction[0] < 0 {
		steps = -steps
	}
	return uint32(steps) & 255
}

func directionOf(bearing uint32) mgl32.Vec2 {
	steps := float32(int8(bearing))
	z := 64 - mgl32.Abs(steps)
	return exact.Unit2(mgl32.Vec2{float32(math.Copysign(float64(64-mgl32.Abs(z)), float64(steps))), z})
}

// extensions is the bytes of the extensions' components in an actor's view: those that all players are sent.
func (v View) extensions(game *state.Game) []byte {
	return ecs.Bytes(v[extensionsWord(&game.Rules):])[:game.Layout.ScopeBytes(components.ScopeAll)]
}

func viewActor(a state.Actor, v View) {
	v.setMotion(a.Position(), a.Velocity())
	for i, field := range actorFields {
		v[facingWord+i] = field.pack(a)
	}
	viewEffects(a, v)
	viewRare(a, v)
	a.World().ReadExtensions(a.Row, v.extensions(a.World().Game))
}

func validActor(game *state.Game, v View) bool {
	set := &game.Rules
	character, action := int(uint16(v[identityWord])), components.ActionID(v[actionWord])
	unknown := func(effect uint32) bool { return int(uint16(effect)) >= len(set.Effects) }
	return character < len(set.Characters) && int(modeOf(v[kindWord]).Mode) < len(set.ModeNames) &&
		(action == components.NoAction || set.Characters[character].Owns(action)) &&
		(!modeOf(v[kindWord]).Is(components.Crouching) || set.Characters[character].Definition.Movement.Crouch != nil) &&
		!slices.ContainsFunc(v[effectsWord:][:set.EffectSlots], unknown) &&
		game.Layout.CheckExtensions(v.extensions(game)) == nil
}

func showActor(a state.Actor, v View, known bool) {
	w := a.World()
	*a.Velocity() = v.Velocity()
	for i, field := range actorFields {
		field.unpack(a, v[facingWord+i])
	}
	showEffects(a, v)
	showRare(a, v)
	w.WriteExtensions(a.Row, v.extensions(w.Game))
	w.Perception.NoteMove()
	if !known {
		w.Match.Proxies = true
		actor.Rebuild(a)
	}
}
