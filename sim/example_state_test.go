package sim_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/netcode"
	"github.com/riposte-sim/riposte/sim"
)

// A round's score belongs to the world. A system adds to it, and the host sets when the round ends.
func ExampleNewWorldComponent() {
	type Round struct {
		Points int32
		Ends   sim.Tick
	}
	round := sim.NewWorldComponent[Round]("Round")
	score := func(world *sim.World) {
		if r := must(round.Of(world)); world.Tick() < r.Ends {
			r.Points += int32(len(world.IDs()))
		}
	}
	game := must(sim.Compile(sim.Config{Extensions: []sim.Extension{{
		Name:       "round",
		Components: []sim.ComponentType{round},
		Systems:    []sim.System{{Name: "score", Run: score}},
	}}}))
	world := game.NewWorld(1)
	must(world.Spawn(sim.Actor{}))
	must(round.Of(world)).Ends = 30
	for range 60 {
		world.Step()
	}
	fmt.Println(round.Get(world).Points)
	// Output: 30
}

// A player is sent its own ammunition, but not what the server suspects of it.
func ExampleComponent_WithScope() {
	ammo := sim.NewComponent[int32]("Ammo").WithScope(sim.ScopeOwner)
	suspicion := sim.NewComponent[int32]("Suspicion").WithScope(sim.ScopeServer)
	game := must(sim.Compile(sim.Config{Extensions: []sim.Extension{{
		Name: "guns", Components: []sim.ComponentType{ammo, suspicion},
	}}}))
	world := game.NewWorld(1)
	hero, rival := must(world.Spawn(sim.Actor{})), must(world.Spawn(sim.Actor{Position: mgl32.Vec3{3, 0, 0}}))
	for _, id := range world.IDs() {
		*must(ammo.Of(world, id)), *must(suspicion.Of(world, id)) = 30, 5
	}

	server := must(netcode.NewServer[string](world, netcode.ServerOptions{}))
	client := netcode.NewClient(game, netcode.ClientOptions{})
	check(server.Join("hero", hero))
	for range 10 {
		client.Update(sim.Input{})
		server.Receive("hero", client.Packet())
		must(server.Step())
		for _, packet := range server.Packets() {
			client.Receive(packet)
		}
	}
	seen := client.World()
	fmt.Println(*must(ammo.Of(seen, hero)), *must(ammo.Of(seen, rival)), *must(suspicion.Of(seen, hero)))
	// Output: 30 0 0
}

// The first byte of the custom input picks a weapon. Zero, which a silent player gives, keeps the one in hand.
func ExampleCustomInput() {
	weapon := sim.NewComponent[uint8]("Weapon")
	const weapons = 3
	swap := func(world *sim.World) {
		for id, inHand := range weapon.Each(world) {
			if slot := must(world.Input(id)).Custom[0]; slot >= 1 && slot <= weapons { // a client may send anything
				*inHand = slot
			}
		}
	}
	game := must(sim.Compile(sim.Config{Extensions: []sim.Extension{{
		Name:        "weapons",
		CustomInput: 1,
		Components:  []sim.ComponentType{weapon},
		Systems:     []sim.System{{Name: "swap", Before: "input", Run: swap}},
	}}}))
	world := game.NewWorld(1)
	hero := must(world.Spawn(sim.Actor{}))
	for _, slot := range []byte{2, 0, 9, 3} {
		check(world.SetInput(hero, sim.Input{Custom: sim.CustomInput{slot}}))
		world.Step()
		fmt.Print(*must(weapon.Of(world, hero)), " ")
	}
	// Output: 2 2 2 3
}
