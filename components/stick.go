package components

import (
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
)

// Direction is one of the nine ways that a stick can point, numbered as on a keypad: 8 is +Z, 6 is +X, 5 is at rest.
type Direction uint16

// Relative is added to a direction of a motion that goes by the facing. Its 6 is then forward.
const Relative Direction = 10

// Facing turns a [Relative] direction into the one that it is for an actor with some facing. Any other stays.
func (d Direction) Facing(facing mgl32.Vec2) Direction {
	const back, forward = Relative + 4, Relative + 6
	switch {
	case d < Relative:
		return d
	case d == forward:
		return DirectionOf(exact.Unit2(facing))
	case d == back:
		return 10 - DirectionOf(exact.Unit2(facing))
	case facing[0] < 0:
		return d.Mirrored() - Relative
	}
	return d - Relative
}

// Mirrored swaps left and right, or back and forward.
func (d Direction) Mirrored() Direction { return d + 2 - 2*((d%Relative-1)%3) }

// Stick points a stick that way, at full tilt along each axis.
func (d Direction) Stick() mgl32.Vec2 { return mgl32.Vec2{float32((d-1)%3) - 1, float32((d-1)/3) - 1} }

// DirectionNamed is the direction that a motion calls by some name, or 0.
func DirectionNamed(name string) Direction {
	names := []string{
		"", "down_left", "down", "down_right", "left", "neutral", "right", "up_left", "up", "up_right",
		"", "down_back", "", "down_forward", "back", "", "forward", "up_back", "", "up_forward",
	}
	return Direction(max(slices.Index(names, name), 0))
}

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
