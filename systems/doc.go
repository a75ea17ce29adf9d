// Package systems is the rules of a tick. [Order] lists the systems as they run, and a [Runner] runs them.
//
// The rules are in rooms, whose imports run one way:
//
//   - state: the columns, events and wake times. It holds no rule.
//   - actor: the calls that change an actor, which all the rooms share.
//   - input, movement, combat, react and shop: these import the two above, and not each other.
//
// This package has only what joins several rooms: the order, the start of an action, the timers, and the
// coming and going of entities.
//
// A rule runs only on the actors that are due for it, so it must do no harm on a tick that did not need it.
// Embedders use package sim, which checks its arguments. These packages trust them.
package systems
