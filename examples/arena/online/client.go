package online

import (
	"context"
	"errors"
	"time"

	"github.com/coder/websocket"

	"github.com/riposte-sim/riposte/netcode"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// Client is one player's end of a match.
type Client struct {
	Game *sim.Game
	URL  string
	// Control gives the input, from a gamepad or an autopilot.
	Control netcode.Controller
	// Watch is called after each update, where a game would draw.
	Watch func(*netcode.Client, []netcode.Event)
	// Timeout is how long it waits for a silent server before it opens another socket. Default 5 s.
	Timeout rules.Span
	Logf    func(format string, arguments ...any)

	token string
}

// Run plays until the context ends or the server refuses the client, and reconnects whenever it has to.
func (c *Client) Run(ctx context.Context) error {
	for {
		err := c.play(ctx)
		if _, refused := errors.AsType[*netcode.Refusal](err); refused {
			return err
		}
		if ctx.Err() == nil {
			c.Logf("trying again in a second: %v", err)
		}
		select {
		case <-time.After(time.Second):
		case <-ctx.Done():
			return nil
		}
	}
}

// connect opens a socket, and trades tokens.
func (c *Client) connect(ctx context.Context) (*websocket.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, socketTimeout)
	defer cancel()
	socket, _, err := websocket.Dial(ctx, c.URL, nil) //nolint:bodyclose // Dial closes it
	if err != nil {
		return nil, err
	}
	var token string
	err = write(ctx, socket, []byte(c.token))
	if err == nil {
		token, err = readToken(ctx, socket)
	}
	if err != nil {
		_ = socket.CloseNow() // it has failed already
		return nil, err
	}
	c.token = token
	return socket, nil
}

// play lasts for one connection, and returns why that ended.
func (c *Client) play(ctx context.Context) error {
	socket, err := c.connect(ctx)
	if err != nil {
		return err
	}
	l, closed := newLink(ctx), make(chan struct{})
	go func() { l.carry(socket); close(closed) }()

	client := netcode.NewClient(c.Game, netcode.ClientOptions{Timeout: c.Timeout})
	ticker := time.NewTicker(time.Second / time.Duration(c.Game.TickRate()))
	defer ticker.Stop()
	for {
		select {
		case <-closed:
			return context.Cause(l.ctx)
		case <-ticker.C:
		}
		l.drain(client.Receive)
		events := client.UpdateWith(c.Control)
		if err := client.Err(); err != nil {
			l.end(err)
			continue
		}
		l.send(client.Packet())
		if client.World() != nil {
			c.Watch(client, events)
		}
	}
}
