package cluster

import (
	"context"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/nats-io/nats-server/v2/server"

	"github.com/riposte-sim/riposte/batch"
	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/sim"
)

const (
	testBeat = 20 * time.Millisecond
	// stuck only keeps a broken test from hanging.
	stuck = 30 * time.Second
	walk  = `
duration: 20t
actors: [{name: p1, bot: wander}]
metrics: {x: p1.position.x}
`
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t testing.TB, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Fatalf("got error %v, want one with %q", err, words)
	}
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for began := time.Now(); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Since(began) > stuck {
			t.Fatalf("never happened: %s", what)
		}
	}
}

// site is a real server on loopback, on a port that the system chose.
type site struct {
	t       testing.TB
	config  server.Options
	server  *server.Server
	options Options
	notes   sync.Map
	// ticks counts the ticks that workers have begun. Each waits while gate is locked.
	ticks atomic.Int64
	gate  sync.RWMutex
}

func newSite(t testing.TB, changes ...func(*server.Options)) *site {
	s := &site{t: t, config: server.Options{
		Host: "127.0.0.1", Port: server.RANDOM_PORT, JetStream: true, StoreDir: t.TempDir(), NoSigs: true, NoLog: true,
	}}
	for _, change := range changes {
		change(&s.config)
	}
	s.start()
	t.Cleanup(s.stop)
	s.config.Port = s.server.Addr().(*net.TCPAddr).Port
	s.options = Options{
		Access: Access{URL: s.server.ClientURL()}, Patience: stuck, beat: testBeat,
		Notify: func(message string) { s.notes.Store(message, true) },
		Extensions: probe(func() {
			s.ticks.Add(1)
			s.gate.RLock()
			defer s.gate.RUnlock()
		}),
	}
	return s
}

func probe(onTick func()) []sim.Extension {
	return []sim.Extension{{Name: "probe", Systems: []sim.System{{Name: "probe", Run: func(*sim.World) { onTick() }}}}}
}

func (s *site) start() {
	var err error
	s.server, err = server.NewServer(s.config.Clone())
	check(s.t, err)
	s.server.Start()
	if !s.server.ReadyForConnections(stuck) {
		s.t.Fatal("the server did not start")
	}
}

func (s *site) stop() {
	s.server.Shutdown()
	s.server.WaitForShutdown()
}

func (s *site) connect(changes ...func(*Options)) *Cluster {
	options := s.options
	for _, change := range changes {
		change(&options)
	}
	c, err := Connect(s.t.Context(), options)
	check(s.t, err)
	s.t.Cleanup(c.Close)
	return c
}

// work starts a worker, and returns its Ctrl-C.
func (s *site) work(c *Cluster, cores int) (interrupt func()) {
	ctx, interrupt := context.WithCancel(s.t.Context())
	var running sync.WaitGroup
	running.Go(func() {
		if err := c.Work(ctx, cores); err != nil && !c.conn.IsClosed() && ctx.Err() == nil {
			s.t.Error(err)
		}
	})
	s.t.Cleanup(running.Wait)
	return interrupt
}

// hold stops every run at its next tick.
func (s *site) hold() (release func()) {
	s.gate.Lock()
	release = sync.OnceFunc(s.gate.Unlock)
	context.AfterFunc(s.t.Context(), release)
	return release
}

func (s *site) awaitTick(n int64) {
	s.t.Helper()
	eventually(s.t, "a worker plays", func() bool { return s.ticks.Load() >= n })
}

func (s *site) said(words string) (found bool) {
	for note := range s.notes.Range {
		found = found || strings.Contains(note.(string), words)
	}
	return found
}

// stored counts the messages in a stream, or in all.
func (s *site) stored(stream string) (messages uint64) {
	info, err := s.server.Jsz(&server.JSzOptions{Accounts: true, Streams: true})
	check(s.t, err)
	for _, account := range info.AccountDetails {
		for _, found := range account.Streams {
			if stream == "" || found.Name == stream {
				messages += found.State.Msgs
			}
		}
	}
	return messages
}

func (s *site) awaitEmpty() {
	s.t.Helper()
	eventually(s.t, "the server holds nothing", func() bool { return s.stored("") == 0 })
}

func planOf(t testing.TB, source scenarios.Source, runs int) *batch.Plan {
	options := scenarios.Options{Extensions: probe(func() {})}
	plan, err := batch.NewPlan(t.Context(), batch.Request{Source: source, Runs: runs, Options: options})
	check(t, err)
	return plan
}

// walks is a plan of runs of 20 ticks, one to a range.
func walks(t testing.TB, runs int) *batch.Plan {
	plan := planOf(t, scenarios.Source{Name: "walk > *.", Data: []byte(walk)}, runs)
	plan.Grain = 1
	return plan
}

// playAll gives the rows of a plan's first cell.
func playAll(ctx context.Context, backend batch.Backend, plan *batch.Plan) ([]batch.Row, error) {
	session, err := backend.Open(ctx, plan)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	rows := make([]batch.Row, plan.Runs)
	window := make(chan struct{}, session.Width())
	var running sync.WaitGroup
	for first := 0; first < plan.Runs && ctx.Err() == nil; first += plan.Grain {
		window <- struct{}{}
		running.Go(func() {
			part, err := session.Run(ctx, batch.Range{First: first, Count: min(plan.Grain, plan.Runs-first)})
			copy(rows[first:], part)
			if err != nil {
				fail(err)
			}
			<-window
		})
	}
	running.Wait()
	return rows, context.Cause(ctx)
}

// sweep starts a sweep. The function that it returns waits for it, and compares its rows with a local sweep's.
func sweep(ctx context.Context, t testing.TB, c *Cluster, plan *batch.Plan) (finish func() error) {
	var rows []batch.Row
	var failure error
	var running sync.WaitGroup
	running.Go(func() {
		ctx, cancel := context.WithTimeout(ctx, stuck)
		defer cancel()
		rows, failure = playAll(ctx, c, plan)
	})
	t.Cleanup(running.Wait)
	return func() error {
		t.Helper()
		running.Wait()
		if failure != nil {
			return failure
		}
		want, err := playAll(ctx, batch.Local{Extensions: probe(func() {})}, plan)
		check(t, err)
		if diff := cmp.Diff(want, rows); diff != "" || want[0].Hash == "" {
			t.Errorf("rows (-local +cluster), of which the first is %+v:\n%s", want[0], diff)
		}
		return nil
	}
}
