package collide

import (
	"github.com/go-gl/mathgl/mgl32"
)

// MaxNamed is the most names that a level's parts have.
const MaxNamed = 1<<16 - 1

// Named is all the parts of a level that have one name, which a world switches together. They are numbered from 1.
type Named struct {
	Name string
	// Enabled and Health are what it starts with. One with no health takes no hits.
	Enabled bool
	Health  float32
	// Solid says that some part of it blocks, and Zone that some part is a zone.
	Solid, Zone bool
	// Platforms numbers those of its parts that move.
	Platforms []uint16

	solid, zone bounds
}

// Bounds returns the corners of a box round all of it, wherever its platforms go.
func (n *Named) Bounds() (low, high mgl32.Vec3) {
	all := n.solid
	all.include(&n.zone)
	return all.min, all.max
}

// SolidBounds is [Named.Bounds] for the parts that block.
func (n *Named) SolidBounds() (low, high mgl32.Vec3) { return n.solid.min, n.solid.max }

// ZoneBounds is [Named.Bounds] for the parts that are zones.
func (n *Named) ZoneBounds() (low, high mgl32.Vec3) { return n.zone.min, n.zone.max }

// Switch is what a world has made of a named piece.
type Switch uint8

// The positions of a switch. Saves hold these numbers.
const (
	AsBuilt Switch = iota
	SwitchedOn
	SwitchedOff
)

// String is for the differences between two worlds.
func (s Switch) String() string {
	return [...]string{"as built", "enabled", "disabled"}[min(s, SwitchedOff)]
}

// SwitchFor is the position at which a piece is on or off. One that is as it was built is [AsBuilt].
func (n *Named) SwitchFor(enabled bool) Switch {
	switch {
	case enabled == n.Enabled:
		return AsBuilt
	case enabled:
		return SwitchedOn
	}
	return SwitchedOff
}

// State is what one world has made of a level that many share. All zero, it is the level as it was built.
type State struct {
	// Switches is by named piece, and Clocks by platform that has a name, both from 0.
	Switches []Switch
	Clocks   []Clock
}

// NamedCount is how many names the level's parts have.
func (g *Geometry) NamedCount() int { return len(g.named) }

// Named returns one by its number. It must not be written to.
func (g *Geometry) Named(number int) *Named { return &g.named[number-1] }

// Number finds a name, or is 0.
func (g *Geometry) Number(name string) int { return int(g.numbers[name]) }

// Names lists the names, in the order of their numbers.
func (g *Geometry) Names() []string {
	names := make([]string, len(g.named))
	for i := range names {
		names[i] = g.named[i].Name
	}
	return names
}

// Enabled reports whether a named piece is there. For a number that no piece has, it is false.
func (v *View) Enabled(number int) bool {
	if number < 1 || number > len(v.named) {
		return false
	}
	if v.state != nil && v.state.Switches[number-1] != AsBuilt {
		return v.state.Switches[number-1] == SwitchedOn
	}
	return v.named[number-1].Enabled
}

// With returns the view with each named piece on or off as a function says.
func (v View) With(enabled func(number int) bool) View {
	state := &State{Switches: make([]Switch, len(v.named))}
	for i := range state.Switches {
		state.Switches[i] = v.named[i].SwitchFor(enabled(i + 1))
	}
	if v.state != nil {
		state.Clocks = v.state.Clocks
	}
	v.state = state
	return v
}

// absent reports whether a piece belongs to a named one that is switched off.
func (v *View) absent(index int32) bool {
	name := v.tags[index].name
	return name != 0 && !v.Enabled(int(name))
}

// present takes the absent pieces out of a list.
func (v *View) present(found []int32) []int32 {
	kept := 0
	for _, index := range found {
		found[kept] = index
		if !v.absent(index) {
			kept++
		}
	}
	return found[:kept]
}
