// Package systems is the rules of a tick, a file for each. [Order] lists them as they run.
//
// A rule runs only on the actors that are due for it (wake.go), so it must do no harm when it runs
// on a tick that did not need it. Whatever changes an actor then settles it (settle.go), which
// derives the drive by which arithmetic moves everyone in bulk.
//
// Embedders use package sim, which checks its arguments. This package trusts them.
package systems
