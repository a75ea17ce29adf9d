package systems

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/compiled"
)

// changeModes begins and ends the modes that no action starts, and drives those that the bulk passes cannot.
func changeModes(c *Chunk) {
	for _, row := range c.due(c.Transitions) {
		c.Transitions[row] = c.after(c.changeMode(row, c.Kind(row)))
	}
}

// changeMode tries the modes in the order in which they prevail. It returns the ticks until time
// alone could change the outcome.
func (c *Chunk) changeMode(row int32, kind *compiled.Character) (wait int64) {
	mode := &c.Modes[row]
	if mode.Is(components.Frozen) {
		return 1
	}
	if kind.Run != 0 {
		c.Settle(row)
	}
	if mode.Is(components.Rising) {
		c.cutJump(row)
	}
	if !c.Varied && kind.Fly == nil { // a glide is all that can happen
		return c.updateGlide(row, kind)
	}
	if mode.Mode == components.Dash || mode.Is(components.Lost) {
		return 1
	}
	if c.driveCustom(row) || c.fly(row, kind) || c.climb(row, kind) || c.swim(row, kind) || c.enterCustom(row) {
		return 1
	}
	if mode.Mode > components.Glide {
		c.switchMode(row, components.Air)
	}
	if wait = c.updateGlide(row, kind); len(c.Custom) > 0 || c.Level.Climbable() && c.holds(row, &kind.Climb) {
		return 1 // any move may bring a wall within reach
	}
	return wait
}

// switchMode is setMode for a change that is complete in itself.
func (c *Chunk) switchMode(row int32, to components.Mode) {
	if c.Modes[row].Mode != to {
		c.setMode(row, to)
		c.Settle(row)
	}
}

// enter begins a mode that drives an actor by itself, unless the actor is in it.
func (c *Chunk) enter(row int32, to components.Mode) {
	if c.Modes[row].Mode != to {
		c.regainFooting(row)
		c.takeOff(row, to)
		c.changeFrame(row, 0)
		c.dropRoom(row) // that of one who stood still holds only for standing
		c.Settle(row)
	}
}

func (c *Chunk) setMode(row int32, to components.Mode) {
	mode := &c.Modes[row]
	from := mode.Mode
	if from == to {
		return
	}
	event := c.Emit(row, components.ModeChanged)
	event.From, event.To, mode.Mode = from, to, to
	if from > components.Glide {
		c.leave(row, from)
	}
}

func (c *Chunk) leave(row int32, from components.Mode) {
	c.Modes[row].Conditions &^= components.Afloat
	c.lapseBlame(row)
	c.dropRoom(row) // a swimmer's takes no notice of water
	if from >= components.BuiltInModes {
		c.Custom[from-components.BuiltInModes].Exit(c, row)
	}
}

// bySupport is the mode of an actor that does nothing special.
func bySupport(mode components.MovementMode) components.Mode {
	return components.Air - components.Mode(bit.Of(mode.Grounded))
}

// control is the share of its speed that an actor's player commands.
func (c *Chunk) control(row int32) float64 {
	if c.Modes[row].Is(components.Dead | components.Stunned) {
		return 0
	}
	haste, _ := c.effectsNow(row)
	return float64(exact.Mul(c.Move(row).SpeedScale, haste))
}

// stick is what an actor's player asks for, with a vertical part from two buttons, at most 1 long.
func (c *Chunk) stick(row int32, up, down components.Buttons) collide.Vec {
	stick, held := &c.Sticks[row].Vec2, c.Controls[row].Held
	wish := collide.Vec{X: float64(stick[0]), Y: float64(bit.Of(held&up != 0) - bit.Of(held&down != 0)), Z: float64(stick[1])}
	if wish.Y != 0 {
		return wish.Unit()
	}
	return wish
}

// approach moves an actor's velocity straight toward another, under an acceleration or, at 0, at once.
func (c *Chunk) approach(row int32, target collide.Vec, acceleration float32) {
	if c.Modes[row].Is(components.Pushed) {
		return
	}
	if acceleration == 0 && c.Modes[row].Is(components.Stunned) {
		acceleration = c.Kind(row).Definition.Movement.StunFriction
	}
	velocity := &c.Velocities[row].Vec3
	gap, most := target.Sub(collide.Wide(velocity)), float64(exact.Mul(acceleration*c.Dt, c.Move(row).ChangeScale))
	if length := gap.Len(); acceleration > 0 && length > most {
		target = collide.Wide(velocity).Along(gap, most/length)
	}
	target.Store(velocity)
}
