package systems

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/compiled"
)

// Settle must follow any change to an actor's mode, action, resources or velocity. It derives how
// the bulk passes move the actor, and wakes the rules that may care. It does no harm at other times.
func (c *Chunk) Settle(row int32) {
	w := c.World
	kind, mode, combo := w.Kind(row), &w.Modes[row], &w.Combos[row]
	move, drive := &w.Actions[combo.Action], kind.ParamsIn(mode.Mode)
	steering := components.Steering{
		Speed:  exact.Mul(drive.Steering.Speed, move.SpeedScale),
		Change: exact.Mul(drive.Steering.Change, move.ChangeScale),
	}
	w.Steerings[row], w.Fallings[row] = steering, drive.Falling
	w.Ends[row] = ecs.Tick(combo.Start + move.Ticks)
	if len(w.Fighters) > 0 {
		w.settleFighter(row, kind, move)
	}
	if mode.Is(components.Dead | components.Pushed) {
		w.takeControl(row)
	}

	wakeIf(&w.Retries[row], w.Buffers[row].Len > 0)
	// A mode may change for one who holds a button, is in a special mode or a jump that can be cut, or always flies.
	special := bit.Of(mode.Mode >= components.Glide) | bit.Of(mode.Is(components.Rising)) | bit.Of(kind.Fly != nil)
	wakeIf(&w.Transitions[row], bit.Of(w.Controls[row].Held&kind.Holding != 0)|special != 0)
	pools := kind.Resources
	resources := w.Resources[int(row)*w.resourceSlots:][:len(pools)]
	for slot := range pools {
		pool := &pools[slot]
		resources[slot].Rebase(c.coming, pool.Rate(*mode), pool.Max)
	}
}

// settleFighter corrects an actor's drive and wake times for combat.
func (w *World) settleFighter(row int32, kind *compiled.Character, move *compiled.Action) {
	mode, f, steering, falling := w.Modes[row], &w.Fighters[row], &w.Steerings[row], &w.Fallings[row]
	haste, wake := w.effectsNow(row)
	if mode.Mode == components.Ground {
		steering.Speed = exact.Mul(w.groundSteering(row, kind).Speed, move.SpeedScale)
	}
	steering.Speed = exact.Mul(steering.Speed, haste)
	if move.ID != components.NoAction {
		wake = min(wake, tickOf(f, w.Combos[row].Start+w.Length(row)))
	}
	watchful := f.Next != components.NoAction || mode.Is(components.Chorded) || len(kind.Motions) > 0
	if skill := move.Skill; skill != nil {
		falling.Change = exact.Mul(falling.Change, skill.GravityScale)
		watchful = watchful || skill.Channel || skill.Targeting == compiled.SingleTarget
	}
	if mode.Is(components.Stunned) {
		friction := exact.Mul(kind.Definition.Movement.StunFriction, w.Dt)
		*steering, wake = components.Steering{Change: friction * float32(bit.Of(mode.Grounded))}, min(wake, tickOf(f, f.StunEnd))
	}
	if mode.Is(components.Hanging) {
		falling.Change, wake = 0, min(wake, tickOf(f, f.HangEnd))
	}
	if f.Respawn != 0 {
		wake = min(wake, f.Respawn)
	}
	if w.Paces[row] = components.TimeStep(w.Dt); mode.Is(components.Frozen) {
		coast := compiled.Coast()
		*steering, *falling, w.Paces[row], wake = coast.Steering, coast.Falling, 0, min(wake, f.HitstopEnd)
	}
	wakeIf(&wake, watchful)
	w.Ends[row], w.Strikes[row] = wake, w.nextStrike(row)
}

// groundSteering is an actor's control on the ground, at a run if it holds that button.
func (w *World) groundSteering(row int32, kind *compiled.Character) components.Steering {
	steering := kind.ParamsIn(components.Ground).Steering
	if kind.Run != 0 && w.Controls[row].Held&kind.Run != 0 {
		steering.Speed = kind.Definition.Movement.RunSpeed
	}
	return steering
}

// takeControl corrects the drive of an actor that its player does not command.
func (w *World) takeControl(row int32) {
	mode, steering := &w.Modes[row], &w.Steerings[row]
	if mode.Is(components.Dead) {
		steering.Speed = 0
		if !w.anyDead.Load() {
			w.anyDead.Store(true)
		}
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
	coast := compiled.Coast()
	c.Steerings[row], c.Fallings[row], c.Paces[row] = coast.Steering, coast.Falling, 0
	c.Low[row].Vec3, c.High[row].Vec3 = mgl32.Vec3{-far, -far, -far}, mgl32.Vec3{far, far, far}
	c.Ends[row], c.Expiries[row], c.Retries[row], c.Transitions[row] = ecs.Never, ecs.Never, ecs.Never, ecs.Never
	if len(c.Fighters) > 0 {
		c.Strikes[row], c.Struck[row] = ecs.Never, components.HitList{}
	}
}
