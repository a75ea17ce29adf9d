package actor

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/state"
)

// Opposed reports whether actors of two teams can hit each other. One with no team is on its own.
func Opposed(a, b components.Team) bool { return a != b || a == 0 }

// Enemy finds a living enemy of an actor's by its id, and returns what is seen of it until the next look, or nil.
func Enemy(a state.Actor, id ecs.ID) (row int32, seen *state.Sighting) {
	row, seen = living(a, id)
	if seen == nil || !hostile(a, row, seen) {
		return 0, nil
	}
	return row, seen
}

func living(a state.Actor, id ecs.ID) (row int32, seen *state.Sighting) {
	if row, found := a.World().Locate(id); found {
		if seen := a.World().Perception.Look(row); !seen.Mode.Is(components.Dead) {
			return row, seen
		}
	}
	return 0, nil
}

func hostile(a state.Actor, row int32, seen *state.Sighting) bool {
	return row != a.Row && Opposed(a.Identity().Team, seen.Team) &&
		(!a.Rules().Summons || a.Chunk.Actors.Side(row) != a.Side())
}

// PickTarget returns the row of the enemy that the input names or that the actor is locked on, if that lives, or else
// of the nearest. It must be in range.
func PickTarget(a state.Actor, reach float32) (target int32, found bool) {
	for _, id := range [...]ecs.ID{a.Fighter().InputTarget, a.Posture().Lock} {
		if named, seen := Enemy(a, id); seen != nil {
			return named, InReach(a, seen, reach)
		}
	}
	return a.World().Perception.NearestEnemy(a.Row, *a.Position(), reach)
}

// PickAlly is [PickTarget] for an ally. With none named or in range, that is the actor itself.
func PickAlly(a state.Actor, reach float32) (target int32, found bool) {
	if named, seen := living(a, a.Fighter().InputTarget); seen != nil && !hostile(a, named, seen) {
		return named, named == a.Row || InReach(a, seen, reach)
	}
	if nearest, found := a.World().Perception.NearestAlly(a.Row, *a.Position(), reach); found {
		return nearest, true
	}
	return a.Row, true
}

// TargetOf picks a skill's.
func TargetOf(a state.Actor, skill *compiled.Skill, reach float32) (target int32, found bool) {
	if skill.Allies {
		return PickAlly(a, reach)
	}
	return PickTarget(a, reach)
}

// InReach reports whether an actor sees another within some metres.
func InReach(a state.Actor, seen *state.Sighting, reach float32) bool {
	at, feet := &seen.Position, a.Position()
	x, y, z := at[0]-feet[0], at[1]-feet[1], at[2]-feet[2]
	return exact.Sqrt(exact.Mul(x, x)+exact.Mul(y, y)+exact.Mul(z, z)) <= reach
}

// OutliveTarget lets an action play out if its actor has just killed its target.
func OutliveTarget(a, victim state.Actor) {
	if a.Fighter().Target == victim.ID() && victim.Is(components.Dead) {
		LoseTarget(a)
	}
}

// LoseTarget leaves an action running with no target. A rush has then arrived.
func LoseTarget(a state.Actor) {
	f, skill := a.EditFighter(), a.Action().Skill
	f.Target, f.Arrived = 0, skill != nil && skill.HomingSpeed > 0
}

func dropLock(a state.Actor) {
	if a.Posture().Lock != 0 {
		a.Chunk.Actors.Postures.Edit(a.Row).Lock = 0
	}
}

// BasketFull reports whether a cart has no room for another product.
func BasketFull(a state.Actor) bool {
	return int(a.Basket().Count) >= a.Character().Definition.Capacity
}
