package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/riposte-sim/riposte/sim"
)

// DefaultPatience is the default of [Options.Patience].
const DefaultPatience = 20 * time.Second

// Options configure a sweep or a worker.
type Options struct {
	Access Access
	// Extensions are the game's own. They are part of the build, which a sweep and its workers share.
	Extensions []sim.Extension
	// Name is what others' messages call this process. Default: host and process id.
	Name string
	// Patience is how long a sweep goes on with no worker, or with the server lost.
	Patience time.Duration
	// Notify is told of each wait and refusal, one call at a time. It may be nil.
	Notify func(message string)

	// beat is the unit of every other interval. Default 1 s; tests shorten it.
	beat time.Duration
}

// These intervals are in beats.
const (
	progressBeats = 3   // between a worker's reports on a range
	silentBeats   = 15  // without a report, until the range is delivered again
	requestBeats  = 5   // for an answer from the server
	vanishedBeats = 300 // without a sign of a sweep, until the server forgets it
)

// Cluster is a connection to a JetStream server.
type Cluster struct {
	options   Options
	address   string
	build     string
	conn      *nats.Conn
	js        jetstream.JetStream
	notifying sync.Mutex
}

// Connect fails at once if there is no server. A connection that is lost later is made again.
func Connect(ctx context.Context, options Options) (*Cluster, error) {
	build, err := buildOf(options.Extensions)
	if err != nil {
		return nil, err
	}
	host, _ := os.Hostname() // only a label
	options.Name = cmp.Or(options.Name, fmt.Sprintf("%s/%d", host, os.Getpid()))
	options.Patience = cmp.Or(options.Patience, DefaultPatience)
	options.beat = cmp.Or(options.beat, time.Second)
	address, err := options.Access.addresses()
	if err != nil {
		return nil, AccessError{err}
	}
	access, err := options.Access.options()
	if err != nil {
		return nil, AccessError{err}
	}
	c := &Cluster{options: options, address: address, build: build}
	c.conn, err = nats.Connect(options.Access.URL, append(access,
		nats.Name("riposte "+options.Name), nats.MaxReconnects(-1), nats.ReconnectWait(options.beat/2),
		nats.PingInterval(10*time.Second), nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(*nats.Conn, error) { c.notify("lost the NATS server at %s; reconnecting", address) }),
		nats.ReconnectHandler(func(*nats.Conn) { c.notify("reconnected to the NATS server") }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { c.notify("%v", err) }))...)
	if errors.Is(err, nats.ErrNoServers) {
		return nil, fmt.Errorf("no NATS server answers at %s: start one with nats-server -js, as in docs/cluster.md", address)
	} else if err != nil {
		return nil, fmt.Errorf("cannot connect to the NATS server at %s: %w", address, err)
	}
	c.js, err = jetstream.New(c.conn, jetstream.WithDefaultTimeout(c.requestTime()))
	if err == nil {
		_, err = c.js.AccountInfo(ctx)
	}
	if err != nil {
		c.conn.Close()
		return nil, fmt.Errorf("cannot use JetStream at %s (nats-server needs -js): %w", address, err)
	}
	return c, nil
}

// Close sends what is waiting, and disconnects.
func (c *Cluster) Close() {
	if c.conn.IsConnected() {
		_ = c.conn.FlushTimeout(c.requestTime()) // a lost acknowledgement only means a second delivery
	}
	c.conn.Close()
}

func (c *Cluster) beats(n int) time.Duration { return time.Duration(n) * c.options.beat }

// requestTime has a floor because a busy machine does not speed up with the beat.
func (c *Cluster) requestTime() time.Duration { return max(c.beats(requestBeats), time.Second) }

func (c *Cluster) notify(format string, values ...any) {
	c.notifying.Lock()
	defer c.notifying.Unlock()
	if c.options.Notify != nil {
		c.options.Notify(fmt.Sprintf(format, values...))
	}
}

// persist tries a step until it works, for as long as the patience lasts, so as to outlive a restart of the server.
func (c *Cluster) persist(ctx context.Context, step func() error) error {
	began := time.Now()
	for {
		err := step()
		if err == nil || errors.Is(err, errGone) || errors.Is(err, errCorrupt) {
			return err
		}
		if time.Since(began) >= c.options.Patience || c.conn.IsClosed() {
			return fmt.Errorf("gave up on the NATS server at %s: %w", c.address, err)
		}
		if !sleep(ctx, c.options.beat/2) {
			return context.Cause(ctx)
		}
	}
}

// follow ends with ctx, but hides its deadline, which the library would take for each request's:
// one that a restart swallowed would be awaited to the very end.
func follow(ctx context.Context) (context.Context, context.CancelCauseFunc) {
	follower, cancel := context.WithCancelCause(context.WithoutCancel(ctx))
	unlink := context.AfterFunc(ctx, func() { cancel(context.Cause(ctx)) })
	return follower, func(cause error) {
		unlink()
		cancel(cause)
	}
}

// sleep reports whether the whole span passed.
func sleep(ctx context.Context, span time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(span):
		return true
	}
}
