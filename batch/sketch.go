package batch

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

const (
	mostBuckets = 4096
	mostBins    = 32
)

// A sketch counts values exactly until too many differ. From then on it merges those that share their
// leading bits, and keeps as many bits as fit.
type sketch struct {
	dropped uint // the trailing bits that no longer tell buckets apart
	buckets map[uint64]bucket
}

// A bucket has the least and the greatest of its values, each with the earliest run that gave it.
type bucket struct {
	count     int
	low, high sample
}

type sample struct {
	value float64
	run   int
}

func (s *sketch) add(value float64, run int) {
	if s.buckets == nil {
		s.buckets = map[uint64]bucket{}
	}
	only := sample{value, run}
	if value == 0 {
		only.value = 0 // and not -0
	}
	for s.merge(bucket{1, only, only}); len(s.buckets) > mostBuckets; {
		finer := s.buckets
		s.dropped, s.buckets = s.dropped+1, make(map[uint64]bucket, mostBuckets)
		for _, b := range finer {
			s.merge(b)
		}
	}
}

// merge gives the same in any order, since two buckets hold the same value only when one is new.
func (s *sketch) merge(b bucket) {
	key := math.Float64bits(b.low.value) >> s.dropped
	if old, ok := s.buckets[key]; ok {
		b.count += old.count
		if old.low.value <= b.low.value {
			b.low = old.low
		}
		if old.high.value >= b.high.value {
			b.high = old.high
		}
	}
	s.buckets[key] = b
}

// ranking is a sketch's buckets, from the least.
type ranking []bucket

func (s *sketch) ranking() ranking {
	return slices.SortedFunc(maps.Values(s.buckets), func(a, b bucket) int {
		return cmp.Compare(a.low.value, b.low.value)
	})
}

// at is the bucket of the value that has so many before it.
func (r ranking) at(rank int) bucket {
	for _, b := range r {
		rank -= b.count
		if rank < 0 {
			return b
		}
	}
	return r[len(r)-1]
}

// quartiles interpolates between ranks, as spreadsheets do, and says how far off any of the three can be.
func (r ranking) quartiles(count int) (quartiles [3]float64, worst float64) {
	for i := range quartiles {
		quarters := (count - 1) * (i + 1)
		below, above := r.at(quarters/4), r.at((quarters+3)/4)
		quartiles[i] = below.low.value + float64((above.low.value-below.low.value)*float64(quarters%4)/4)
		worst = max(worst, below.high.value-below.low.value, above.high.value-above.low.value)
	}
	return quartiles, worst
}

func (r ranking) histogram() (bins []Bin) {
	if len(r) <= mostBins {
		for _, b := range r {
			bins = append(bins, Bin{b.low.value, b.high.value, b.count})
		}
		return bins
	}
	low, high := r[0].low.value, r[len(r)-1].high.value
	edge := func(i int) float64 { return low + float64((high-low)*float64(i)/mostBins) }
	for i := range mostBins {
		bin, last := Bin{Low: edge(i), High: edge(i + 1)}, i == mostBins-1
		if last {
			bin.High = high
		}
		for ; len(r) > 0 && (last || r[0].low.value < bin.High); r = r[1:] {
			bin.Count += r[0].count
		}
		bins = append(bins, bin)
	}
	return bins
}
