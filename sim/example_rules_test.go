package sim_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

const soldiers = `
swordsman:
  stats: {power: 10, armour: 100}
  settable_stats: [power]
  strike_tags: [fire]
  effects:
    rage: {duration: 5s, add: {power: 5}}
pikeman: {extends: swordsman, stats: {armour: 0}}
`

func barracks(extensions ...sim.Extension) *sim.World {
	characters := must(rules.ParseCharacters("soldiers.yaml", []byte(soldiers)))
	return must(sim.Compile(sim.Config{Characters: characters, Extensions: extensions})).NewWorld(1)
}

// A damage formula in Go. The hit's event, its reactions and the credit for a kill all follow from it.
func ExamplePendingHit() {
	world := barracks(sim.Extension{Name: "armour", Outcomes: []string{"backstab"}, OnHit: func(hit *sim.PendingHit) {
		armour := float32(must(hit.World.Stat(hit.Target, "armour")))
		hit.Damage /= 1 + armour/100
		if hit.Angle() > 120 {
			hit.Damage += hit.Damage
			check(hit.SetOutcome("backstab"))
		}
	}})
	brawler := must(world.Spawn(sim.Actor{Character: "brawler"}))
	must(world.Spawn(sim.Actor{Character: "swordsman", Position: mgl32.Vec3{0, 0, 1.5}})) // which faces away

	check(world.SetInput(brawler, sim.Input{Pressed: must(world.Game().Button("attack"))}))
	for range 30 {
		for _, event := range world.Step() {
			if event.Kind == sim.Hit {
				fmt.Println(world.Game().OutcomeName(event.Outcome()), event.Value)
			}
		}
	}
	// Output: backstab 3
}

// A barrel explodes, and whoever lit it gets the kills.
func ExampleWorld_Strike() {
	world, barrel := barracks(), mgl32.Vec3{10, 0.5, 0}
	player := must(world.Spawn(sim.Actor{Team: 1}))
	for _, x := range []float32{9, 12, 30} {
		must(world.Spawn(sim.Actor{Character: "pikeman", Position: mgl32.Vec3{x, 0, 0}, Team: 2}))
	}

	for _, seen := range must(world.ActorsInSphere(barrel, 3, sim.Filter{EnemiesOf: player, Walls: true}, nil)) {
		away := seen.Position.Sub(barrel)
		check(world.Strike(seen.ID, sim.Strike{
			Attacker: player, Damage: 150, Tags: []string{"fire"},
			Direction: mgl32.Vec2{away.X(), away.Z()}, Knockback: mgl32.Vec3{0, 4, 8},
		}))
	}
	for _, event := range world.Step() {
		if event.Kind == sim.Died {
			fmt.Println(event.Target == player, must(world.State(event.Actor)).Velocity.X() > 0)
		}
	}
	// Output:
	// true false
	// true true
}

// An actor's own stat and its effects go with it through a weapon swap.
func ExampleWorld_AddEffect() {
	world := barracks()
	hero := must(world.Spawn(sim.Actor{Character: "swordsman"}))

	check(world.SetStat(hero, "power", 20))
	check(world.AddEffect(hero, "rage", 0))
	check(world.SetCharacter(hero, "pikeman"))
	fmt.Println(must(world.Stat(hero, "power")), must(world.Stat(hero, "armour")))
	check(world.RemoveEffect(hero, "rage"))
	fmt.Println(must(world.Stat(hero, "power")))
	// Output:
	// 25 0
	// 20
}

// Each kill earns the victim's bounty, and brings a stronger enemy.
func ExampleExtension_onEvent() {
	bounty := sim.NewComponent[int32]("bounty")
	world := barracks(sim.Extension{
		Name: "bounty", Components: []sim.ComponentType{bounty},
		OnEvent: func(world *sim.World, event sim.Event) {
			if event.Kind != sim.Died || event.Target == 0 {
				return
			}
			reward := *must(bounty.Of(world, event.Actor))
			check(world.AddScore(event.Target, float64(reward)))
			check(world.Remove(event.Actor))
			next := must(world.Spawn(sim.Actor{Character: "pikeman"}))
			*must(bounty.Of(world, next)) = reward + 10
			check(world.AddEffect(next, "rage", 0))
		},
	})
	player := must(world.Spawn(sim.Actor{}))
	must(world.Spawn(sim.Actor{Character: "pikeman"}))

	for range 3 {
		check(world.Strike(world.IDs()[1], sim.Strike{Attacker: player, Damage: 100}))
		world.Step()
	}
	fmt.Println(must(world.State(player)).Score, must(world.Stat(world.IDs()[1], "power")))
	// Output: 30 15
}

// A shot passes an ally, and meets the front of an enemy's body.
func ExampleWorld_ActorOnRay() {
	world := barracks()
	player := must(world.Spawn(sim.Actor{Team: 1}))
	must(world.Spawn(sim.Actor{Position: mgl32.Vec3{0, 0, 5}, Team: 1}))
	enemy := must(world.Spawn(sim.Actor{Position: mgl32.Vec3{0, 0, 10}, Team: 2}))

	hit := must(world.ActorOnRay(mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 1, 100}, sim.Filter{EnemiesOf: player, Walls: true}))
	fmt.Printf("%v after %.1f m\n", hit.ID == enemy, hit.Distance)
	// Output: true after 9.6 m
}
