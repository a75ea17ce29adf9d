// Package collide is a level's geometry, and the character controller that moves upright capsules through it.
//
//   - Make the geometry: [Builder]. Package level does that from a definition.
//   - Ask it: [Geometry.At], then [View.Ray], [View.Sweep], [View.Nearest], [View.Water].
//   - Move a capsule: [NewBody], [Mover.Place], [Mover.Walk], [Mover.AirMove], [Mover.Ride], [Mover.FreeBounds].
//
// Positions come and go as float32. The work is done in float64, with every product rounded, so
// that it gives the same bits everywhere.
package collide
