package systems

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
)

// fly moves an actor in three dimensions with no gravity: always, or while its button is down.
func (c *Chunk) fly(row int32, kind *compiled.Character) (flies bool) {
	fly := kind.Fly
	if fly == nil || c.Modes[row].Is(components.Dead) || fly.Button != 0 && (!c.holds(row, &fly.Hold) || !c.sustain(row, kind, &fly.Hold)) {
		return false
	}
	c.enter(row, components.Fly)
	settings := kind.Definition.Movement.Fly
	c.approach(row, c.stick(row, fly.Up, fly.Down).Scale(exact.Mul(float64(settings.Speed), c.control(row))), settings.Acceleration)
	return true
}
