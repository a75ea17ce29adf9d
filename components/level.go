package components

import "github.com/riposte-sim/riposte/ecs"

// PieceState is what a world has made of a named piece or zone of its level, besides switching it.
type PieceState struct {
	// Damage is the points that it has lost since it was last whole.
	Damage float64
	// Back is the tick at whose end it is switched the other way, or 0.
	Back ecs.Tick
	// Count is the actors that a zone holds.
	Count int32
}

// Stay is an actor's time in a zone. An actor's stays are sorted by zone, and the slots after them are zero.
type Stay struct {
	// Since is the tick on which it came in.
	Since ecs.Tick
	Zone  uint16 `names:"piece"`
	spare uint16 //nolint:unused // a component may have no padding
}
