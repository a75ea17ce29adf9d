package arena

import (
	"context"
	"errors"
	"time"

	"github.com/coder/websocket"

	"github.com/riposte-sim/riposte/netcode"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// Bot is a client with no player.
type Bot struct {
	Game *sim.Game
	URL  string
	// Control plays, and Watch is called after each update, where a game would draw.
	Control netcode.Controller
	Watch   func(*netcode.Client, []netcode.Event)
	// Timeout is how long it waits for a silent server before it opens another socket. Default 5 s.
	Timeout rules.Span
	Logf    func(format string, arguments ...any)

	token string
}

// Run plays until the context ends or the server refuses the bot, and reconnects whenever it has to.
func (b *Bot) Run(ctx context.Context) error {
	for {
		err := b.play(ctx)
		if _, refused := errors.AsType[*netcode.Refusal](err); refused {
			return err
		}
		if ctx.Err() == nil {
			b.Logf("trying again in a second: %v", err)
		}
		select {
		case <-time.After(time.Second):
		case <-ctx.Done():
			return nil
		}
	}
}

// connect opens a socket, and trades tokens.
func (b *Bot) connect(ctx context.Context) (*websocket.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, socketTimeout)
	defer cancel()
	socket, _, err := websocket.Dial(ctx, b.URL, nil) //nolint:bodyclose // Dial closes it
	if err != nil {
		return nil, err
	}
	var token string
	err = write(ctx, socket, []byte(b.token))
	if err == nil {
		token, err = readToken(ctx, socket)
	}
	if err != nil {
		_ = socket.CloseNow() // it has failed already
		return nil, err
	}
	b.token = token
	return socket, nil
}

// play lasts for one connection, and returns why that ended.
func (b *Bot) play(ctx context.Context) error {
	socket, err := b.connect(ctx)
	if err != nil {
		return err
	}
	l, closed := newLink(ctx), make(chan struct{})
	go func() { l.carry(socket); close(closed) }()

	client := netcode.NewClient(b.Game, netcode.ClientOptions{Timeout: b.Timeout})
	ticker := time.NewTicker(time.Second / time.Duration(b.Game.TickRate()))
	defer ticker.Stop()
	for {
		select {
		case <-closed:
			return context.Cause(l.ctx)
		case <-ticker.C:
		}
		l.drain(client.Receive)
		events := client.UpdateWith(b.Control)
		if err := client.Err(); err != nil {
			l.end(err)
			continue
		}
		l.send(client.Packet())
		if client.World() != nil {
			b.Watch(client, events)
		}
	}
}

// Brawl runs at the nearest other living actor, and attacks twice a second.
func Brawl(world *sim.World, actor sim.ID) (input sim.Input) {
	here, _ := world.Place(actor) // a controller is asked only while its actor is there
	nearest := float32(-1)
	for _, id := range world.IDs() {
		other, _ := world.State(id)
		if way := other.Position.Sub(here); id != actor && !other.Dead && (nearest < 0 || way.Len() < nearest) {
			nearest, input.Move[0], input.Move[1] = way.Len(), way[0], way[2]
		}
	}
	if int(world.Tick())%(world.Game().TickRate()/2) == 0 {
		input.Pressed, _ = world.Game().Button("attack")
	}
	return input
}
