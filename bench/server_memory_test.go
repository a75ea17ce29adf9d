//go:build !race

package bench

import (
	"runtime"
	"slices"
	"testing"
)

// servingAllocations counts the server's in some ticks, and not the clients'.
func (v *venue) servingAllocations(ticks int) (count uint64) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // so that no other goroutine's are counted
	for range ticks {
		count += v.countedTick()
	}
	return count
}

// A list grows whenever the match sets a new record for it, so the server has a few spells of 5 s in which to settle.
func TestWarmServerAllocatesNothing(t *testing.T) {
	match, _ := newMatch(8, 56, 1)
	for name, v := range map[string]*venue{"crowd": crowdedVenue(2000, 8), "brawl": rowdyVenue(800, 8), "match": match} {
		var counts []uint64
		for len(counts) < 5 && !slices.Contains(counts, 0) {
			counts = append(counts, v.servingAllocations(300))
		}
		if _, updates := v.sent(); !slices.Contains(counts, 0) || updates < 20_000 {
			t.Errorf("%s: the spells made %v allocations, with %d updates", name, counts, updates)
		}
	}
}
