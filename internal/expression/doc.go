// Package expression is the names and functions of a scenario's conditions and metrics, in the language of
// package formula.
//
//   - Compile: [NewScope], [Scope.Condition], [Scope.Metric], [Scope.BotCondition].
//   - Follow a run: [Scope.Watch], [Watcher.Reset], [Watcher.Observe]. See as a bot: [Watcher.Regard].
//   - Add a function: functions.go. Add a field: fields.go. Add a type of event: components/event.go.
package expression
