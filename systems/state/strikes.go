package state

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/compiled"
)

// MaxStrikeTags is the most tags of one [Strike].
const MaxStrikeTags = 8

// Strike is a hit that a host has asked for, and that no hitbox had to find.
type Strike struct {
	// Attacker may be 0.
	Attacker, Target ecs.ID
	compiled.Force
	Damage, Chip, Height float32
	// Direction is a unit vector, or zero for the way from the attacker to the target.
	Direction mgl32.Vec2
	Tags      StrikeTags
}

// StrikeTags is a list of tags that can be a map's key.
type StrikeTags struct {
	List [MaxStrikeTags]uint16
	Len  int
}

// Ruling is a hit between its reactions and its landing, as a host's hooks get it.
type Ruling struct {
	Attacker ecs.ID
	Blow     *Blow
	// Full is its damage if it lands, and Chip if it is blocked.
	Full, Chip float32
}
