package netcode_test

import (
	"fmt"
	"log"

	"github.com/riposte-sim/riposte/netcode"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// A server and a client, 50 ms apart. The client's jump starts at once, and is confirmed later.
func Example() {
	game := must(sim.Compile(sim.Config{}))
	world := game.NewWorld(1)
	server := must(netcode.NewServer[string](world, netcode.ServerOptions{}))
	if err := server.Join("ada", must(world.Spawn(sim.Actor{}))); err != nil {
		log.Fatal(err)
	}
	client := netcode.NewClient(game, netcode.ClientOptions{})
	network := netcode.Conditions{Latency: rules.Seconds(0.05)}
	up, down := netcode.NewLink(network, game.TickRate(), 1, "up"), netcode.NewLink(network, game.TickRate(), 1, "down")

	for frame := range 60 {
		// The client's loop.
		for packet := range down.Advance() {
			client.Receive(packet)
		}
		var input sim.Input
		if frame == 30 {
			input.Held = must(game.Button("jump"))
		}
		for _, event := range client.Update(input) {
			if event.Kind == sim.ActionStarted {
				fmt.Println(game.ActionName(event.Action), event.Status, "first:", event.First)
			}
		}
		up.Send(client.Packet())

		// The server's.
		for packet := range up.Advance() {
			server.Receive("ada", packet)
		}
		must(server.Step())
		for _, packet := range server.Packets() {
			down.Send(packet)
		}
	}
	fmt.Println("corrections:", client.Stats().Corrections)
	// Output:
	// jump predicted first: true
	// jump confirmed first: false
	// corrections: 0
}

// Clients connect while the match waits. One that has other rules is told so.
func ExampleServer_Idle() {
	world := must(sim.Compile(sim.Config{})).NewWorld(1)
	server := must(netcode.NewServer[int](world, netcode.ServerOptions{}))
	for peer, tickRate := range []int{60, 30} {
		if err := server.Join(peer, must(world.Spawn(sim.Actor{}))); err != nil {
			log.Fatal(err)
		}
		client := netcode.NewClient(must(sim.Compile(sim.Config{TickRate: tickRate})), netcode.ClientOptions{})
		server.Receive(peer, client.Packet())
		server.Idle()
		for to, packet := range server.Packets() {
			if to == peer {
				client.Receive(packet)
			}
		}
		fmt.Println(client.Stats().Paused, client.Err())
	}
	// Output:
	// true <nil>
	// false the server and the client have different rules: characters, tick rate, shop or extensions
}
