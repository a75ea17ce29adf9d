package online

import (
	"context"
	"crypto/rand"
	"errors"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/riposte-sim/riposte/examples/arena/game"
	"github.com/riposte-sim/riposte/netcode"
	"github.com/riposte-sim/riposte/sim"
)

// Host serves one match. It lets in anybody who can reach it: a real one checks who is asking first.
type Host struct {
	World *sim.World
	// Patience is how many ticks a silent player keeps its seat.
	Patience int
	Logf     func(format string, arguments ...any)

	// Only the loop's goroutine touches these, and the world.
	server *netcode.Server[*seat]
	seats  map[string]*seat // by token
}

type seat struct {
	*link
	actor sim.ID
}

type arrival struct {
	*link
	token string
}

// Serve runs the match until the context ends, and returns once every socket is closed.
func (h *Host) Serve(ctx context.Context, listener net.Listener) (err error) {
	options := netcode.ServerOptions{PacketSize: largestMessage}
	h.server, err = netcode.NewServer[*seat](h.World, options)
	if err != nil {
		return err
	}
	h.seats = map[string]*seat{}
	running, stop := context.WithCancelCause(ctx)
	arrivals := make(chan arrival)
	var sockets sync.WaitGroup
	web := &http.Server{ReadHeaderTimeout: socketTimeout, IdleTimeout: socketTimeout}
	web.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		sockets.Add(1) // Shutdown waits for a request only until it is a WebSocket
		defer sockets.Done()
		welcome(running, w, r, arrivals)
	})
	go func() { stop(web.Serve(listener)) }()

	stop(h.loop(running, arrivals))
	err = web.Shutdown(context.WithoutCancel(ctx))
	sockets.Wait()
	if ctx.Err() == nil {
		return context.Cause(running)
	}
	return err
}

// welcome hands a new socket to the loop, and carries its messages.
func welcome(ctx context.Context, w http.ResponseWriter, r *http.Request, arrivals chan<- arrival) {
	socket, err := websocket.Accept(w, r, nil) // which refuses pages of other origins
	if err != nil {
		return
	}
	l := newLink(ctx)
	if token, err := readToken(ctx, socket); err != nil {
		l.end(err)
	} else {
		select {
		case arrivals <- arrival{l, token}:
		case <-ctx.Done():
		}
	}
	l.carry(socket)
}

func (h *Host) loop(ctx context.Context, arrivals <-chan arrival) (err error) {
	ticker := time.NewTicker(time.Second / time.Duration(h.World.Game().TickRate()))
	defer ticker.Stop()
	for err == nil {
		select {
		case a := <-arrivals:
			err = h.admit(a)
		case <-ticker.C:
			err = h.tick()
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	return err
}

// admit gives a socket the seat that its token names, or else a new one.
func (h *Host) admit(a arrival) error {
	switch s := h.seats[a.token]; {
	case s != nil:
		s.end(errors.New("another connection has taken the seat"))
		s.link = a.link
		h.Logf("%v is back", s.actor)
	case len(h.seats) >= game.Seats:
		a.end(errors.New("the match is full"))
		return nil
	default:
		actor, err := game.Join(h.World)
		if err != nil {
			return err
		}
		s, a.token = &seat{a.link, actor}, rand.Text()
		if err := h.server.Join(s, actor); err != nil {
			return err
		}
		h.seats[a.token] = s
		h.Logf("%v joined", actor)
	}
	a.send([]byte(a.token))
	return nil
}

func (h *Host) tick() error {
	for token, s := range h.seats {
		s.drain(func(packet []byte) { h.server.Receive(s, packet) })
		if stats, _ := h.server.Stats(s); stats.Silent > h.Patience {
			s.end(errors.New("silent for too long"))
			delete(h.seats, token)
			if err := h.server.Leave(s); err != nil {
				return err
			}
			h.Logf("%v left", s.actor)
		}
	}
	if len(h.seats) == 0 {
		return nil // the match waits for a player
	}
	_, err := h.server.Step()
	for s, packet := range h.server.Packets() {
		s.send(packet)
	}
	return err
}
