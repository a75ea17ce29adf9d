// Package components is the state of a world as plain data: no pointers, no padding, no rules.
//
//   - Where an actor is: [Position], [Velocity], [Facing], [MovementMode], [Footing].
//   - What its player wants: [Input], [Stick], [Controls], [InputBuffer].
//   - What it is doing: [ComboState], [Cooldown], [Resource], [Health].
//   - How it fights: [Fighter], [Status], [Aim], [SkillLevel], [Effect], [Projectile].
//   - Who it is: [Identity], [Role].
//   - What the bulk passes read: [Steering], [Falling], [TimeStep], [Bound].
//   - Products: [ProductState], [Goods], [Basket], [Sale].
//   - What happened: [Event].
//
// Saves hold each field under its name. A field that is renamed keeps the old name in a tag, as `save:"Old"`.
package components
