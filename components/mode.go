package components

import "math"

// Mode is a way of moving. An extension's modes follow the built-in ones.
type Mode uint8

// The built-in modes.
const (
	Ground Mode = iota
	Air
	Dash
	Glide
	Climb
	Swim
	Fly
	BuiltInModes // how many there are
)

// ModeTraits is a set of things that the rules need to know of a mode. No rule compares modes by number.
type ModeTraits uint8

// The traits.
const (
	// Falls says that gravity takes the actor down until it lands.
	Falls ModeTraits = 1 << iota
	// BySupport modes also count as ground or as air, by what is under the actor.
	BySupport
	// Sustained modes last only while the transitions system keeps them up.
	Sustained
	// SelfDriven modes hold the actor up, and set its velocity on every tick.
	SelfDriven
	// NeedsEffort modes end with a stun or with death.
	NeedsEffort
	// Fragile modes end with a launch or a teleport.
	Fragile
	// Floats says that the actor slides over the ground, and never lands.
	Floats
	// StopsAtWalls says that a wall met head-on ends the move, and the action.
	StopsAtWalls
)

// modeTable has a row for each built-in mode, and then one for all those of extensions.
var modeTable = [BuiltInModes + 1]struct {
	name   string
	traits ModeTraits
}{
	Ground:       {"ground", 0},
	Air:          {"air", Falls},
	Dash:         {"dash", BySupport | Fragile | StopsAtWalls},
	Glide:        {"glide", Falls | BySupport | Sustained | NeedsEffort},
	Climb:        {"climb", Sustained | SelfDriven | NeedsEffort | Fragile},
	Swim:         {"swim", Sustained | SelfDriven | Floats},
	Fly:          {"fly", Sustained | SelfDriven | NeedsEffort | Floats},
	BuiltInModes: {"", Sustained | SelfDriven | NeedsEffort | Fragile},
}

// Has reports whether the mode has any of some traits.
func (m Mode) Has(traits ModeTraits) bool { return traitsByMode[m]&traits != 0 }

// traitsByMode is the table with a row for every number, so that a look-up is one load.
var traitsByMode = func() (all [math.MaxUint8 + 1]ModeTraits) {
	for mode := range all {
		all[mode] = modeTable[min(Mode(mode), BuiltInModes)].traits
	}
	return all
}()

// Custom reports whether the mode is an extension's.
func (m Mode) Custom() bool { return m >= BuiltInModes }

// ModeNames returns the names of the built-in modes, by [Mode].
func ModeNames() []string {
	names := make([]string, BuiltInModes)
	for mode := range names {
		names[mode] = modeTable[mode].name
	}
	return names
}

// MovementMode is how an actor moves now.
type MovementMode struct {
	Mode Mode
	// Grounded says that walkable ground is underfoot, which for a dash the mode does not tell.
	Grounded bool
	// spare is always zero. A component may have no padding.
	spare      uint16 //nolint:unused // it only takes up space
	Conditions Conditions
}

// Is reports whether any of some conditions holds.
func (m MovementMode) Is(conditions Conditions) bool { return m.Conditions&conditions != 0 }
