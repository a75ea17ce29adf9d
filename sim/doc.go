// Package sim is the engine as a game server or client embeds it. The caller owns the loop.
//
//   - Set up once: [Compile] a [Config] into a [Game], which any number of worlds share.
//   - Start a match: [Game.NewWorld], [World.Spawn], [World.SpawnAll], [World.Remove].
//   - Play it: [Game.Button], [World.SetInput], [World.Step], and the [Event] values that it returns.
//   - Play a crowd: [World.SetWorkers], [World.StepFrom], [Batch].
//   - Name what an event holds: [Game.EventName], [Game.ActionName], [Game.ButtonName], [Game.ModeName].
//   - Ask the level: [World.Level].
//   - Look: [World.State], [World.Resource], [World.Skill], [World.Effects], [World.CanStart], and in bulk
//     [World.IDs], [World.Positions], [World.Velocities], [World.Modes], [World.Combos].
//   - Read stats and tags: [World.Stat], [World.HasTag], [World.Stacks].
//   - Interfere: [World.Launch], [World.Push], [World.Teleport], [World.Damage], [World.Heal], [World.Stun],
//     [World.Kill], [World.Respawn], [World.SetResource], [World.SetSkillLevel].
//   - Hit, buff and swap: [World.Strike], [World.AddEffect], [World.RemoveEffect], [World.SetStat],
//     [World.SetCharacter], [World.AddScore].
//   - Find actors: [World.ActorOnRay], [World.ActorsInSphere], [World.ActorsInCapsule], [World.ActorsInBox], [Filter].
//   - Change hits and handle events: [PendingHit], [PendingDamage], [Extension.OnEvent], [World.Events].
//   - Write a bot: [World.NearestEnemy], [World.Look], [World.Watch]. Packages bots and paths have some ready.
//   - Share data made from a game among its worlds: [NewDerived].
//   - Draw combat: [Game.Clip], [World.Projectiles], [World.LiveHits].
//   - Roll back and compare: [World.Save], [World.Restore], [World.Hash], [Diff], [World.Reset].
//   - Save to a file, and hot reload: [World.WriteSave], [Game.LoadSave], [World.Reload], [Loss].
//   - Record and repeat: [World.Attach], [Journal], [World.Repeat]. Package scenarios/replay does it for you.
//   - Replicate: [World.AppendRow], [World.WriteRow], [World.SpawnRow], [World.SetRole], [World.View],
//     [World.Show], [Game.NewReplica], [Game.Digest]. Package netcode does it for you.
//   - Products: [World.SpawnProduct], [World.ProductState], [World.SetProductState], [World.Ledger],
//     [World.Sales], [World.Tally], [World.NearestProduct].
//   - Add rules of your own: [Extension], [NewComponent], [NewWorldComponent], [Scope], [NewEvent], [Settings],
//     [System], [Mode].
//
// A bad argument, such as a stale id or a NaN, is an error and changes nothing. Only the engine's own
// bugs panic. A [Game] is safe for any number of goroutines; a [World] is for one at a time.
package sim
