// Server hosts a match over WebSocket until Ctrl-C. Start bots with: go run ./examples/websocket/bot
package main

import (
	"context"
	"flag"
	"log"
	"math/rand/v2"
	"net"
	"os"
	"os/signal"
	"syscall"

	"github.com/riposte-sim/riposte/examples/websocket/arena"
	"github.com/riposte-sim/riposte/sim"
)

func main() {
	address := flag.String("listen", "127.0.0.1:7447", "the address to listen on")
	flag.Parse()
	if err := serve(*address); err != nil {
		log.Fatal(err)
	}
}

func serve(address string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	game, err := sim.Compile(sim.Config{})
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return err
	}
	log.Printf("serving ws://%v", listener.Addr())
	world := game.NewWorld(rand.Uint64()) // a player who could guess the seed would know every roll
	host := arena.Host{World: world, Seats: 64, Patience: 10 * game.TickRate(), Logf: log.Printf}
	return host.Serve(ctx, listener)
}
