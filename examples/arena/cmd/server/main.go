// Server hosts the arena over WebSocket until Ctrl-C.
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"math/rand/v2"
	"net"
	"os"
	"os/signal"
	"syscall"

	"github.com/riposte-sim/riposte/examples/arena/game"
	"github.com/riposte-sim/riposte/examples/arena/online"
	"github.com/riposte-sim/riposte/scenarios/replay"
)

func main() {
	address := flag.String("listen", "127.0.0.1:7447", "the address to listen on")
	recording := flag.String("record", "", "a new file to record the match in")
	flag.Parse()
	if err := serve(*address, *recording); err != nil {
		log.Fatal(err)
	}
}

func serve(address, recording string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	arena, err := game.Load()
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return err
	}
	log.Printf("serving ws://%v", listener.Addr())
	world := arena.Game.NewWorld(rand.Uint64()) // a player who could guess the seed would know every roll
	host := online.Host{World: world, Patience: 10 * arena.TickRate, Logf: log.Printf}
	if recording == "" {
		return host.Serve(ctx, listener)
	}

	file, err := os.OpenFile(recording, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600) // it holds the seed
	if err != nil {
		return err
	}
	recorder, err := replay.Record(file, world, replay.About{Name: "arena", Level: arena.Level})
	if err != nil {
		return errors.Join(err, file.Close())
	}
	return errors.Join(host.Serve(ctx, listener), recorder.Close(), file.Close())
}
