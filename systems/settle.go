package systems

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/rules"
)

// settle derives, from an actor's state, how the bulk passes move it and when its rules must next
// run. A deadline may come early, but never late.
func (c *Chunk) settle(row int32) {
	w := c.World
	kind, mode, combo := w.Kind(row), w.Modes[row], &w.Combos[row]
	move, drive := &w.Moves[combo.Action], &kind.Drives[mode.Mode]
	steering := components.Steering{
		Speed:  exact.Mul(drive.Steering.Speed, move.SpeedScale),
		Change: exact.Mul(drive.Steering.Change, move.ChangeScale),
	}
	now := w.Clock(row)
	wait := int64(combo.Start) + int64(move.Ticks) - int64(now) // ticks from this one

	if mode.Dead || mode.Pushed {
		if mode.Dead {
			steering.Speed = 0
		}
		if mode.Pushed {
			steering.Change = 0
			w.Low[row].Vec3[0] = math.MaxFloat32 // no room, so that collide sees the move and ends the push
		}
	}
	w.Steerings[row], w.Fallings[row], w.Paces[row] = steering, drive.Falling, components.Pace(w.Dt)
	c.rebaseResources(row, kind, rules.Footing(mode))

	controls := &w.Controls[row]
	if controls.Held&kind.Holding != 0 {
		wait = min(wait, c.untilGlideChanges(row, kind))
	}
	if w.Buffers[row].Len > 0 {
		wait = min(wait, c.untilPressesChange(row, kind, move, now))
	}
	if controls.Pressed != 0 {
		wait = 1
	}
	w.Wakes[row] = ecs.Tick(min(int64(w.Tick)+max(wait, 1), int64(ecs.Never)))
}

// forever is a wait that does not end.
const forever = int64(ecs.Never)

// park makes the bulk passes leave a proxy alone.
func (c *Chunk) park(row int32) {
	const far = math.MaxFloat32
	coast := rules.Coast()
	c.Steerings[row], c.Fallings[row], c.Paces[row] = coast.Steering, coast.Falling, 0
	c.Low[row].Vec3, c.High[row].Vec3 = mgl32.Vec3{-far, -far, -far}, mgl32.Vec3{far, far, far}
	c.Wakes[row] = ecs.Never
}
