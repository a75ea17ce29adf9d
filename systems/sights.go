package systems

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/spatial"
)

// Sights is what one actor may know of the others. While systems run it is a copy from the start of the
// tick, since other chunks may be moving; between steps it is the state itself.
type Sights struct {
	copies []Sighting // by row
	latest Sighting
	world  *World

	// The grid is built by whoever first needs it, and serves until somebody has moved.
	grid         spatial.Finder
	built, moved atomic.Bool
	// surveyed says that next is of the places after this tick's movement.
	surveyed bool
	next     spatial.Finder
	building sync.Mutex
}

// Sighting is what one actor can see of another. It is one value so that a look is one load from memory.
type Sighting struct {
	ID       ecs.ID
	Position mgl32.Vec3
	Health   float32
	Mode     components.MovementMode
	Team     components.Team
	Action   components.ActionID
}

func (w *World) sight(into *Sighting, row int) {
	into.ID, into.Position, into.Health = w.IDs[row], w.Positions[row].Vec3, float32(w.Healths[row])
	into.Mode, into.Team, into.Action = w.Modes[row], w.Identities[row].Team, w.Combos[row].Action
}

// traits is what searches know of an actor. Of those on one spot the weakest comes first, and then the
// order goes by character, action and mode. Only between twins does it go by id.
func (w *World) traits(row int32, seen *Sighting) spatial.Traits {
	doing := uint32(w.Identities[row].Character)<<22 ^ uint32(seen.Action)<<6 ^ uint32(seen.Mode.Mode)
	return spatial.Traits{
		Rank: uint64(math.Float32bits(seen.Health))<<32 | uint64(doing), ID: seen.ID.Slot(),
		Absent: seen.Mode.Is(components.Dead),
	}
}

func (s *Sights) attach(w *World) {
	s.world = w
	s.grid.Describe = func(row int32) spatial.Traits { return w.traits(row, s.Look(row)) }
	s.next.Describe = func(row int32) spatial.Traits {
		var now Sighting
		w.sight(&now, int(row))
		return w.traits(row, &now)
	}
}

// gridWidth suits both a sword's reach and the distance between actors in a crowd, in metres.
const gridWidth = 4

func takeSights(w *World) {
	s := &w.sights
	if w.Features&hasProducts != 0 {
		w.IndexProducts()
	}
	if len(s.copies) != len(w.IDs) {
		s.copies = slices.Grow(s.copies[:0], len(w.IDs))[:len(w.IDs)]
	}
	for row := range s.copies {
		w.sight(&s.copies[row], row)
	}
	s.dropStaleGrid()
	s.forget() // this tick's movement will
}

// Watch lets actors be seen while systems run, from the next step on.
func (w *World) Watch() { w.Features |= hasSights }

// Watched reports whether they can.
func (w *World) Watched() bool { return w.Features&hasSights != 0 }

// Sights returns what can be seen now, or nil while systems run in a world that nobody watches.
func (w *World) Sights() *Sights {
	if !w.Stepping {
		w.sights.dropStaleGrid()
	} else if w.activeFor&hasSights == 0 {
		return nil
	}
	return &w.sights
}

// forget must follow any change in where the living are. Workers may call it.
func (s *Sights) forget() {
	if !s.moved.Load() {
		s.moved.Store(true)
	}
}

// Reconsider must come with any other change to what is seen of an actor. Within a step the copies serve.
func (w *World) Reconsider() {
	if !w.Stepping {
		w.sights.grid.Forget()
	}
}

// dropStaleGrid takes up the grid that the hits system built, unless somebody has moved since.
func (s *Sights) dropStaleGrid() {
	if moved := s.moved.Load(); moved || s.surveyed {
		s.grid.Grid, s.next.Grid, s.surveyed = s.next.Grid, s.grid.Grid, false
		s.grid.Forget()
		s.built.Store(!moved)
		s.moved.Store(false)
	}
}

// survey builds a grid of where everyone is after movement, for the hits and then for the next tick.
func (s *Sights) survey() {
	w := s.world
	s.next.Reset()
	s.next.Reserve(len(w.IDs))
	for row := range w.Positions {
		if !w.Modes[row].Is(components.Dead) {
			s.next.AddMember(&w.Positions[row].Vec3, int32(row), uint16(w.Identities[row].Team))
		}
	}
	s.next.Build(gridWidth)
	s.surveyed = true
	s.moved.Store(false)
}

// Locate finds an actor's row.
func (s *Sights) Locate(id ecs.ID) (row int32, ok bool) {
	index, ok := s.world.Store.Locate(s.world.Layout.Actors, id)
	return int32(index), ok
}

// Look returns what is seen of one actor, until the next look.
func (s *Sights) Look(row int32) *Sighting {
	if s.world.Stepping {
		return &s.copies[row]
	}
	s.world.sight(&s.latest, int(row))
	return &s.latest
}

func (s *Sights) build() {
	s.building.Lock()
	defer s.building.Unlock()
	if !s.built.Load() {
		s.grid.Reset()
		s.grid.Reserve(len(s.world.IDs))
		for row := range int32(len(s.world.IDs)) {
			if seen := s.Look(row); !seen.Mode.Is(components.Dead) {
				s.grid.AddMember(&seen.Position, row, uint16(seen.Team))
			}
		}
		s.grid.Build(gridWidth)
		s.built.Store(true)
	}
}

// NearestEnemy finds the living enemy of an actor's that is nearest to a point, within a reach.
// A tie goes as in [spatial.Neighbour].
func (s *Sights) NearestEnemy(row int32, from mgl32.Vec3, reach float32) (nearest int32, found bool) {
	if !s.built.Load() {
		s.build()
	}
	var query spatial.Query // filled in place, which is quicker than a copy
	query.From, query.Radius, query.Height = from, reach, reach
	query.Team, query.Except = uint16(s.Look(row).Team), &row
	var best [1]spatial.Neighbour
	found = len(s.grid.Nearest(&query, best[:])) > 0 && best[0].Square <= exact.Mul(reach, reach)
	return best[0].Row, found
}
