// Package systems is the rules of a tick, a file for each. [Order] lists them as they run.
//
// A rule runs only on the actors that are due for it (wake.go), so it must do no harm when it runs
// on a tick that did not need it. Whatever changes an actor then settles it (settle.go), which
// derives the drive by which arithmetic moves everyone in bulk.
//
// Where to look:
//
//   - the order of a tick: order.go
//   - from a press to an action: input.go, buffer.go, choose.go, afford.go, action.go
//   - a mode: jump.go, dash.go, glide.go, climb.go, swim.go, fly.go, and custom.go for extensions
//   - moving and colliding: control.go, gravity.go, movement.go, room.go, separation.go
//   - fighting: strikes.go, hits.go, blows.go, health.go, effects.go, projectiles.go, skills.go
//   - the shop: products.go, grab.go, baskets.go, tumble.go, shelves.go
//   - who is woken when: settle.go, wake.go
//
// Embedders use package sim, which checks its arguments. This package trusts them.
package systems
