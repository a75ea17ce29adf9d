package roster

import "github.com/riposte-sim/riposte/ecs"

// IDs is the actors of one run, by their numbers in the roster. Those that are spawned first, and in order, have their
// numbers as slots, and so are found with no look-up.
type IDs struct {
	// All has 0 for an actor that is still to come. After a write to it, call [IDs.Index].
	All []ecs.ID

	displaced map[ecs.ID]int
}

// Index finds the actors whose slots are not their numbers.
func (s *IDs) Index() {
	clear(s.displaced)
	s.IndexRun(0, len(s.All))
}

// IndexRun is [IDs.Index] for some that have just come.
func (s *IDs) IndexRun(first, count int) {
	for number := first; number < first+count; number++ {
		if id := s.All[number]; id != 0 && id != InOrder(number) {
			if s.displaced == nil {
				s.displaced = map[ecs.ID]int{}
			}
			s.displaced[id] = number
		}
	}
}

// AnyDisplaced reports whether some actor's id is not [InOrder].
func (s *IDs) AnyDisplaced() bool { return len(s.displaced) > 0 }

// Number finds an actor's, even after it has left the world.
func (s *IDs) Number(id ecs.ID) (number int, ok bool) {
	if slot := int(id.Slot()); slot < len(s.All) && s.All[slot] == id && id != 0 {
		return slot, true
	}
	number, ok = s.displaced[id]
	return number, ok
}

// InOrder is the id that an actor has if all are spawned in order into a new world.
func InOrder(number int) ecs.ID { return ecs.ID(number)<<32 | 1 }
