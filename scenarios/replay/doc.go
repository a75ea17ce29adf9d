// Package replay records a match to a file that stands alone, and plays it again, also under a later engine.
//
//   - Record a world: [Record], [Recorder.Name], [Recorder.Close]. A scenario: [RecordRun].
//   - Play: [Open], then [Player.Step] until [Player.Done]. Seek: [Options.From].
//   - How it went: [Player.Err]; apart, [Player.Mismatches] for results that differ and [Player.Damage] for the file.
//   - Look at it as at a scenario's run: [Player.World], [Player.Name], [Player.Actors], [Player.Actor].
//   - Try a change on the same inputs: [Options.Set], [Compare].
//
// docs/recordings.md describes the formats.
package replay
