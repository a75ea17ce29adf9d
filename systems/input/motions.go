package input

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/state"
)

// oldestSample keeps the time of a direction that is held for ever from wrapping round, in ticks.
const oldestSample = 20_000

// samplesOf is the directions that an actor's stick has taken, the latest first.
func samplesOf(a state.Actor) []components.StickSample { return a.Chunk.Actors.StickSamples.Of(a.Row) }

func trailOf(a state.Actor) *components.Trail { return &a.Chunk.Actors.Fighters.Edit(a.Row).Trail }

// extendTrail keeps the direction that a stick is about to leave, if no tick has seen it.
func extendTrail(a state.Actor, next mgl32.Vec2) {
	trail, leaving := trailOf(a), components.DirectionOf(*a.Move())
	if leaving != components.DirectionOf(next) && (*trail != 0 || leaving != samplesOf(a)[0].Direction) {
		*trail = trail.Then(*a.Move())
	}
}

// SetTrail replaces the trail of an actor that has motions.
func SetTrail(a state.Actor, trail components.Trail) {
	if len(a.Character().Motions) > 0 {
		*trailOf(a) = trail
	}
}

// SampleStick notes the changes of the stick's direction since the last tick. An actor with motions stays awake for it.
func SampleStick(a state.Actor) {
	samples, trail, now := samplesOf(a), trailOf(a), uint16(a.NextClock())
	note := func(direction components.Direction) {
		if direction != samples[0].Direction {
			copy(samples[1:], samples)
			samples[0] = components.StickSample{At: now, Direction: direction}
		}
	}
	if *trail != 0 {
		for direction := range trail.Directions() {
			note(direction)
		}
		*trail = 0
	}
	note(components.DirectionOf(*a.Move()))
	if now-samples[0].At > oldestSample {
		samples[0].At++
		clear(samples[1:])
	}
}

// spendMotion forgets how the stick came to where it was at a press, so that one motion pays once.
func spendMotion(a state.Actor, pressed uint16) {
	samples := samplesOf(a)
	for i, sample := range samples {
		if int16(pressed-sample.At) >= 0 {
			clear(samples[i+1:])
			return
		}
	}
}

// motionsAt returns the motions that an actor had just made at the time of a press.
func motionsAt(a state.Actor, pressed components.LocalTick) (made compiled.Needs) {
	motions := a.Character().Motions
	for i := range motions {
		for _, path := range motions[i].Paths {
			if traced(a, path, uint16(pressed), motions[i].Within) {
				made |= motions[i].Bit
			}
		}
	}
	return made
}

// traced reports whether the stick pointed along a path, with anything between, within a time up to a press.
func traced(a state.Actor, path []components.Direction, pressed uint16, within components.LocalTick) bool {
	for _, sample := range samplesOf(a) {
		age := components.LocalTick(int16(pressed - sample.At))
		if age >= 0 && sample.Direction == path[len(path)-1].Facing(*a.Facing()) {
			path = path[:len(path)-1]
		}
		if len(path) == 0 || age >= within { // the direction before this one had ended by then
			break
		}
	}
	return len(path) == 0
}
