package report

import (
	"math"
	"slices"

	"github.com/riposte-sim/riposte/sim"
)

// productSample is the products that a page shows. A restock takes the place of the product before it.
type productSample struct {
	byOrigin map[sim.ID]int
	// histories has a row for each change of each product: its position, its phase and the tick.
	histories [][]numbers
	count     int
}

const (
	atTick         = 4
	productRowSize = atTick + 2 // as frame.size counts
)

// note records the products that have changed, and returns how many numbers that has added.
func (s *productSample) note(world *sim.World, tick int) (added int) {
	if s.byOrigin == nil {
		s.byOrigin = map[sim.ID]int{}
	}
	count := len(world.ProductIDs())
	every, seen, isFirst := (count+mostProducts-1)/mostProducts, 0, len(s.histories) == 0
	if isFirst {
		s.count = count
	}
	now := make([]sim.Entry, len(s.histories))
	for entry := range world.Ledger() {
		index, known := s.byOrigin[entry.Origin]
		if !known && len(now) < mostProducts && (every == 1 || isFirst && seen%every == 0) {
			index, known, s.byOrigin[entry.Origin] = len(now), true, len(now)
			now, s.histories = append(now, sim.Entry{}), append(s.histories, nil)
		}
		seen++
		if known && entry.Phase.Traits().Visible {
			now[index] = entry
		}
	}
	for index, entry := range now {
		row, history := append(numbers{}.with(entry.Position[:]...), float64(entry.Phase), float64(tick)), s.histories[index]
		if len(history) == 0 || !slices.Equal(row[:atTick], history[len(history)-1][:atTick]) {
			s.histories[index], added = append(history, row), added+productRowSize
		}
	}
	return added
}

// thin keeps only the last change before each frame, and returns how many numbers are left.
func (s *productSample) thin(first, stride int) (left int) {
	frameOf := func(row numbers) float64 { return math.Ceil((row[atTick] - float64(first)) / float64(stride)) }
	for index, history := range s.histories {
		slices.Reverse(history)
		history = slices.CompactFunc(history, func(a, b numbers) bool { return frameOf(a) == frameOf(b) })
		slices.Reverse(history)
		s.histories[index], left = history, left+len(history)*productRowSize
	}
	return left
}
