package report

import "github.com/riposte-sim/riposte/sim"

// productSample is the products that a page shows. A restock takes the place of the product before it.
type productSample struct {
	byOrigin map[sim.ID]int
	// histories has a row for each change of each product: its position, its phase and the tick.
	histories []history
	count     int
}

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
		added += s.histories[index].note(numbers{}.with(entry.Position[:]...).with(float32(entry.Phase)), tick)
	}
	return added
}
