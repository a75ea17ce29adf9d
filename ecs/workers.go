package ecs

import (
	"runtime"
	"sync/atomic"
)

// MaxWorkers is the most goroutines that share one job.
const MaxWorkers = 1024

// Job is work in numbered pieces that may run at the same time.
type Job interface{ Do(piece int) }

// Workers shares jobs between the caller and helper goroutines. A helper is started when needed,
// waits for a moment in case another job follows, and then exits, so there is nothing to close.
// The zero value has no helpers.
type Workers struct {
	crew *crew
	// Jobs go through their pieces in alternate directions, so that each starts with what the last left in cache.
	backward bool
}

// Waking a parked thread costs as much as a tick of thousands of actors, so idle helpers poll.
const (
	pollsPerYield = 256
	yieldsToExit  = 2048 // about half a millisecond
	piecesToShare = 3    // fewer are done sooner than a helper starts
)

type crew struct {
	job      Job
	lanes    []lane                  // one per worker; the caller has the first
	failure  atomic.Pointer[failure] // the job's first
	backward atomic.Bool
	round    atomic.Int64 // counts jobs
	_        [cacheLine]byte
	pending  atomic.Int64 // pieces not yet reported done
}

const cacheLine = 64

// A lane is one worker's share of a job. Each keeps the same share from job to job, and so its
// rows stay in one core's cache; a worker that runs out takes from the far end of the others'.
type lane struct {
	span    atomic.Uint64 // pieces left: the first in the low half, the end in the high half
	running atomic.Bool
	help    func() // made once, so that starting a helper allocates nothing
	_       [2 * cacheLine]byte
}

// SetCount sets how many goroutines share a job, the caller's included.
func (w *Workers) SetCount(count int) {
	w.crew = nil
	if count <= 1 {
		return
	}
	c := &crew{lanes: make([]lane, min(count, MaxWorkers))}
	for i := range c.lanes {
		c.lanes[i].help = func() { c.help(i) }
	}
	w.crew = c
}

// PanicStack returns the stack of the piece that panicked in the last job, if that was shared, and otherwise nil.
func (w *Workers) PanicStack() []byte {
	if w.crew == nil || w.crew.failure.Load() == nil {
		return nil
	}
	return w.crew.failure.Load().stack
}

// ForgetPanic makes [Workers.PanicStack] nil.
func (w *Workers) ForgetPanic() {
	if w.PanicStack() != nil {
		w.crew.failure.Store(nil)
	}
}

// Run does the pieces 0 to count-1, each once and in any order, and returns when all are done.
// If one panics, those not yet begun are left out, and Run panics with the same value once the others are done.
func (w *Workers) Run(count int, job Job) {
	w.ForgetPanic()
	w.backward = !w.backward
	if w.crew != nil && count >= piecesToShare {
		w.crew.share(count, job, w.backward)
		return
	}
	for piece := range count {
		if w.backward {
			piece = count - 1 - piece
		}
		job.Do(piece)
	}
}

func (c *crew) share(count int, job Job, backward bool) {
	c.job = job
	c.backward.Store(backward)
	c.pending.Store(int64(count))
	workers := min(len(c.lanes), count)
	for i := range workers {
		c.lanes[i].span.Store(uint64(count*(i+1)/workers)<<32 | uint64(count*i/workers))
	}
	c.round.Add(1)
	for i := 1; i < workers; i++ {
		if l := &c.lanes[i]; l.running.CompareAndSwap(false, true) {
			go l.help()
		}
	}
	defer c.finish() // also if a piece ends this goroutine
	c.work(0)
}

// finish waits for the helpers, and passes a piece's failure on to the caller.
func (c *crew) finish() {
	for polls := 1; c.pending.Load() != 0; polls++ {
		if polls%pollsPerYield == 0 {
			runtime.Gosched()
		}
	}
	if f := c.failure.Load(); f != nil {
		f.raise()
	}
}

// help works on each job that comes until none has for a while. A job that it misses on the way
// out is done by the others.
func (c *crew) help(worker int) {
	defer c.lanes[worker].running.Store(false)
	seen := int64(0)
	for polls := 1; polls < pollsPerYield*yieldsToExit; polls++ {
		if round := c.round.Load(); round != seen {
			seen, polls = round, 0
			c.work(worker)
		} else if polls%pollsPerYield == 0 {
			runtime.Gosched()
		}
	}
}

func (c *crew) work(worker int) {
	taken, returned := int64(0), false
	defer func() {
		if !returned {
			c.failure.CompareAndSwap(nil, newFailure(recover()))
			taken += c.cancel()
		}
		c.pending.Add(-taken)
	}()
	for offset := range c.lanes {
		l := &c.lanes[(worker+offset)%len(c.lanes)]
		fromFront := (offset == 0) != c.backward.Load()
		for piece, ok := l.take(fromFront); ok; piece, ok = l.take(fromFront) {
			taken++
			c.job.Do(piece)
		}
	}
	returned = true
}

// cancel takes all the pieces that nobody has begun, and counts them.
func (c *crew) cancel() (taken int64) {
	for i := range c.lanes {
		for _, ok := c.lanes[i].take(true); ok; _, ok = c.lanes[i].take(true) {
			taken++
		}
	}
	return taken
}

func (l *lane) take(fromFront bool) (piece int, ok bool) {
	for {
		span := l.span.Load()
		first, end := uint32(span), uint32(span>>32)
		if first == end {
			return 0, false
		}
		taken, left := first, span+1
		if !fromFront {
			taken, left = end-1, span-1<<32
		}
		if l.span.CompareAndSwap(span, left) {
			return int(taken), true
		}
	}
}
