// Package replication is what crosses from one world to another.
package replication

import "github.com/riposte-sim/riposte/systems"

// View is an entity as others are shown it.
type View = systems.View

// The units of a view.
const (
	PlacesPerMetre  = systems.PlacesPerMetre
	SpeedsPerMetreS = systems.SpeedsPerMetreS
)

// CheckView refuses a view that the world could not show.
func CheckView(w *systems.World, v View) error { return w.CheckView(v) }
