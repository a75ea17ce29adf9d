//go:build !js

package arena

import (
	"context"
	"errors"
	"math"
	"net"
	"strings"
	"sync"
	"testing"

	"github.com/coder/websocket"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/netcode"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// These tests wait for what they expect, however long it takes.

var game = simtest.Must(sim.Compile(sim.Config{}))

// serve starts a host on a free port, and returns its URL and a call that stops it.
func serve(t *testing.T, host *Host) (url string, stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	listener := simtest.Must(new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0"))
	host.World, host.Logf = game.NewWorld(1), t.Logf
	done := make(chan error)
	go func() { done <- host.Serve(ctx, listener) }()
	stop = sync.OnceFunc(func() {
		cancel()
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(stop)
	return "ws://" + listener.Addr().String(), stop
}

func newBot(url string) *Bot {
	return &Bot{Game: game, URL: url, Control: Brawl, Timeout: rules.Seconds(3600)}
}

// playUntil plays one connection until a condition holds, and returns the bot's actor.
func playUntil(t *testing.T, b *Bot, done func(*netcode.Client, []netcode.Event) bool) (actor sim.ID) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	b.Watch = func(c *netcode.Client, events []netcode.Event) {
		actor = c.Actor()
		if done(c, events) {
			cancel()
		}
	}
	if err := b.play(ctx); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
	return actor
}

func joined(*netcode.Client, []netcode.Event) bool { return true }

func TestBotsFightBesideAClientThatNeverReadsAndComeBackToTheirSeats(t *testing.T) {
	host := &Host{Seats: 3, Patience: math.MaxInt}
	url, stop := serve(t, host)
	deaf := simtest.Must(newBot(url).connect(t.Context()))
	simtest.Check(write(t.Context(), deaf, netcode.NewClient(game, netcode.ClientOptions{}).Packet()))

	bots, actors := []*Bot{newBot(url), newBot(url)}, make([]sim.ID, 2)
	var playing sync.WaitGroup
	for i, b := range bots {
		playing.Go(func() {
			hit, acted := false, false
			actors[i] = playUntil(t, b, func(c *netcode.Client, events []netcode.Event) bool {
				for _, e := range events {
					hit = hit || e.Kind == sim.Hit
					acted = acted || e.Kind == sim.ActionStarted && e.Actor == c.Actor() && e.Status == netcode.Confirmed
				}
				own, _ := c.World().State(c.Actor())
				return (hit && acted || own.Dead) && len(c.World().IDs()) == 3
			})
		})
	}
	playing.Wait()

	if again := playUntil(t, bots[0], joined); again != actors[0] || again == actors[1] {
		t.Errorf("the bots had %v, and the first came back as %v", actors, again)
	}
	stranger := newBot(url)
	stranger.token = "made up"
	if _, err := stranger.connect(t.Context()); err == nil || !strings.Contains(err.Error(), "the match is full") {
		t.Errorf("a fourth player got %v", err)
	}
	simtest.Check(deaf.CloseNow())
	stop()
	hurt := false
	for _, id := range host.World.IDs() {
		hurt = hurt || simtest.Must(host.World.State(id)).Health < simtest.Must(game.Character("brawler")).Health
	}
	if !hurt || len(host.World.IDs()) != 3 {
		t.Errorf("the server has %v, and none is hurt", host.World.IDs())
	}
}

// closing reads until the server closes a socket, and returns why.
func closing(t *testing.T, socket *websocket.Conn) websocket.CloseError {
	for {
		if _, _, err := socket.Read(t.Context()); err != nil {
			closed, _ := errors.AsType[websocket.CloseError](err)
			return closed
		}
	}
}

func TestSilentPlayerLosesItsSeat(t *testing.T) {
	host := &Host{Seats: 1, Patience: 10}
	url, stop := serve(t, host)
	socket := simtest.Must(newBot(url).connect(t.Context()))
	if got := closing(t, socket); got.Reason != "silent for too long" {
		t.Error(got)
	}
	stop()
	if len(host.World.IDs()) > 0 {
		t.Errorf("the server still has %v", host.World.IDs())
	}
}

func TestOversizedMessageAndShutdownCloseTheSocket(t *testing.T) {
	url, stop := serve(t, &Host{Seats: 2, Patience: math.MaxInt})
	loud, quiet := simtest.Must(newBot(url).connect(t.Context())), simtest.Must(newBot(url).connect(t.Context()))
	simtest.Check(write(t.Context(), loud, make([]byte, netcode.DefaultPacketSize+2)))
	if got := closing(t, loud); got.Code != websocket.StatusMessageTooBig {
		t.Error(got)
	}
	go stop()
	if got := closing(t, quiet); got.Code != websocket.StatusGoingAway {
		t.Error(got)
	}
}

func TestBotOfAnotherGameGivesUp(t *testing.T) {
	url, _ := serve(t, &Host{Seats: 1, Patience: math.MaxInt})
	b := newBot(url)
	b.Game, b.Logf = simtest.Must(sim.Compile(sim.Config{TickRate: 30})), t.Logf
	if refusal, ok := errors.AsType[*netcode.Refusal](b.Run(t.Context())); !ok || !refusal.Rules {
		t.Error(refusal)
	}
}

func TestFullQueueLosesMessagesAndDoesNotWait(t *testing.T) {
	l := newLink(t.Context())
	for range 2 * queueLength {
		l.send([]byte{1})
	}
	if len(l.out) != queueLength {
		t.Errorf("%d messages wait", len(l.out))
	}
}
