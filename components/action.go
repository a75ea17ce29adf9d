package components

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/ecs"
)

// LocalTick is a time on an actor's own clock, which times its actions and presses.
// It is a type apart from the world's [ecs.Tick] because one actor's clock can pause.
type LocalTick int32

// ActionID is one action of one character, by number within a game.
type ActionID uint16

// NoAction is the ActionID of an actor that is doing nothing.
const NoAction ActionID = 0

// ComboState is the action that an actor runs. It is zero when there is none.
type ComboState struct {
	Action ActionID
	// Step is the action's place in its chain of cancels, from 1.
	Step  uint16
	Start LocalTick
	// Direction is the unit vector, along X and Z, that the action fixed at its start.
	Direction mgl32.Vec2
}

// Cooldown is one action's recharge. An actor has one for each action that has a cooldown.
type Cooldown struct {
	// Ready is the first tick on which the action can start again.
	Ready ecs.Tick
}

// Resource is an amount, such as stamina, that changes at a steady rate and so needs no update
// while it does. A unit is a thousandth of a point over the tick rate, which keeps sums exact.
type Resource struct {
	Value int64 // units when tick Since began, and until then
	Rate  int32 // units per tick
	Since ecs.Tick
}

// At returns the units held when a tick begins.
func (r Resource) At(tick ecs.Tick, most int64) int64 {
	return max(0, min(most, r.Value+int64(r.Rate)*int64(max(tick-r.Since, 0))))
}

// Health is the points of damage that an actor can still take.
type Health float32

// HealthRest is what rounding has left out of a [Health], so that small changes to a large one add up.
type HealthRest float32

// Identity is what an actor was spawned as.
type Identity struct {
	Character uint16 `names:"character"` // by number within a game
	Team      Team
}

// Team is a side in a match. An actor of team 0 is on its own.
type Team uint16

// Role is what one world may do with an entity.
type Role uint8

// The roles.
const (
	// Authority entities are simulated, and what this world says of them is the truth.
	Authority Role = iota
	// Predicted entities are simulated ahead of an authority that may correct them.
	Predicted
	// Proxy entities are never simulated: they only show the rows written to them.
	Proxy
)

// String gives the role's name.
func (r Role) String() string { return nameOf(r, "authority", "predicted", "proxy") }
