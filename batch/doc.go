// Package batch plays a scenario many times over a grid of values, and sums up. See docs/sweeps.md.
//
//   - Say what to run, and check every cell: [NewPlan], [Request], [Plan].
//   - Run it, with rows in order and a summary: [Sweep], [Options], [Row], [Summary].
//   - Go on after an interruption: [OpenJournal].
//   - Run it elsewhere: [Backend], [Session], [Range], [Executor], [Build]. The default is [Local].
//   - Read a summary that was saved: [ReadSummary].
package batch
