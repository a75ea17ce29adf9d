package scenarios_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// probed is a game in which a probe scores a formula of an actor on one tick.
const probed = `
duration: 90t
characters:
  hero:
    stats: {power: 2}
    movement: {crouch: {button: c, height: 1, speed: 2}}
    reactions: [{event: struck, if: 'self.crouching && other.character == "hero"', outcome: blocked}]
    actions:
      x:
        button: x
        duration: 12t
        cooldown: 20t
        charges: 2
        cost: {stamina: 7}
        tags: busy
        effects: [{name: rage, duration: 30t, stacks: 3, add: {power: [1.5, 2]}}]
        hits: [{from: 2t, radius: 9, damage: 3, stun: 6t, hitstop: 2t, blockstun: 5t}]
  probe:
    tags: invulnerable
    actions:
      look:
        button: x
        duration: 90t
        hits: [{from: %[1]dt, to: %[1]dt, radius: 50}]
        reactions:
          - {event: strike, if: 'other.position.x < 1', outcome: evaded, self: {score: '%[2]s'}}
`

// Each field is read by a formula as a probe's hit is judged, and by an expression as that tick ends.
func TestAFormulaAndAnExpressionReadAFieldAlike(t *testing.T) {
	const actors = `
actors:
  - name: p1
    character: hero
    script: [{at: 0t, move: [-0.6, 0.8]}, {at: 2t, press: x}, {at: 20t, press: x}, {at: 45t, hold: c},
      {at: 62t, release: c}, {at: 70t, press: jump}]
  - name: p2
    character: hero
    position: [2, 0, 0]
    script: [{at: 18t, hold: c}, {at: 33t, release: c}, {at: 35t, press: x}, {at: 52t, press: x}]
  - {name: probe, character: probe, position: [9, 0, 0], script: [{at: 0t, press: x}]}
`
	numbers := strings.Fields(`health max_health stamina resources.stamina score carrying hits_taken action_ticks combo
		stun hitstop statuses.blockstun statuses.stun position.x position.y position.z velocity.x velocity.y velocity.z
		speed facing.x facing.z cooldowns.x charges.x levels.x stats.power stats.gravity stacks.rage`)
	truths := strings.Fields(`connected blocked stunned grounded crouching dead has("busy") action=="x" mode=="air"
		character=="hero"`)
	for _, field := range slices.Concat(numbers, truths) {
		read := "WHO." + field
		if slices.Contains(truths, field) {
			read = "(" + read + " ? 1 : 0)"
		}
		t.Run(field, func(t *testing.T) {
			for _, tick := range []int{5, 10, 27, 38, 42, 58, 75} {
				text := fmt.Sprintf(probed, tick, strings.Replace(read, "WHO", "other", 1)) + actors + fmt.Sprintf(
					`expect: [{at: %dt, that: 'abs(probe.score - %s) < 0.0001 && count("defended", "p1", "evaded") == 1'}]`,
					tick, strings.Replace(read, "WHO", "p1", 1))
				mustPass(t, play(t, text))
			}
		})
	}
}
