// Package systems is the rules of a tick, a file for each. [Order] lists them as they run.
//
// Rules run only on actors that are awake: those with a press, a deadline reached, a contact or a
// change from outside. So a rule must do no harm when it runs on a tick that did not need it. After
// the rules, an actor's drive and next deadline are derived once (settle.go), and arithmetic moves
// everyone in bulk.
//
// Embedders use package sim, which checks its arguments. This package trusts them.
package systems
