// Package paths finds a character's way across a level, on foot, by jumps and by drops, and steers an actor along it.
//
//   - A whole path: [For], [Finder.Find].
//   - Is the straight way open: [Finder.Clear].
//   - The input that takes an actor to a goal: [Follower.Steer]. Package bots does that for you.
//   - Survey the level before the first tick: [Finder.Prepare].
//
// An answer depends only on the question and on which pieces are switched on. It never depends on what was asked
// before, or on another goroutine.
//
// The data has three levels. A node is a place to stand, on a lattice half a metre apart with any number of storeys.
// A region is the nodes of one 8 m tile that the character can walk among. An exit leads from one region to
// another. Each of them holds under a condition on the level's switches, so all worlds share them. A field is
// the exit that each region takes toward one goal, and serves all who have that goal.
package paths
