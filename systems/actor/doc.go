// Package actor is what the rules of input, movement, combat and the shop share: the calls that change an actor.
//
//   - Actions: [StartAction], [EndAction], [Interrupt], [Recharge], [Amount].
//   - Modes and ground: [SetMode], [Land], [TakeOff], [FrameVelocity], [Teleport], [Launch].
//   - Statuses and effects: [AddStatus], [Stun], [AddEffect].
//   - Health: [TakeDamage], [Heal], [Kill], [Respawn].
//   - Derived state: [Refresh], which the runner calls after each system, and [Rebuild].
package actor
