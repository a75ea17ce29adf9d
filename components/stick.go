package components

import (
	"iter"

	"github.com/go-gl/mathgl/mgl32"
)

// Direction is one of the nine ways that a stick can point, numbered as on a keypad: 8 is +Z, 6 is +X, 5 is at rest.
type Direction uint16

// DirectionOf is the way that a stick points.
func DirectionOf(stick mgl32.Vec2) Direction {
	const tilted = 0.38 // along an axis, to count as that way: 22.5° off the other, at full tilt
	way := func(axis float32) int {
		switch {
		case axis > tilted:
			return 1
		case axis < -tilted:
			return -1
		}
		return 0
	}
	return Direction(5 + way(stick[0]) + 3*way(stick[1]))
}

// Trail is the last eight directions that a stick passed through between two ticks, four bits each.
type Trail uint32

// Then adds the way that a stick points, unless that is the trail's last.
func (t Trail) Then(stick mgl32.Vec2) Trail { return t.add(DirectionOf(stick)) }

// Join adds a later trail.
func (t Trail) Join(later Trail) Trail {
	for direction := range later.Directions() {
		t = t.add(direction)
	}
	return t
}

func (t Trail) add(direction Direction) Trail {
	if Direction(t&15) == direction {
		return t
	}
	return t<<4 | Trail(direction)
}

// Directions goes through the trail from its start.
func (t Trail) Directions() iter.Seq[Direction] {
	return func(yield func(Direction) bool) {
		for shift := 28; shift >= 0; shift -= 4 {
			direction := Direction(t >> shift & 15)
			if direction >= 1 && direction <= 9 && !yield(direction) {
				return
			}
		}
	}
}
