package replication

import (
	"math"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// An actorField is one of the later words of an actor's view: how the authority packs it, and how a proxy takes it.
// Times go by the world's clock, since a proxy has none of its own.
type actorField struct {
	pack   func(a state.Actor) uint32
	unpack func(a state.Actor, word uint32)
	// rarity says which actors can have any word but 0, so that the others are not asked.
	rarity rarity
}

type rarity uint8

const (
	anyActor rarity = iota
	inExpandedTable
	withStatus
	rarities = iota
)

// fieldsUpTo has, for each rarity, the indices of the fields that are no rarer.
var fieldsUpTo = func() (lists [rarities][]int) {
	for i, field := range actorFields {
		for each := field.rarity; each < rarities; each++ {
			lists[each] = append(lists[each], i)
		}
	}
	return lists
}()

// actorFields is the words that follow the basics, in the order in which they are unpacked. A new one goes last.
var actorFields = append([]actorField{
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
var effectsWord = basicWords + len(actorFields)

// expanding is a field that a lean table has no room for, and so holds as zero.
func expanding(pack func(state.Actor) uint32, unpack func(state.Actor, uint32)) actorField {
	return actorField{pack, func(a state.Actor, word uint32) {
		if w := a.World(); word != 0 || w.Expanded() {
			w.Expand()
			unpack(a, word)
		}
	}, inExpandedTable}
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
		field := expanding(pack, func(a state.Actor, word uint32) {
			f := a.Chunk.Actors.Fighters.Edit(a.Row)
			f.Ends[status], f.HitstopTicks = components.LocalTick(word), 0
		})
		field.rarity = withStatus
		fields = append(fields, field)
	}
	return fields
}

// extensions is the bytes of the extensions' components in an actor's view: those that all players are sent.
func (v View) extensions(game *state.Game) []byte {
	return ecs.Bytes(v[extensionsWord(&game.Rules):])[:game.Layout.ScopeBytes(components.ScopeAll)]
}

func viewActor(a state.Actor, v View) {
	packBasics(a, v)
	w, rarest := a.World(), anyActor
	if w.Expanded() {
		rarest = inExpandedTable + rarity(bit.Of(a.Is(actor.AnyStatus)))
		viewEffects(a, v)
		viewRare(a, v)
	}
	for _, i := range fieldsUpTo[rarest] {
		v[basicWords+i] = actorFields[i].pack(a)
	}
	if w.Game.Layout.ScopeBytes(components.ScopeAll) > 0 {
		w.ReadExtensions(a.Row, v.extensions(w.Game))
	}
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
	unpackBasics(a, v)
	for i, field := range actorFields {
		field.unpack(a, v[basicWords+i])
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
