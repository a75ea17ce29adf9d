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
	lanes    []lane // one per worker; the caller has the first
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

// Run does the pieces 0 to count-1, each once and in any order, and returns when all are done.
func (w *Workers) Run(count int, job Job) {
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
	c.work(0)
	for polls := 1; c.pending.Load() != 0; polls++ {
		if polls%pollsPerYield == 0 {
			runtime.Gosched()
		}
	}
}

// help works on each job that comes until none has for a while. A job that it misses on the way
// out is done by the others.
func (c *crew) help(worker int) {
	seen := int64(0)
	for polls := 1; polls < pollsPerYield*yieldsToExit; polls++ {
		if round := c.round.Load(); round != seen {
			seen, polls = round, 0
			c.work(worker)
		} else if polls%pollsPerYield == 0 {
			runtime.Gosched()
		}
	}
	c.lanes[worker].running.Store(false)
}

func (c *crew) work(worker int) {
	done := int64(0)
	for offset := range c.lanes {
		l := &c.lanes[(worker+offset)%len(c.lanes)]
		fromFront := (offset == 0) != c.backward.Load()
		for piece, ok := l.take(fromFront); ok; piece, ok = l.take(fromFront) {
			c.job.Do(piece)
			done++
		}
	}
	c.pending.Add(-done)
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
