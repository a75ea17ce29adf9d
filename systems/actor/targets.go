package actor

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/systems/state"
)

// Opposed reports whether actors of two teams can hit each other. One with no team is on its own.
func Opposed(a, b components.Team) bool { return a != b || a == 0 }

// PickTarget returns the row of the enemy that the input names, if that lives, or else of the nearest.
// It must be in range.
func PickTarget(a state.Actor, reach float32) (target int32, found bool) {
	perception := &a.World().Perception
	if named, lives := a.World().Locate(a.Fighter().InputTarget); lives && named != a.Row {
		if seen := perception.Look(named); Opposed(a.Identity().Team, seen.Team) && !seen.Mode.Is(components.Dead) {
			return named, exact.Len(seen.Position.Sub(*a.Position())) <= reach
		}
	}
	return perception.NearestEnemy(a.Row, *a.Position(), reach)
}

// BasketFull reports whether a cart has no room for another product.
func BasketFull(a state.Actor) bool {
	return int(a.Basket().Count) >= a.Character().Definition.Capacity
}
