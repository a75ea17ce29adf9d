package scenarios_test

import (
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestAHitsFirstAxisIsTheAttackersLeft(t *testing.T) {
	for _, forward := range []mgl32.Vec3{{0, 0, 1}, {1, 0, 0}} {
		left := mgl32.Vec3{0, 2, 0}.Cross(forward) // in a right-handed world
		mustPass(t, play(t, fmt.Sprintf(`
duration: 2t
characters: {default: {actions: {poke: {button: poke, hits: [{offset: [2, 1, 0], radius: 0.5, damage: 1}]}}}}
actors:
  - {name: p, facing: [%v, %v], script: [{at: 0t, press: poke}]}
  - {name: left, position: [%v, 0, %v]}
  - {name: right, position: [%v, 0, %v]}
expect: [{that: 'left.health == 99 && right.health == 100'}]`,
			forward[0], forward[2], left[0], left[2], -left[0], -left[2])))
	}
}

func TestMovementIsAsFineAsThePositionsSpacing(t *testing.T) {
	const walk = `
tick_rate: %d
duration: 1s
characters: {default: {movement: {ground_speed: %v}}}
actors: [{name: p, position: [%[3]v, 0, 0], script: [{at: 0t, move: [1, 0]}]}]
expect: [{that: 'near(p.position.x - %[3]v, %v, %v)'}]`
	for _, within := range []float64{128, 1024, 8192} {
		spacing := within / (1 << 24)
		for _, rate := range []int{60, 240} {
			slack := spacing / 2 * float64(rate)
			mustPass(t, play(t, fmt.Sprintf(walk, rate, 1.23, within-10, 1.23, slack)))
			mustPass(t, play(t, fmt.Sprintf(walk, rate, 0.9*slack, within-10, 0, 0)))
		}
	}
}
