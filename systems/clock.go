package systems

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
)

// Clock is the time on an actor's own clock, which hit-stop pauses.
func (w *World) Clock(row int32) components.LocalTick {
	if len(w.Fighters) == 0 {
		return components.LocalTick(w.Tick)
	}
	return w.Fighters[row].ClockAt(w.Tick)
}

// NextClock is what an actor's clock shows on the next tick on which it moves.
func (c *Chunk) NextClock(row int32) components.LocalTick {
	if len(c.Fighters) == 0 {
		return components.LocalTick(c.coming)
	}
	return c.Fighters[row].ClockAt(c.coming-1) + 1
}

// freeze stops an actor's clock for some ticks from the coming one, unless it is stopped for longer.
func (c *Chunk) freeze(row int32, ticks components.LocalTick) {
	f := &c.Fighters[row]
	if from, thaw := max(f.HitstopEnd, c.coming), c.coming+ecs.Tick(ticks); thaw > from {
		f.HitstopTicks, f.HitstopEnd = f.HitstopTicks+components.LocalTick(thaw-from), thaw
		c.Modes[row].Conditions |= components.Frozen
	}
}

// tickOf is the world's tick on which an actor's clock will show some time, if nothing more stops it.
func tickOf(f *components.Fighter, time components.LocalTick) ecs.Tick { return ecs.Tick(time + f.HitstopTicks) }
