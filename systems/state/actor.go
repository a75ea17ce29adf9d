package state

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/kernel"
)

// Actor is one row of a chunk. It is two words, and is passed by value.
//
// What the movement parameters and the wake times are derived from is read through plain accessors, and written
// through those named Edit. These mark the actor as stale, and it is refreshed before the next system runs.
// The other accessors return state that anybody may write.
type Actor struct {
	Chunk *Chunk
	Row   int32
}

// Actor returns the actor in a row.
func (c *Chunk) Actor(row int32) Actor { return Actor{c, row} }

// Find returns a living actor by its id. One of another chunk may be changed only while no worker runs.
func (c *Chunk) Find(id ecs.ID) (a Actor, ok bool) {
	row, ok := c.World.Locate(id)
	return Actor{c, row}, ok
}

// MarkStale has the actor's derived state refreshed before the next system runs.
func (a Actor) MarkStale() {
	if c := a.Chunk; c.lastStale != a.Row {
		c.lastStale = a.Row
		c.stale = append(c.stale, a.Row)
	}
}

// World is the one that the actor is in.
func (a Actor) World() *World { return a.Chunk.World }

// Rules is those of the actor's game.
func (a Actor) Rules() *compiled.RuleSet { return a.Chunk.Rules }

// Tick is the world's.
func (a Actor) Tick() ecs.Tick { return a.Chunk.World.Match.Tick }

// ID is the actor's id.
func (a Actor) ID() ecs.ID { return a.Chunk.Actors.IDs[a.Row] }

// Identity is what the actor was spawned as.
func (a Actor) Identity() components.Identity { return a.Chunk.Actors.Identities[a.Row] }

// Role is what this world may do with the actor.
func (a Actor) Role() components.Role { return a.Chunk.Actors.Roles[a.Row] }

// Character is the actor's rules.
func (a Actor) Character() *compiled.Character {
	return &a.Chunk.characters[a.Chunk.Actors.Identities[a.Row].Character]
}

// Position is where the actor's feet are.
func (a Actor) Position() *mgl32.Vec3 { return &a.Chunk.Actors.Positions[a.Row].Vec3 }

// Velocity is relative to the actor's frame.
func (a Actor) Velocity() *mgl32.Vec3 { return &a.Chunk.Actors.Velocities[a.Row].Vec3 }

// Facing is where the actor's stick last pointed while it had control.
func (a Actor) Facing() *mgl32.Vec2 { return &a.Chunk.Actors.Facings[a.Row].Vec2 }

// Stick is the direction and share of full speed that the player asks for.
func (a Actor) Stick() *mgl32.Vec2 { return &a.Chunk.Actors.Sticks[a.Row].Vec2 }

// Move is the stick as the player holds it. In a plane, [Actor.Stick] lacks its second axis.
func (a Actor) Move() *mgl32.Vec2 {
	if a.Rules().Postures && a.Character().Planar {
		return &a.Chunk.Actors.Postures.Edit(a.Row).Stick
	}
	return a.Stick()
}

// Posture is zero for an actor whose character has none. It must not be written to.
func (a Actor) Posture() *components.Posture { return a.Chunk.Actors.Postures.Get(a.Row) }

// Side is the id that an actor shares with its summoner and its summons.
func (a Actor) Side() ecs.ID { return a.Chunk.Actors.Side(a.Row) }

// Side is [Actor.Side] for any row. Only spawning changes it, so workers may ask it of each other's actors.
func (a *Actors) Side(row int32) ecs.ID { return cmp.Or(a.Summonses.Get(row).Side, a.IDs[row]) }

// Aim is where the player points.
func (a Actor) Aim() *mgl32.Vec2 { return &a.Chunk.Actors.Aims[a.Row].Vec2 }

// Controls is the actor's buttons.
func (a Actor) Controls() *components.Controls { return &a.Chunk.Actors.Controls[a.Row] }

// Buffer is the presses that wait.
func (a Actor) Buffer() *components.InputBuffer { return &a.Chunk.Actors.Buffers[a.Row] }

// Footing is the details of the actor's conditions.
func (a Actor) Footing() *components.Footing { return &a.Chunk.Actors.Footings[a.Row] }

// Basket is what the actor carries. It must not be written to.
func (a Actor) Basket() *components.Basket { return a.Chunk.Actors.Baskets.Get(a.Row) }

// Mode is how the actor moves. Package actor has the calls that change it.
func (a Actor) Mode() components.MovementMode { return a.Chunk.Actors.Modes[a.Row] }

// EditMode is [Actor.Mode] to write to.
func (a Actor) EditMode() *components.MovementMode {
	a.MarkStale()
	return &a.Chunk.Actors.Modes[a.Row]
}

// In reports whether the actor is in a mode.
func (a Actor) In(mode components.Mode) bool { return a.Chunk.Actors.Modes[a.Row].Mode == mode }

