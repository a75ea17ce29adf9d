// Package state is a world's data: its columns, its match values, its events and its wake times. It holds no rule.
//
//   - What never changes: [Game], [Layout].
//   - One match: [World], with its [Actors], [Products] and [Projectiles]; [Snapshot].
//   - What a system is given: a [Chunk] of actors, and an [Actor] of that.
//   - Who is looked at when: [Wakes].
//   - What actors know of each other: [Perception].
//   - What one system leaves for another: [Requests].
package state
