package systems

import (
	"math/bits"
	"slices"

	"github.com/riposte-sim/riposte/components"
)

// eventSorter orders events by their actors' slots, keeping the order of equals. It sorts by
// radix, since the branches of a comparison sort would cost more than the rules did.
type eventSorter struct {
	keys []uint64 // twice as many as events: a slot above an index, and room to move them to
}

const (
	fewEvents = 12 // sorted by insertion
	digitBits = 8  // at most
)

func (s *eventSorter) sort(into, events []components.Event) {
	count := len(events)
	if count <= fewEvents {
		for i, event := range events {
			for ; i > 0 && into[i-1].Actor.Slot() > event.Actor.Slot(); i-- {
				into[i] = into[i-1]
			}
			into[i] = event
		}
		return
	}

	s.keys = slices.Grow(s.keys[:0], 2*cap(events))[:2*count]
	keys, moved := s.keys[:count], s.keys[count:]
	first, differing := events[0].Actor.Slot(), uint32(0)
	for i := range events {
		slot := events[i].Actor.Slot()
		keys[i] = uint64(slot)<<32 | uint64(i)
		differing |= slot ^ first
	}
	for shift, left := 32, bits.Len32(differing); left > 0; {
		passes := (left + digitBits - 1) / digitBits
		width := (left + passes - 1) / passes
		sortByDigit(moved, keys, shift, width)
		keys, moved, shift, left = moved, keys, shift+width, left-width
	}
	for i, key := range keys {
		into[i] = events[uint32(key)]
	}
}

func sortByDigit(into, keys []uint64, shift, width int) {
	var starts [1 << digitBits]uint32
	mask := uint8(1<<width - 1)
	for _, key := range keys {
		starts[uint8(key>>(shift&63))&mask]++
	}
	sum := uint32(0)
	for digit, count := range starts[:int(mask)+1] {
		starts[digit], sum = sum, sum+count
	}
	for _, key := range keys {
		start := &starts[uint8(key>>(shift&63))&mask]
		into[*start] = key
		*start++
	}
}
