package scenarios

import (
	"errors"
	"sync"
	"sync/atomic"
	"testing"
)

func TestMemoMakesAValueOnceAndKeepsLittle(t *testing.T) {
	var m memo[int, int]
	var made atomic.Int32
	get := func(key, weight int) {
		create := func() (int, error) { made.Add(1); return -key, nil }
		if value, err := m.get(key, create, func(int) int { return weight }); value != -key || err != nil {
			t.Errorf("key %d gave %d and %v", key, value, err)
		}
	}
	if _, err := m.get(1, func() (int, error) { return 0, errors.ErrUnsupported }, nil); err == nil {
		t.Error("a failure was lost")
	}
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() { get(1, 2*keptWeight) })
	}
	all.Wait()
	if made.Load() != 1 {
		t.Errorf("one value was made %d times", made.Load())
	}
	for weight, want := range map[int]int{keptWeight + 1: 1, keptWeight / 2: 3, 0: keptValues} {
		for key := range 2 * keptValues {
			get(key+weight, weight)
		}
		if len(m.entries) != want {
			t.Errorf("%d values that weigh %d are kept, want %d", len(m.entries), weight, want)
		}
	}
}
