// Package movement moves actors: by the stick, under gravity, through the level and out of each other's way.
//
//   - Everyone, in bulk: [Gravity], [Control], [Move] (bulk.go).
//   - Those who leave their free bounds: collision.go, bounds.go, platforms.go.
//   - Modes: [ChangeModes] (transitions.go), and a file for each: glide.go, climb.go, swim.go, fly.go, custom.go.
//   - What an action does to its actor: [Launch] (jump.go).
//   - Solid actors: [Solids.Find], [Separate].
package movement
