// Package level is the geometry that actors move through, and pure functions on it.
//
//   - Describe and build it: [Definition], [Build], [Flat]. Package level/mesh reads models.
//   - Ask it: [Level.At], then [View.Ray], [View.Sweep], [View.Nearest], [View.Water], [View.Checkout].
//   - Move an upright capsule through it: [NewBody], [Mover.Place], [Mover.Walk], [Mover.Drift], [View.Room].
//
// Positions come and go as float32. The work is done in float64, with every product rounded, so
// that it gives the same bits everywhere.
package level
