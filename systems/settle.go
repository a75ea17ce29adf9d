package systems

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/rules"
)

// Settle must follow any change to an actor's mode, action, resources or velocity. It derives how
// the bulk passes move the actor, and wakes the rules that may care. It does no harm at other times.
func (c *Chunk) Settle(row int32) {
	w := c.World
	kind, mode, combo := w.Kind(row), &w.Modes[row], &w.Combos[row]
	move, drive := &w.Moves[combo.Action], kind.Drive(mode.Mode)
	steering := components.Steering{
		Speed:  exact.Mul(drive.Steering.Speed, move.SpeedScale),
		Change: exact.Mul(drive.Steering.Change, move.ChangeScale),
	}
	w.Steerings[row], w.Fallings[row] = steering, drive.Falling
	if mode.Is(components.Dead | components.Pushed) {
		w.takeControl(row)
	}

	w.Ends[row] = ecs.Tick(combo.Start + move.Ticks)
	wakeIf(&w.Retries[row], w.Buffers[row].Len > 0)
	wakeIf(&w.Transitions[row], one(w.Controls[row].Held&kind.Holding != 0)|one(mode.Mode >= components.Glide)|one(mode.Is(components.Rising|components.Dead))|one(kind.Fly != nil) != 0)
	pools := kind.Pools
	resources := w.Resources[int(row)*w.ResourceSlots:][:len(pools)]
	for slot := range pools {
		pool := &pools[slot]
		resources[slot].Rebase(c.coming, pool.Rate(*mode), pool.Most)
	}
}

// takeControl corrects the drive of an actor that its player does not command.
func (w *World) takeControl(row int32) {
	mode, steering := &w.Modes[row], &w.Steerings[row]
	if mode.Is(components.Dead) {
		steering.Speed = 0
	}
	if mode.Is(components.Lost) {
		w.Fallings[row] = components.Falling{}
	}
	if mode.Is(components.Pushed) {
		steering.Change = 0
		w.dropRoom(row) // so that collide sees the move, and ends the push
	}
}

// park makes every system leave a proxy alone.
func (c *Chunk) park(row int32) {
	const far = math.MaxFloat32
	coast := rules.Coast()
	c.Steerings[row], c.Fallings[row], c.Paces[row] = coast.Steering, coast.Falling, 0
	c.Low[row].Vec3, c.High[row].Vec3 = mgl32.Vec3{-far, -far, -far}, mgl32.Vec3{far, far, far}
	c.Ends[row], c.Expiries[row], c.Retries[row], c.Transitions[row] = ecs.Never, ecs.Never, ecs.Never, ecs.Never
}