// Grounded reports whether walkable ground is underfoot.
func (a Actor) Grounded() bool { return a.Chunk.Actors.Modes[a.Row].Grounded }

// Is reports whether any of some conditions holds.
func (a Actor) Is(conditions components.Conditions) bool {
	return a.Chunk.Actors.Modes[a.Row].Conditions&conditions != 0
}

// Set makes some conditions hold.
func (a Actor) Set(conditions components.Conditions) { a.EditMode().Conditions |= conditions }

// Clear ends some conditions.
func (a Actor) Clear(conditions components.Conditions) {
	if mode := &a.Chunk.Actors.Modes[a.Row]; mode.Conditions&conditions != 0 {
		mode.Conditions &^= conditions
		a.MarkStale()
	}
}

// SetIf makes a condition hold or not.
func (a Actor) SetIf(condition components.Conditions, holds bool) {
	if !holds {
		a.Clear(condition)
	} else if !a.Is(condition) {
		a.Set(condition)
	}
}

// Combo is the state of the running action. It must not be written to.
func (a Actor) Combo() *components.ComboState { return &a.Chunk.Actors.Combos[a.Row] }

// EditCombo is [Actor.Combo] to write to.
func (a Actor) EditCombo() *components.ComboState {
	a.MarkStale()
	return &a.Chunk.Actors.Combos[a.Row]
}

// Action is the rules of the running action, or else of no action.
func (a Actor) Action() *compiled.Action {
	return &a.Chunk.actions[a.Chunk.Actors.Combos[a.Row].Action]
}

// Busy reports whether an action runs.
func (a Actor) Busy() bool { return a.Chunk.Actors.Combos[a.Row].Action != components.NoAction }

// Fighter is the state of combat, which is zero for an actor that never met any. It must not be written to.
func (a Actor) Fighter() *components.Fighter { return a.Chunk.Actors.Fighters.Get(a.Row) }

// EditFighter is [Actor.Fighter] to write to, for an actor that fights or is fought.
func (a Actor) EditFighter() *components.Fighter {
	a.MarkStale()
	return a.Chunk.Actors.Fighters.Edit(a.Row)
}

// Effects is the actor's slots for effects. They must not be written to.
func (a Actor) Effects() []components.Effect { return a.Chunk.Actors.Effects.Of(a.Row) }

// EditEffects is [Actor.Effects] to write to.
func (a Actor) EditEffects() []components.Effect {
	a.MarkStale()
	return a.Chunk.Actors.Effects.Of(a.Row)
}

// Clock is the time on the actor's own clock, which hit-stop pauses.
func (a Actor) Clock() components.LocalTick { return a.Fighter().ClockAt(a.Tick()) }

// NextClock is what the actor's clock shows on the next tick on which it moves.
func (a Actor) NextClock() components.LocalTick { return a.Fighter().ClockAt(a.Chunk.Coming-1) + 1 }

// TickAt is the world's tick on which the actor's clock will show some time, if nothing more stops it.
func (a Actor) TickAt(time components.LocalTick) ecs.Tick {
	return ecs.Tick(time + a.Fighter().HitstopTicks)
}

// Elapsed is the ticks since the running action started.
func (a Actor) Elapsed() components.LocalTick { return a.Clock() - a.Combo().Start }

// Pace is how fast the running action plays.
func (a Actor) Pace() compiled.Pace {
	return compiled.Pace{Speed: a.Fighter().Pace, Written: a.Action().Ticks}
}

// Body is the actor's capsule as it stands or crouches.
func (a Actor) Body() *collide.Body {
	return a.Character().BodyUnder(a.Chunk.Actors.Modes[a.Row].Conditions)
}

// Capsule is the actor's body, for queries.
func (a Actor) Capsule() collide.Capsule {
	body := a.Body()
	return collide.Capsule{Feet: *a.Position(), Radius: float32(body.Radius), Height: float32(body.Height)}
}

// Middle is the centre of the actor's body.
func (a Actor) Middle() mgl32.Vec3 {
	middle := *a.Position()
	middle[1] += exact.Mul(float32(a.Body().Height), 0.5)
	return middle
}

// Origin is where the actor was before this tick's movement, in a world with combat or solids.
func (a Actor) Origin() *mgl32.Vec3 { return &a.Chunk.World.Origins[a.Row].Vec3 }

// Shift is how the actor has moved on this tick. It is taken to have gone straight.
func (a Actor) Shift() collide.Vec { return collide.Wide(a.Position()).Sub(collide.Wide(a.Origin())) }

// Travel is the farthest that an actor has moved along X or Z on this tick, in metres.
func (w *World) Travel(row int32) float32 {
	return kernel.Travel(&w.Origins[row].Vec3, &w.Actors.Positions[row].Vec3)
}

// ForgetBounds sends the actor's next move through the level.
func (a Actor) ForgetBounds() { a.Chunk.Actors.Low[a.Row].Vec3[0] = math.MaxFloat32 }
