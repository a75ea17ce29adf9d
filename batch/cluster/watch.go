package cluster

import (
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// watch looks for workers on every beat, calls staffed while there are any, and returns why the sweep cannot go on.
func (s *session) watch(staffed func()) error {
	beat := time.NewTicker(s.options.beat)
	defer beat.Stop()
	lastWell, stored, told := time.Now(), time.Now(), false
	s.discovery.call()
	for {
		var onBeat bool
		select {
		case <-s.alive.Done():
			return s.alive.Err()
		case <-s.discovery.joined:
		case <-beat.C:
			onBeat = true
		}
		cores, trouble := s.discovery.count()
		if cores > 0 {
			s.cores.Store(int64(cores))
			staffed()
		}
		if !onBeat {
			continue
		}
		s.discovery.call()
		if s.received.Swap(false) {
			trouble = nil
		} else if trouble == nil {
			trouble = s.audit()
		}
		// Blob times are the server's wall clock, which runs on while this machine sleeps.
		if trouble == nil && time.Now().Round(0).Sub(stored) > retention/2 {
			trouble = s.put(s.alive, s.stored, s.encoded)
			if trouble == nil {
				stored = time.Now()
			}
		}
		switch {
		case trouble == nil:
			lastWell, told = time.Now(), false
		case errors.Is(trouble, errGone) || s.alive.Err() != nil:
			return trouble
		case time.Since(lastWell) >= s.options.Patience:
			return fmt.Errorf("gave up after %v: %w", s.options.Patience, trouble)
		case !told:
			s.notify("%v (waiting up to %v)", trouble, s.options.Patience)
			told = true
		}
	}
}

// audit queues the awaited ranges again if the server holds neither a job nor a result of this sweep,
// as after a crash that lost its last writes. A worker stores a result before it gives up the job,
// so looking in this order misses nothing in between.
func (s *session) audit() error {
	jobs, err := s.js.Stream(s.alive, jobStream) // its own handle: Info writes to it
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		return errGone
	} else if err != nil {
		return fmt.Errorf("JetStream at %s does not answer: %w", s.address, err)
	}
	queued, err := jobs.Info(s.alive, jetstream.WithSubjectFilter(s.jobSubject(s.id)))
	if err != nil {
		return err
	}
	consumer, err := s.lookUp(s.alive, s.id)
	if err != nil {
		return err
	}
	results := consumer.CachedInfo()
	if len(queued.State.Subjects) > 0 || results.NumPending > 0 || results.NumAckPending > 0 || s.received.Load() {
		return nil
	}
	s.lock.Lock()
	defer s.lock.Unlock()
	for _, w := range s.waiting {
		select {
		case w.lost <- struct{}{}:
		default:
		}
	}
	return nil
}
