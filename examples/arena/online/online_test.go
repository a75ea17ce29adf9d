//go:build !js

package online

import (
	"context"
	"errors"
	"math"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/coder/websocket"

	"github.com/riposte-sim/riposte/examples/arena/game"
	"github.com/riposte-sim/riposte/netcode"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// These tests wait for what they expect, however long it takes.

var arena = must(game.Load()).Game

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// serve starts a host on a free port, and returns its URL and a call that stops it.
func serve(t *testing.T, host *Host) (url string, stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	listener := must(new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0"))
	host.World, host.Logf = arena.NewWorld(1), t.Logf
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

func newBot(url string) *Client {
	return &Client{Game: arena, URL: url, Control: new(game.Autopilot).Play, Timeout: rules.Seconds(3600)}
}

// playUntil plays one connection until a condition holds, and returns the bot's actor.
func playUntil(t *testing.T, b *Client, done func(*netcode.Client, []netcode.Event) bool) (actor sim.ID) {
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

func TestBotsPlayBesideAClientThatNeverReadsAndComeBackToTheirSeats(t *testing.T) {
	host := &Host{Patience: math.MaxInt}
	url, stop := serve(t, host)
	deaf := must(newBot(url).connect(t.Context()))
	if err := write(t.Context(), deaf, netcode.NewClient(arena, netcode.ClientOptions{}).Packet()); err != nil {
		t.Fatal(err)
	}

	bots, actors := []*Client{newBot(url), newBot(url), newBot(url)}, make([]sim.ID, 3)
	var playing sync.WaitGroup
	for i, b := range bots {
		playing.Go(func() {
			actors[i] = playUntil(t, b, func(c *netcode.Client, events []netcode.Event) bool {
				return slices.ContainsFunc(events, func(e netcode.Event) bool {
					padded := e.Kind == sim.ZoneEntered && arena.PieceName(e.Piece()) == "pad"
					return padded && e.Actor == c.Actor() && e.Status == netcode.Confirmed
				})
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
		t.Errorf("a fifth player got %v", err)
	}
	if err := deaf.CloseNow(); err != nil {
		t.Fatal(err)
	}
	stop()
	if got := len(host.World.IDs()); got != game.Seats+game.WaveSize {
		t.Errorf("the server has %d actors", got)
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
	host := &Host{Patience: 10}
	url, stop := serve(t, host)
	socket := must(newBot(url).connect(t.Context()))
	if got := closing(t, socket); got.Reason != "silent for too long" {
		t.Error(got)
	}
	stop()
	for _, id := range host.World.IDs() {
		if must(host.World.State(id)).Team == game.Players {
			t.Errorf("the server still has %v", id)
		}
	}
}

func TestPageOfAnotherOriginIsRefused(t *testing.T) {
	url, _ := serve(t, &Host{})
	options := websocket.DialOptions{HTTPHeader: http.Header{"Origin": {"https://elsewhere.example"}}}
	_, response, err := websocket.Dial(t.Context(), url, &options)
	if response == nil || response.StatusCode != http.StatusForbidden {
		t.Error(err)
	}
}

func TestOversizedMessageAndShutdownCloseTheSocket(t *testing.T) {
	url, stop := serve(t, &Host{Patience: math.MaxInt})
	loud, quiet := must(newBot(url).connect(t.Context())), must(newBot(url).connect(t.Context()))
	if err := write(t.Context(), loud, make([]byte, largestMessage+2)); err != nil {
		t.Fatal(err)
	}
	if got := closing(t, loud); got.Code != websocket.StatusMessageTooBig {
		t.Error(got)
	}
	go stop()
	if got := closing(t, quiet); got.Code != websocket.StatusGoingAway {
		t.Error(got)
	}
}

func TestBotOfAnotherGameGivesUp(t *testing.T) {
	url, _ := serve(t, &Host{Patience: math.MaxInt})
	b := newBot(url)
	b.Game, b.Logf = must(sim.Compile(sim.Config{TickRate: 30})), t.Logf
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
