package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/riposte-sim/riposte/batch"
)

const (
	// mostDeliveries is how many workers may take a range and fall silent. The next reports it unplayed.
	// JetStream's own cap would announce that only to whoever is listening at that moment.
	mostDeliveries = 5
	// mostWaitingCores lifts JetStream's default of 512 pulls at once.
	mostWaitingCores = 1 << 16
	// mostErrorRunes keeps a failure's text inside a message.
	mostErrorRunes = 1000
)

type worker struct {
	*store
	tasks sync.WaitGroup

	lock   sync.Mutex
	sweeps map[sweepKey]*knownSweep
}

type sweepKey struct {
	id   string
	plan blob
}

// knownSweep is a plan that a worker holds for as long as its sweep lives.
type knownSweep struct {
	alive    context.Context
	executor func() (*batch.Executor, error)
}

// Work plays ranges for every sweep of this build, on a number of cores (0 for all), until ctx ends.
// It then hands back the ranges that it has not finished, and returns nil.
func (c *Cluster) Work(ctx context.Context, cores int) error {
	if cores < 1 {
		cores = runtime.GOMAXPROCS(0)
	}
	store, err := c.open(ctx)
	if err != nil {
		return err
	}
	w := &worker{store: store, sweeps: map[sweepKey]*knownSweep{}}
	queue, err := w.join(ctx)
	if err != nil {
		return fmt.Errorf("cannot join the queue at %s: %w", c.address, err)
	}
	answering, err := c.answerDiscovery(cores)
	if err != nil {
		return err
	}
	defer answering.Unsubscribe() //nolint:errcheck // fails only on a closed connection
	c.notify("worker %s is ready at %s: cores %d, build %s", c.options.Name, c.address, cores, c.build)
	ctx, stop := follow(ctx)
	defer stop(nil)
	for range cores {
		w.tasks.Go(func() {
			defer stop(nil)
			w.pull(ctx, queue)
		})
	}
	w.tasks.Wait()
	if c.conn.IsClosed() {
		closed := fmt.Errorf("the connection to the NATS server at %s was closed for good", c.address)
		return errors.Join(closed, c.conn.LastError())
	}
	return nil
}

func (w *worker) join(ctx context.Context) (jetstream.Consumer, error) {
	return w.js.CreateOrUpdateConsumer(ctx, jobStream, jetstream.ConsumerConfig{
		Durable: token(w.build), FilterSubject: jobPrefix + token(w.build) + ".*",
		AckWait: w.beats(silentBeats), MaxAckPending: -1, MaxWaiting: mostWaitingCores, InactiveThreshold: retention,
	})
}

// pull is one core's loop. It takes a range only when it can start it, so none waits behind a long one.
func (w *worker) pull(ctx context.Context, queue jetstream.Consumer) {
	sending := make(chan struct{}, 1)
	for told := false; ctx.Err() == nil && !w.conn.IsClosed(); {
		asking, cancel := context.WithTimeout(ctx, w.requestTime())
		message, err := queue.Next(jetstream.FetchContext(asking))
		cancel()
		if err == nil {
			told = false
			w.take(ctx, message, sending)
			continue
		}
		idle := errors.Is(err, nats.ErrTimeout) || errors.Is(err, context.DeadlineExceeded)
		if idle || !sleep(ctx, w.options.beat/2) || !w.conn.IsConnected() {
			continue
		}
		// The server may have come back without its store.
		_, err = w.open(ctx)
		if err == nil {
			_, err = w.join(ctx)
		}
		if err != nil && !told && ctx.Err() == nil {
			w.notify("cannot take work: %v; trying on", err)
			told = true
		}
	}
}

