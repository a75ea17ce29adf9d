package actor

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/state"
)

// baseStat is a stat before any effect: the actor's own if it has been given one, or else some character's.
func baseStat(a state.Actor, character *compiled.Character, stat uint16) float64 {
	if slot := a.Rules().StatSlot(character, stat); slot >= 0 {
		if own := a.Chunk.Actors.OwnStats.Of(a.Row); slot < len(own) && own[slot].IsSet {
			return own[slot].Value
		}
	}
	return character.BaseStat(stat)
}

// SetOwnStat sets or clears the value in a slot that an actor's character has.
func SetOwnStat(a state.Actor, slot int, own components.OwnStat) {
	pace := cooldownSpeed(a)
	*a.Chunk.Actors.OwnStats.At(a.Row, slot) = own
	repaceCooldowns(a, pace)
	a.MarkStale()
}
