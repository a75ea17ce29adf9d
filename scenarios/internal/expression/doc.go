// Package expression compiles a scenario's conditions and metrics.
//
// expr-lang parses the text. Every name and type is then checked against the scenario, and the tree
// becomes closures that give the same bits everywhere and allocate nothing.
//
//   - Compile: [NewScope], [Scope.Condition], [Scope.Metric], [Scope.BotCondition].
//   - Follow a run: [Scope.Watch], [Watcher.Reset], [Watcher.Observe]. See as a bot: [Watcher.Regard].
//   - Evaluate: [Expression.Holds], [Expression.Value], [Expression.Seen].
//   - Add a function: functions.go. Add a field: fields.go. Add a type of event: components/event.go.
package expression
