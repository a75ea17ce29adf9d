// Bot joins the arena's server with some autopilots, and tells how they fare, until Ctrl-C.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"github.com/riposte-sim/riposte/examples/arena/game"
	"github.com/riposte-sim/riposte/examples/arena/online"
	"github.com/riposte-sim/riposte/netcode"
	"github.com/riposte-sim/riposte/sim"
)

func main() {
	url := flag.String("server", "ws://127.0.0.1:7447", "the server's URL")
	count := flag.Int("bots", game.Seats, "how many bots play")
	flag.Parse()
	if err := play(*url, *count); err != nil {
		log.Fatal(err)
	}
}

func play(url string, count int) error {
	if count < 1 || count > game.Seats {
		return fmt.Errorf("-bots is %d, but must be from 1 to %d", count, game.Seats)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	arena, err := game.Load()
	if err != nil {
		return err
	}
	var bots sync.WaitGroup
	failures := make([]error, count)
	for i := range count {
		pilot := game.Autopilot{Post: game.Posts[i]}
		client := online.Client{Game: arena.Game, URL: url, Control: pilot.Play, Watch: report, Logf: log.Printf}
		bots.Go(func() { failures[i] = client.Run(ctx) })
	}
	bots.Wait()
	return errors.Join(failures...)
}

// report stands where a game would draw the world, and play the events' sounds.
func report(client *netcode.Client, events []netcode.Event) {
	world := client.World()
	for _, e := range events {
		if e.Actor != client.Actor() || !e.First {
			continue
		}
		switch name, round := world.Game().EventName(e.Kind), game.RoundOf(world); {
		case e.Kind == sim.PieceDisabled: // such as the gate, or a pickup
			log.Printf("%v: %s is gone", e.Actor, world.Game().PieceName(e.Piece()))
		case e.Kind == sim.Died, name == "won", name == "lost":
			log.Printf("%v: %s in wave %d, with %v kills and the score at %d of %d",
				e.Actor, name, round.Wave, world.Score(e.Actor), round.Score, game.Goal)
		}
	}
}
