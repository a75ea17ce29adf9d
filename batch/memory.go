package batch

import (
	"context"
	"runtime"
)

// memoryParts is how finely a budget is shared out. A run under one part needs none, and so never waits.
const memoryParts = 20

// A budget lets only so many large runs play at once as fit in the memory of the largest that a scenario may have.
type budget struct {
	taken chan struct{} // holds one for each part
	turn  chan struct{} // held while taking, so that two cannot each wait with half
}

func newBudget() budget { return budget{make(chan struct{}, memoryParts), make(chan struct{}, 1)} }

// take waits for some parts, or until ctx ends.
func (b budget) take(ctx context.Context, parts int) error {
	b.turn <- struct{}{}
	defer func() { <-b.turn }()
	for held := range parts {
		select {
		case b.taken <- struct{}{}:
		case <-ctx.Done():
			b.give(held)
			return ctx.Err()
		}
	}
	return nil
}

// give returns parts, once the garbage of their run is gone.
func (b budget) give(parts int) {
	runtime.GC()
	for range parts {
		<-b.taken
	}
}
