// Package pieces is the rules of a level that changes.
//
//   - Switch, start and stop: [SetEnabled], [Apply], [SwitchBack].
//   - Break: [Damage], [Hits].
//   - Find who enters and leaves zones: [Zones], [Depart].
//
// All of it runs while no worker does. Package systems then has the neighbours of what was switched notice.
package pieces
