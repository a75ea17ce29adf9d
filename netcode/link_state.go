package netcode

import (
	"errors"
	"fmt"
)

// Causes that [Client.Err] wraps, for [errors.Is]. The client goes on trying, and each ends when its cause does.
var (
	// ErrTimeout says that nothing has got through, one way or the other, for [ClientOptions.Timeout].
	ErrTimeout = errors.New("the connection has timed out")
	// ErrNoActor says that the match has gone on for as long from a restored or reset world that lacks the
	// client's actor.
	ErrNoActor = errors.New("the server's world was restored or reset, and lacks this client's actor")
)

var (
	errNoAnswer = fmt.Errorf("%w: no server answers: it is out of reach, or has not joined this peer", ErrTimeout)
	errSilent   = fmt.Errorf("%w: the server has gone silent: it is out of reach, or has dropped this peer", ErrTimeout)
	errUnheard  = fmt.Errorf("%w: the server is heard, but gets no input from this client", ErrTimeout)

	errNoGame       = errors.New("the client's game is nil")
	errNoController = errors.New("the client's controller is nil")
	errCustomInput  = errors.New("the input has more custom bytes than the game: raise Extension.CustomInput")
)

// linkState is the state of a client's link to its server: its identity, and the timers of [Client.Err].
type linkState struct {
	// id is this client's alone, and session is [ClientOptions.Session].
	id, session uint32
	// replaces is the key of the connection that the server last said is in the way.
	replaces uint32
	// final is why the client will never play.
	final error
	// misuse is what was wrong with the last update's controller, or with its input.
	misuse error
	// unheard counts the updates for which the server has said that it gets no input, and orphaned those
	// for which a restart has left the client no actor. Like timeout they are in updates, and not in the
	// server's ticks, so that a client which was itself held up has time to recover.
	unheard, orphaned, timeout int
}

// Err says why the client is not playing. It is nil while it plays, and while it connects or rides out a short
// outage. A [*Refusal] is final. After [ErrTimeout] or [ErrNoActor] it goes on trying, if updates go on.
func (c *Client) Err() error {
	switch link := &c.link; {
	case link.final != nil:
		return link.final
	case link.misuse != nil:
		return link.misuse
	case c.stats.Silent > link.timeout && c.world == nil:
		return errNoAnswer
	case c.stats.Silent > link.timeout:
		return errSilent
	case link.unheard > link.timeout:
		return errUnheard
	case link.orphaned > link.timeout:
		return ErrNoActor
	}
	return nil
}

// countUpdate runs the timers of [Client.Err].
func (c *Client) countUpdate() {
	count := func(updates *int, lasts bool) {
		*updates++
		if !lasts {
			*updates = 0
		}
	}
	c.stats.Silent++
	count(&c.link.unheard, c.inbox.unheard)
	count(&c.link.orphaned, c.inbox.orphaned && !c.inbox.paused)
}

// searching reports whether the client has no connection, or one that the server may have lost.
func (c *Client) searching() bool {
	return c.world == nil || c.stats.Silent >= c.tickRate/2 || c.inbox.unheard
}

func (c *Client) writeHello() []byte {
	w, link := begin(c.packet, helloPacket), &c.link
	h := hello{
		protocol: protocolVersion, client: link.id, digest: c.game.Digest(), clock: c.clock.updates,
		session: link.session, connection: c.inbox.connection, key: c.inbox.key, replaces: link.replaces,
	}
	h.write(&w)
	return seal(&w, 0)
}

// readAnswer takes a refusal, or word that the seat is taken.
func (c *Client) readAnswer(kind byte, r *reader) {
	var refusal Refusal
	var key uint32
	if kind == refusalPacket {
		refusal = readRefusal(r)
	} else {
		key = r.get(32)
	}
	switch {
	case r.broken:
		c.stats.Dropped.Garbage++
	case !c.searching():
		c.stats.Dropped.Stale++
	case kind == refusalPacket:
		c.link.final = new(refusal)
	default:
		c.link.replaces = key
	}
}
