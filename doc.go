// Package riposte is a deterministic simulation core for action games. It holds no code itself.
//
//   - Embed it: package sim, with rules for characters and level for geometry.
//   - Drive enemies: bots, paths.
//   - Play over a network: netcode.
//   - Write a system that gives the same bits everywhere: exact, scenarios/verify.
//   - Run scenario files, and record matches: scenarios, scenarios/replay.
//   - Study a design: batch, batch/feel, batch/cluster, report.
//   - Do those from a shell: cmd/headless, or cli for a game's own build of it.
//
// Packages ecs and systems are the engine's workings, and components is its state. A game reaches them through sim.
package riposte
