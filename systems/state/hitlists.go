package state

import (
	"iter"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
)

// A live attack or projectile has a hit list: whom it has hit, so that it hits nobody twice.

// HitKey is an entry of a hit list: the index of a hitbox in its action, above the id of the target.
type HitKey uint64

const hitboxShift = 56

// KeyOf makes a key.
func KeyOf(hitbox int, target ecs.ID) HitKey { return HitKey(hitbox)<<hitboxShift | HitKey(target) }

// KeyOfPiece makes one for a piece of the level. Its number is the slot of an id with the generation 0,
// which no entity has.
func KeyOfPiece(hitbox, number int) HitKey { return KeyOf(hitbox, ecs.ID(number)<<32) }

// Piece is the reverse of [KeyOfPiece], and 0 for the key of an actor.
func (k HitKey) Piece() int {
	if _, target := k.Split(); target.Generation() == 0 {
		return int(target.Slot())
	}
	return 0
}

// Split is the reverse of [KeyOf].
func (k HitKey) Split() (hitbox int, target ecs.ID) {
	return int(k >> hitboxShift), ecs.ID(k & (1<<hitboxShift - 1))
}

// KeysOf returns a hit list's entries, sorted.
func (w *World) KeysOf(list components.HitList) []HitKey {
	if list.From == list.To {
		return nil
	}
	return w.Match.HitKeys[list.From:list.To]
}

// HitLists goes through the actors and projectiles that have hit anybody, with their lists.
func (w *World) HitLists() iter.Seq2[ecs.ID, []HitKey] {
	return func(yield func(ecs.ID, []HitKey) bool) {
		if len(w.Match.HitKeys) == 0 {
			return
		}
		for row, list := range w.Actors.HitLists.all {
			if list.From != list.To && !yield(w.Actors.IDs[row], w.KeysOf(list)) {
				return
			}
		}
		for row, list := range w.Projectiles.HitLists {
			if list.From != list.To && !yield(w.Projectiles.IDs[row], w.KeysOf(list)) {
				return
			}
		}
	}
}

// SetHitList gives an actor or a projectile a copy of a list, and reports whether it can have one.
func (w *World) SetHitList(id ecs.ID, keys []HitKey) (ok bool) {
	table, lives := w.Store.TableOf(id)
	lists := [Tables][]components.HitList{ActorTable: w.Actors.HitLists.all, ProjectileTable: w.Projectiles.HitLists}
	if !lives || len(lists[table]) == 0 || !slices.IsSorted(keys) {
		return false
	}
	from := int32(len(w.Match.HitKeys))
	w.Match.HitKeys = append(w.Match.HitKeys, keys...)
	lists[table][w.Store.RowOf(id.Slot())] = components.HitList{From: from, To: from + int32(len(keys))}
	return true
}
