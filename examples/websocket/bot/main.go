// Bot plays in a match over WebSocket until Ctrl-C. Start the server with: go run ./examples/websocket/server
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"github.com/riposte-sim/riposte/examples/websocket/arena"
	"github.com/riposte-sim/riposte/netcode"
	"github.com/riposte-sim/riposte/sim"
)

func main() {
	url := flag.String("server", "ws://127.0.0.1:7447", "the server's URL")
	count := flag.Uint("bots", 2, "how many bots play")
	flag.Parse()
	if err := play(*url, *count); err != nil {
		log.Fatal(err)
	}
}

func play(url string, count uint) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	game, err := sim.Compile(sim.Config{})
	if err != nil {
		return err
	}
	var bots sync.WaitGroup
	failures := make([]error, count)
	for i := range count {
		bot := arena.Bot{Game: game, URL: url, Control: arena.Brawl, Watch: report, Logf: log.Printf}
		bots.Go(func() { failures[i] = bot.Run(ctx) })
	}
	bots.Wait()
	return errors.Join(failures...)
}

func report(client *netcode.Client, events []netcode.Event) {
	for _, e := range events {
		switch {
		case e.Actor != client.Actor():
		case e.Kind == sim.Hit:
			log.Printf("%v hit %v for %v, %d ticks ahead of the server", e.Actor, e.Target, e.Value, client.Stats().Lead)
		case e.Kind == sim.Died:
			log.Printf("%v died", e.Actor)
		}
	}
}
