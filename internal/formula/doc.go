// Package formula is the one language of rules, scenarios and bots.
//
// expr-lang parses the text. Every name and type is then checked, and the tree becomes closures that give the same
// bits everywhere and allocate nothing. They read from a context of type C, whose names a [Language] supplies.
//
//   - Compile: [Language.Compile], with [Condition], [Quantity] or [Metric] as the root.
//   - Offer names: [Term], [Numeric], [Test], [Speller].
//   - Add a function that every language has: functions.go.
package formula
