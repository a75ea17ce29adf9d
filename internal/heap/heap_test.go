package heap

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPopGivesTheLeast(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var h Heap
	var sorted []uint64
	for range 2000 {
		if len(h) == 0 || random.IntN(5) < 3 {
			item := random.Uint64N(100)
			h.Push(item)
			sorted = append(sorted, item)
			slices.Sort(sorted)
			continue
		}
		if got := h.Pop(); got != sorted[0] {
			t.Fatalf("got %d, want %d", got, sorted[0])
		}
		sorted = sorted[1:]
	}
}
