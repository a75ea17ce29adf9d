package sim_test

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/sim"
)

// The examples stop at any error.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// An actor runs for one second.
func Example() {
	game := must(sim.Compile(sim.Config{})) // built-in characters, a flat floor, 60 Hz
	world := game.NewWorld(1)
	hero := must(world.Spawn(sim.Actor{Character: "default"}))

	check(world.SetInput(hero, sim.Input{Move: mgl32.Vec2{1, 0}}))
	for range game.TickRate() {
		world.Step()
	}
	state := must(world.State(hero))
	fmt.Printf("%.1f m, mode %s\n", state.Position.X(), state.Mode)
	// Output: 6.0 m, mode ground
}

// A button that is down and up again between two steps is still a press.
func ExampleWorld_SetInput() {
	game := must(sim.Compile(sim.Config{}))
	world := game.NewWorld(1)
	hero := must(world.Spawn(sim.Actor{}))

	check(world.SetInput(hero, sim.Input{Held: must(game.Button("jump"))}))
	check(world.SetInput(hero, sim.Input{}))
	for _, event := range world.Step() {
		if event.Kind == sim.ActionStarted {
			fmt.Println(game.ActionName(event.Action), "on tick", event.Tick)
		}
	}
	// Output: jump on tick 0
}

// march is an input source that sends every actor one way.
type march mgl32.Vec2

func (m march) Feed(batch *sim.Batch) {
	for i := range batch.IDs {
		batch.SetMove(i, mgl32.Vec2(m))
	}
}

// A crowd takes its input in batches, on the workers.
func ExampleWorld_StepFrom() {
	world := must(sim.Compile(sim.Config{})).NewWorld(1)
	world.SetWorkers(2)
	crowd := must(world.SpawnAll(make([]sim.Actor, 10_000)))

	for range 30 {
		must(world.StepFrom(march{0, 1}))
	}
	fmt.Printf("%.1f m\n", must(world.State(crowd[9_999])).Position.Z())
	// Output: 3.0 m
}

// An input arrives late: go back to its tick, and play forward again.
func Example_rollback() {
	game := must(sim.Compile(sim.Config{}))
	world := game.NewWorld(1)
	hero := must(world.Spawn(sim.Actor{}))
	var confirmed sim.Snapshot
	world.Save(&confirmed)

	replayWith := func(input sim.Input) uint64 {
		check(world.Restore(&confirmed))
		check(world.SetInput(hero, input))
		for range 8 {
			world.Step()
		}
		return world.Hash()
	}
	guess, actual := sim.Input{}, sim.Input{Held: must(game.Button("jump"))}
	predicted, corrected := replayWith(guess), replayWith(actual)
	fmt.Println("the guess was right:", predicted == corrected)
	fmt.Println("the same input gives the same state:", replayWith(actual) == corrected)
	// Output:
	// the guess was right: false
	// the same input gives the same state: true
}

// A brawler jabs an actor that stands in front of it.
func Example_combat() {
	game := must(sim.Compile(sim.Config{}))
	world := game.NewWorld(1)
	brawler := must(world.Spawn(sim.Actor{Character: "brawler"}))
	dummy := must(world.Spawn(sim.Actor{Position: mgl32.Vec3{0, 0, 1.5}}))

	check(world.SetInput(brawler, sim.Input{Pressed: must(game.Button("attack"))}))
	for range 30 {
		for _, event := range world.Step() {
			if event.Kind == sim.Hit && event.Target == dummy {
				fmt.Println(game.ActionName(event.Action), "deals", event.Value)
			}
		}
	}
	fmt.Println("health", must(world.State(dummy)).Health, "meter", must(world.Resource(brawler, "meter")))
	// Output:
	// jab deals 3
	// health 97 meter 250
}

// A cart grabs a product and reels it in. It cannot go back on display.
func Example_products() {
	game := must(sim.Compile(sim.Config{}))
	world := game.NewWorld(1)
	cart := must(world.Spawn(sim.Actor{Character: "cart"}))
	milk := must(world.SpawnProduct(sim.Product{Position: mgl32.Vec3{0, 0.15, 3}, Price: 4}))

	check(world.SetInput(cart, sim.Input{Pressed: must(game.Button("grab"))}))
	for range 60 {
		for _, event := range world.Step() {
			if event.Kind == sim.ProductChanged {
				from, to := event.Phases()
				fmt.Println(from, "to", to)
			}
		}
	}
	err := world.SetProductState(milk, components.ProductDisplay, 0)
	fmt.Println("refused:", errors.Is(err, sim.ErrTransition))
	// Output:
	// none to display
	// display to grabbed
	// grabbed to loaded
	// refused: true
}

// An extension counts each actor's ticks in the air. Its state rolls back with the rest.
func ExampleExtension() {
	type AirTime struct{ Ticks int32 }
	airTime := sim.NewComponent[AirTime]("AirTime")
	count := func(world *sim.World) {
		for id, time := range airTime.Each(world) {
			if !must(world.State(id)).Grounded {
				time.Ticks++
			}
		}
	}
	game := must(sim.Compile(sim.Config{Extensions: []sim.Extension{{
		Name:       "air_time",
		Components: []sim.ComponentType{airTime},
		Systems:    []sim.System{{Name: "air_time", After: "movement", Run: count}},
	}}}))
	world := game.NewWorld(1)
	hero := must(world.Spawn(sim.Actor{Position: mgl32.Vec3{0, 50, 0}}))

	var start sim.Snapshot
	world.Save(&start)
	for range 10 {
		world.Step()
	}
	fmt.Println(must(airTime.Of(world, hero)).Ticks)
	check(world.Restore(&start))
	fmt.Println(must(airTime.Of(world, hero)).Ticks)
	// Output:
	// 10
	// 0
}
