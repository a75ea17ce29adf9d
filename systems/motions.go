package systems

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/rules"
)

const (
	// tilted is how far along an axis the stick must be to count as that way: 22.5° off the other, at full tilt.
	tilted = 0.38
	// longestSweep keeps the time of a direction that is held for ever from wrapping round, in ticks.
	longestSweep = 20_000
)

// sweepsOf is the directions that an actor's stick has taken, the latest first.
func (w *World) sweepsOf(row int32) []components.Sweep {
	return w.Sweeps[int(row)*components.MotionLength:][:components.MotionLength]
}

// sampleStick notes a change of the stick's direction. An actor with motions stays awake for it.
func (c *Chunk) sampleStick(row int32) {
	sweeps, stick, now := c.sweepsOf(row), c.Sticks[row].Vec2, uint16(c.NextClock(row))
	way := func(axis float32) int { return bit.Of(axis > tilted) - bit.Of(axis < -tilted) }
	if direction := components.Direction(5 + way(stick[0]) + 3*way(stick[1])); direction != sweeps[0].Direction {
		copy(sweeps[1:], sweeps)
		sweeps[0] = components.Sweep{At: now, Direction: direction}
	} else if now-sweeps[0].At > longestSweep {
		sweeps[0].At++
		clear(sweeps[1:])
	}
}

// gestures returns the motions that an actor had just made at the time of a press.
func (w *World) gestures(row int32, kind *rules.Kind, pressed components.LocalTick) (made rules.Needs) {
	for i := range kind.Gestures {
		gesture := &kind.Gestures[i]
		for _, path := range gesture.Paths {
			if swept(w.sweepsOf(row), path, uint16(pressed), gesture.Within) {
				made |= gesture.Bit
			}
		}
	}
	return made
}

// swept reports whether the stick pointed along a path, with anything between, within a time up to a press.
func swept(sweeps []components.Sweep, path []components.Direction, pressed uint16, within components.LocalTick) bool {
	for _, sweep := range sweeps {
		age := components.LocalTick(int16(pressed - sweep.At))
		if age >= 0 && sweep.Direction == path[len(path)-1] {
			if path = path[:len(path)-1]; len(path) == 0 {
				return true
			}
		}
		if age >= within { // the direction before this one had ended by then
			break
		}
	}
	return false
}
