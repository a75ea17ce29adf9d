package systems

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/compiled"
)

func (w *World) resource(row int32, slot int) *components.Resource {
	return &w.Resources[int(row)*w.resourceSlots+slot]
}

// Amount is the units that an actor holds in a pool.
func (c *Chunk) Amount(row int32, kind *compiled.Character, slot int) int64 {
	return c.resource(row, slot).At(c.coming, kind.Resources[slot].Max)
}

// SetAmount sets the units that an actor holds in a pool.
func (c *Chunk) SetAmount(row int32, slot int, units int64) {
	resource := c.resource(row, slot)
	resource.Value, resource.Since = units, c.coming
}

// holds reports whether an actor asks for a mode that a button keeps up.
func (c *Chunk) holds(row int32, hold *compiled.Hold) bool {
	controls := &c.Controls[row]
	return controls.Held&^controls.Spent&hold.Button != 0 && !c.Modes[row].Is(components.Dead|components.Stunned)
}

// sustain reports whether the pools that a mode drains have anything left. If not, its button is
// spent, so that the mode does not flicker as they refill.
func (c *Chunk) sustain(row int32, kind *compiled.Character, hold *compiled.Hold) bool {
	for _, slot := range hold.Drains {
		if c.Amount(row, kind, slot) == 0 {
			c.Controls[row].Spent |= hold.Button
			return false
		}
	}
	return true
}

// untilDry is the ticks until a pool that a mode drains is empty.
func (c *Chunk) untilDry(row int32, hold *compiled.Hold) int64 {
	wait := forever
	for _, slot := range hold.Drains {
		if r := c.resource(row, slot); r.Rate < 0 {
			loss := -int64(r.Rate)
			wait = min(wait, int64(r.Since-c.Tick)+(r.Value+loss-1)/loss)
		}
	}
	return wait
}
