package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/riposte-sim/riposte/batch"
)

// job is a range in the queue.
type job struct {
	Sweep string
	Plan  blob
	Range batch.Range
}

// result answers a job with its rows, a blob that holds them, or why there are none.
type result struct {
	Range  batch.Range
	Worker string
	Rows   json.RawMessage `json:",omitempty"`
	Blob   blob            `json:",omitempty"`
	Error  string          `json:",omitempty"`
}

// jobsPerCore is the window of a sweep: one range in play and one waiting. The queue is first in,
// first out, so a short window is also what lets sweeps take turns.
const jobsPerCore = 2

type session struct {
	*store
	id        string
	stored    blob
	plan      *batch.Plan
	encoded   []byte
	discovery *discovery
	cores     atomic.Int64
	// alive ends, with the reason, when the sweep cannot go on.
	alive    context.Context
	end      context.CancelCauseFunc
	watching sync.WaitGroup
	receiver jetstream.ConsumeContext

	lock    sync.Mutex
	waiting map[batch.Range]waiter
	// received says that a result has come since the last beat.
	received atomic.Bool
}

// waiter is a call of Run. It is told of its first result, or that its job must be queued again.
type waiter struct {
	result chan result
	lost   chan struct{}
}

// Open stores the plan, and returns once there is a worker for it.
func (c *Cluster) Open(ctx context.Context, plan *batch.Plan) (batch.Session, error) {
	s := &session{id: rand.Text(), plan: plan, waiting: map[batch.Range]waiter{}}
	var err error
	s.encoded, err = json.Marshal(plan)
	if err != nil {
		return nil, err
	}
	s.store, err = c.open(ctx)
	if err != nil {
		return nil, err
	}
	s.discovery, err = c.newDiscovery()
	if err != nil {
		return nil, err
	}
	s.alive, s.end = follow(ctx)
	if err := s.start(); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *session) start() error {
	staffed := make(chan struct{})
	consumer, err := s.results.CreateConsumer(s.alive, jetstream.ConsumerConfig{
		Durable: token(s.id), FilterSubject: resultSubject(s.id), MaxAckPending: -1,
		AckWait: s.beats(silentBeats), InactiveThreshold: s.beats(vanishedBeats),
	})
	if err == nil {
		// A server refuses every pull over its max_request_batch, and the library would only ask again.
		const resultsPerPull = 128
		allowed := cmp.Or(consumer.CachedInfo().Config.MaxRequestBatch, resultsPerPull)
		s.receiver, err = consumer.Consume(s.receive, jetstream.PullMaxMessages(min(allowed, resultsPerPull)))
	}
	if err == nil {
		s.stored = newBlob(s.id, s.encoded)
		err = s.put(s.alive, s.stored, s.encoded)
	}
	if err != nil {
		return fmt.Errorf("cannot store the sweep at %s: %w", s.address, err)
	}
	s.watching.Go(func() { s.end(s.watch(sync.OnceFunc(func() { close(staffed) }))) })
	select {
	case <-staffed:
		return nil
	case <-s.alive.Done():
		return context.Cause(s.alive)
	}
}

func (s *session) Width() int { return jobsPerCore * int(max(s.cores.Load(), 1)) }

func (s *session) Run(ctx context.Context, r batch.Range) ([]batch.Row, error) {
	ctx, cancel := follow(ctx)
	defer cancel(nil)
	defer context.AfterFunc(s.alive, func() { cancel(context.Cause(s.alive)) })()
	w := waiter{make(chan result, 1), make(chan struct{}, 1)}
	s.lock.Lock()
	s.waiting[r] = w
	s.lock.Unlock()
	defer func() {
		s.lock.Lock()
		defer s.lock.Unlock()
		delete(s.waiting, r)
	}()
	for {
		if err := publish(ctx, s.store, s.jobSubject(s.id), job{s.id, s.stored, r}); err != nil {
			return nil, err
		}
		select {
		case answer := <-w.result:
			return s.rowsOf(ctx, answer)
		case <-w.lost:
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

// receive hands a range's first result to its waiter. Any other is a repeat, and is dropped.
func (s *session) receive(message jetstream.Msg) {
	var answer result
	if json.Unmarshal(message.Data(), &answer) == nil {
		s.received.Store(true)
		s.lock.Lock()
		if w, wanted := s.waiting[answer.Range]; wanted {
			delete(s.waiting, answer.Range)
			w.result <- answer
		}
		s.lock.Unlock()
	}
	_ = message.Ack() // if this is lost, the result comes again
}

func (s *session) rowsOf(ctx context.Context, answer result) (rows []batch.Row, err error) {
	r := answer.Range
	if answer.Error != "" {
		err = errors.New(answer.Error)
	} else if answer.Blob != "" {
		err = s.persist(ctx, func() (err error) {
			answer.Rows, err = s.get(ctx, answer.Blob)
			return err
		})
		_ = s.discard(ctx, string(answer.Blob)) // Close tries again
	}
	if err == nil {
		err = errors.Join(json.Unmarshal(answer.Rows, &rows), s.plan.CheckRows(r, rows))
	}
	if err == nil && len(rows) != r.Count {
		err = fmt.Errorf("%d rows came for %d runs", len(rows), r.Count)
	}
	if err != nil {
		return nil, fmt.Errorf("%s, seeds %d to %d, on worker %s: %w",
			s.plan.Label(r.Cell), s.plan.SeedOf(r.First), s.plan.SeedOf(r.First+r.Count-1), answer.Worker, err)
	}
	return rows, nil
}

// Close removes the sweep from the server, which also stops the workers that play its ranges.
func (s *session) Close() error {
	s.end(nil)
	s.watching.Wait()
	_ = s.discovery.answers.Unsubscribe() // fails only on a closed connection
	if s.receiver != nil {
		s.receiver.Stop()
	}
	s.forget(s.alive, s.id)
	return nil
}
