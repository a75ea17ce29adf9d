package batch

import (
	"context"
	"errors"
	"testing"
)

func TestLargeRunWaitsUntilItFits(t *testing.T) {
	b := newBudget()
	if err := b.take(t.Context(), memoryParts-1); err != nil {
		t.Fatal(err)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if err := b.take(ended, 2); !errors.Is(err, context.Canceled) || len(b.taken) != memoryParts-1 {
		t.Fatalf("two parts of the one left: %v, with %d taken", err, len(b.taken))
	}
	done := make(chan error)
	go func() { done <- b.take(t.Context(), memoryParts) }()
	b.give(memoryParts - 1)
	if err := <-done; err != nil || len(b.taken) != memoryParts {
		t.Errorf("all the parts: %v, with %d taken", err, len(b.taken))
	}
}
