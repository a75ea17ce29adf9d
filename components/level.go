package components

import "github.com/riposte-sim/riposte/ecs"

// PieceState is what a world has made of a named piece or zone of its level, besides switching it.
type PieceState struct {
	// Health is the points that it has left. It is 0 while it is whole, and below 0 once it has broken.
	Health float64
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

// HealthLeft is the points of a piece that has so many when it is whole.
func (p *PieceState) HealthLeft(whole float32) float64 {
	if p.Health == 0 {
		return float64(whole)
	}
	return max(0, min(p.Health, float64(whole)))
}
