package systems

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/compiled"
)

// longestSweep keeps the time of a direction that is held for ever from wrapping round, in ticks.
const longestSweep = 20_000

// sweepsOf is the directions that an actor's stick has taken, the latest first.
func (w *World) sweepsOf(row int32) []components.StickSample {
	return w.Sweeps[int(row)*components.MotionLength:][:components.MotionLength]
}

// extendTrail keeps the direction that a stick is about to leave, if no tick has seen it.
func (w *World) extendTrail(row int32, next components.Stick) {
	trail, stick := &w.Fighters[row].Trail, w.Sticks[row].Vec2
	leaving := components.DirectionOf(stick)
	if leaving != components.DirectionOf(next.Vec2) && (*trail != 0 || leaving != w.sweepsOf(row)[0].Direction) {
		*trail = trail.Then(stick)
	}
}

// setTrail replaces the trail of an actor that has motions.
func (w *World) setTrail(row int32, trail components.Trail) {
	if len(w.Kind(row).Motions) > 0 {
		w.Fighters[row].Trail = trail
	}
}

// sampleStick notes the changes of the stick's direction since the last tick. An actor with motions stays awake for it.
func (c *Chunk) sampleStick(row int32) {
	sweeps, trail, now := c.sweepsOf(row), &c.Fighters[row].Trail, uint16(c.NextClock(row))
	note := func(direction components.Direction) {
		if direction != sweeps[0].Direction {
			copy(sweeps[1:], sweeps)
			sweeps[0] = components.StickSample{At: now, Direction: direction}
		}
	}
	if *trail != 0 {
		for direction := range trail.Directions() {
			note(direction)
		}
		*trail = 0
	}
	if note(components.DirectionOf(c.Sticks[row].Vec2)); now-sweeps[0].At > longestSweep {
		sweeps[0].At++
		clear(sweeps[1:])
	}
}

// spendMotion forgets how the stick came to where it was at a press, so that one motion pays once.
func (w *World) spendMotion(row int32, pressed uint16) {
	sweeps := w.sweepsOf(row)
	for i, sweep := range sweeps {
		if int16(pressed-sweep.At) >= 0 {
			clear(sweeps[i+1:])
			return
		}
	}
}

// gestures returns the motions that an actor had just made at the time of a press.
func (w *World) gestures(row int32, kind *compiled.Character, pressed components.LocalTick) (made compiled.Needs) {
	for i := range kind.Motions {
		gesture := &kind.Motions[i]
		for _, path := range gesture.Paths {
			if swept(w.sweepsOf(row), path, uint16(pressed), gesture.Within) {
				made |= gesture.Bit
			}
		}
	}
	return made
}

// swept reports whether the stick pointed along a path, with anything between, within a time up to a press.
func swept(sweeps []components.StickSample, path []components.Direction, pressed uint16, within components.LocalTick) bool {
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
