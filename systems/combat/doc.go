// Package combat finds hits and lands them.
//
//   - The hits system: [Hits.Resolve] (hits.go).
//   - Finding them: hitboxes.go, projectiles.go, search.go, shapes.go, candidates.go.
//   - Landing them: landing.go, impact.go. Damage and healing over time: pulses.go.
//   - Aiming, channels and homing: [StartSkill], [KeepUpSkill] (skills.go, homing.go).
package combat
