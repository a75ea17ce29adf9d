// Package online plays the arena over WebSocket: [Host] is the server, and [Client] a player.
//
// The first message each way is a token: the client sends the one it has, or an empty one, and the
// server answers with the one for its seat. Every later message is a packet of package netcode.
package online

import (
	"context"
	"slices"
	"time"

	"github.com/coder/websocket"

	"github.com/riposte-sim/riposte/netcode"
)

const (
	// largestMessage is the most bytes in one, either way.
	largestMessage = netcode.DefaultPacketSize
	// queueLength is the most messages that wait each way.
	queueLength = 32
	// socketTimeout is how long a greeting or a write may take.
	socketTimeout = 5 * time.Second
)

// link stands between a socket and a game loop, so that the loop never waits for the network.
type link struct {
	in, out chan []byte
	ctx     context.Context
	// end closes the link, for a cause.
	end context.CancelCauseFunc
}

func newLink(ctx context.Context) *link {
	l := &link{in: make(chan []byte, queueLength), out: make(chan []byte, queueLength)}
	l.ctx, l.end = context.WithCancelCause(ctx)
	return l
}

// send queues a copy of a message. If the other side is too slow it is lost, which netcode makes good.
func (l *link) send(message []byte) {
	select {
	case l.out <- slices.Clone(message):
	default:
	}
}

// drain hands over the messages that are waiting, and no later ones.
func (l *link) drain(receive func([]byte)) {
	for range len(l.in) {
		receive(<-l.in)
	}
}

// carry moves messages until the link ends or the socket fails, and then closes the socket.
func (l *link) carry(socket *websocket.Conn) {
	// Cancelling a read or a write cuts the socket, with no chance to say why.
	lasting := context.WithoutCancel(l.ctx)
	go func() {
		for l.ctx.Err() == nil {
			_, message, err := socket.Read(lasting)
			if err != nil {
				l.end(err)
				return
			}
			select {
			case l.in <- message: // a sender that floods waits here
			case <-l.ctx.Done():
			}
		}
	}()
	for {
		select {
		case message := <-l.out:
			if err := write(lasting, socket, message); err != nil {
				l.end(err)
			}
		case <-l.ctx.Done():
			_ = socket.Close(websocket.StatusGoingAway, context.Cause(l.ctx).Error()) // it may be broken already
			return
		}
	}
}

func write(ctx context.Context, socket *websocket.Conn, message []byte) error {
	ctx, cancel := context.WithTimeout(ctx, socketTimeout)
	defer cancel()
	return socket.Write(ctx, websocket.MessageBinary, message)
}

// readToken reads a socket's first message, and limits the size of all.
func readToken(ctx context.Context, socket *websocket.Conn) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, socketTimeout)
	defer cancel()
	socket.SetReadLimit(largestMessage)
	_, token, err := socket.Read(ctx)
	return string(token), err
}