// take plays a job, and sends its result while the core goes on to the next.
func (w *worker) take(ctx context.Context, message jetstream.Msg, sending chan struct{}) {
	var j job
	delivery, err := message.Metadata()
	if err != nil || json.Unmarshal(message.Data(), &j) != nil {
		w.notify("dropped a message that is not a job")
		_ = message.Term() // if this is lost, it is dropped again
		return
	}
	stopReporting := w.reportProgress(message)
	var rows []batch.Row
	if delivery.NumDelivered > mostDeliveries {
		err = fmt.Errorf("not played, since %d workers took these runs and fell silent: "+
			"they may crash a worker or exhaust its memory", mostDeliveries)
	} else {
		rows, err = w.play(ctx, j)
	}
	sending <- struct{}{}
	w.tasks.Go(func() {
		defer func() { <-sending }()
		defer stopReporting()
		// A worker that is asked to stop has a moment more, to hand in or hand back.
		grace, cancel := context.WithCancel(context.WithoutCancel(ctx))
		defer cancel()
		defer context.AfterFunc(ctx, func() { time.AfterFunc(w.requestTime(), cancel) })()
		switch {
		case errors.Is(err, errGone):
			err = nil
		case err != nil && ctx.Err() != nil:
			// A new job, since a refusal would count among the old one's deliveries.
			err = publish(grace, w.store, message.Subject(), j)
		default:
			err = w.send(grace, j, rows, err)
		}
		if err == nil {
			err = message.Ack()
		}
		if err != nil {
			w.notify("a range is left to be delivered again: %v", err)
		}
	})
}

// reportProgress keeps a job from being delivered again until the function that it returns is called.
func (w *worker) reportProgress(message jetstream.Msg) (stop func()) {
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		for sleep(ctx, w.beats(progressBeats)) {
			_ = message.InProgress() // at worst the range is played twice
		}
	}()
	return stop
}

func (w *worker) play(ctx context.Context, j job) ([]batch.Row, error) {
	sweep := w.sweepOf(ctx, sweepKey{j.Sweep, j.Plan})
	executor, err := sweep.executor()
	var rows []batch.Row
	if err == nil {
		rows, err = executor.Run(sweep.alive, j.Range)
	}
	if err != nil && sweep.alive.Err() != nil {
		err = context.Cause(sweep.alive)
	}
	return rows, err
}

func (w *worker) send(ctx context.Context, j job, rows []batch.Row, failure error) error {
	answer := result{Range: j.Range, Worker: w.options.Name}
	if failure == nil {
		answer.Rows, failure = json.Marshal(rows)
	}
	if failure != nil {
		answer.Error = fmt.Sprintf("%.*s", mostErrorRunes, failure.Error())
	}
	if data := answer.Rows; len(data) > w.room() {
		answer.Rows, answer.Blob = nil, newBlob(j.Sweep, data)
		if err := w.persist(ctx, func() error { return w.put(ctx, answer.Blob, data) }); err != nil {
			return err
		}
	}
	return publish(ctx, w.store, resultSubject(j.Sweep), answer)
}

// sweepOf fetches a plan once, and lets go of it, stopping its runs, when its sweep is gone.
func (w *worker) sweepOf(ctx context.Context, key sweepKey) *knownSweep {
	w.lock.Lock()
	defer w.lock.Unlock()
	if sweep, known := w.sweeps[key]; known {
		return sweep
	}
	alive, end := context.WithCancelCause(ctx)
	sweep := &knownSweep{alive, sync.OnceValues(func() (*batch.Executor, error) { return w.fetch(alive, key) })}
	w.sweeps[key] = sweep
	w.tasks.Go(func() {
		for sleep(alive, w.beats(progressBeats)) {
			if _, err := w.lookUp(alive, key.id); errors.Is(err, errGone) {
				break
			}
		}
		end(errGone)
		w.lock.Lock()
		defer w.lock.Unlock()
		delete(w.sweeps, key)
	})
	return sweep
}

// fetch waits out a lost server, since ctx ends with the sweep or the worker.
func (w *worker) fetch(ctx context.Context, key sweepKey) (*batch.Executor, error) {
	var data []byte
	download := func() (err error) {
		_, err = w.lookUp(ctx, key.id)
		if err == nil {
			data, err = w.get(ctx, key.plan)
		}
		return err
	}
	err := w.persist(ctx, download)
	for err != nil && w.conn.IsReconnecting() && ctx.Err() == nil {
		err = w.persist(ctx, download)
	}
	var plan batch.Plan
	if err == nil {
		err = errors.Join(json.Unmarshal(data, &plan), plan.Check())
	}
	if err != nil {
		return nil, fmt.Errorf("cannot fetch the plan: %w", err)
	}
	plan.Bundle.Sealed = true // whatever the plan says, this machine's files are not for it to read
	return batch.NewExecutor(&plan, w.options.Extensions), nil
}
