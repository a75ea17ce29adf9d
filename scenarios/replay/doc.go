// Package replay records a match to a file that stands alone, and plays it again.
//
//   - Record a world: [Record], [Recorder.Name], [Recorder.Close]. A scenario: [RecordRun].
//   - Play: [Open], then [Player.Step] until [Player.Done], and [Player.Err] for how it ended.
//   - Look at it as at a scenario's run: [Player.World], [Player.Name], [Player.Actors], [Player.Actor].
//   - Try a change on the same inputs: [Options.Set], [Compare].
//
// docs/recordings.md describes the format.
package replay
