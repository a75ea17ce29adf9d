// Package scenarios loads scenario files and runs them. The format is in docs/scenarios.md.
//
//   - Find files: [Find], [Shipped], [Starter], [Source].
//   - Load one, with every mistake at once: [Load], [Options], [Problems], [Scenario.Warnings].
//   - Keep its files, to load it elsewhere: [Bundle], and its level, to load it again: [Cache].
//   - Its study: [Sweep], [ParseValues].
//   - Run it, any number of times and on any goroutines: [Scenario.Start], [Run.Step], [Run.Done].
//   - Run again in the same memory, or roll back: [Run.Restart], [Run.Save], [Run.Restore].
//   - Look during a run: [Run.Actors], [Run.Actor], [Run.Name], [Run.World], [Run.Client].
//   - Judge it: [Run.Result], [Failure], [Value].
//   - The format as Go types, for a JSON Schema: [File].
package scenarios
