// Package level is the geometry that actors move through, and queries on it.
//
//   - Describe and build it: [Definition], [Build], [Flat]. Package level/mesh reads models.
//   - Ask it: [Level.At], then [View.Ray], [View.Sweep], [View.Nearest], [View.Water], [Level.Checkout].
//
// Queries change nothing, and give the same bits everywhere.
package level
