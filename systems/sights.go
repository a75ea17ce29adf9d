package systems

import (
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
	grid         spatial.Grid
	built, moved atomic.Bool
	// surveyed says that next is of the places after this tick's movement.
	surveyed bool
	next     spatial.Grid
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

// dropStaleGrid takes up the grid that the hits system built, unless somebody has moved since.
func (s *Sights) dropStaleGrid() {
	if moved := s.moved.Load(); moved || s.surveyed {
		s.grid, s.next, s.surveyed = s.next, s.grid, false
		s.built.Store(!moved)
		s.moved.Store(false)
	}
}

// survey builds a grid of where everyone is after movement, for the hits and then for the next tick.
func (s *Sights) survey() {
	w := s.world
	s.next.Reset()
	for row := range w.Positions {
		if !w.Modes[row].Is(components.Dead) {
			s.next.Add(&w.Positions[row].Vec3, int32(row))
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
		for row := range int32(len(s.world.IDs)) {
			s.grid.Add(&s.Look(row).Position, row)
		}
		s.grid.Build(gridWidth)
		s.built.Store(true)
	}
}

// NearestEnemy finds the living enemy of an actor's that is nearest to a point, within a reach. The lower id wins a tie.
func (s *Sights) NearestEnemy(row int32, from mgl32.Vec3, reach float32) (nearest int32, found bool) {
	const few = 24 // actors, for which a grid is not worth building
	least, team, id := exact.Mul(reach, reach), s.Look(row).Team, ecs.ID(0)
	consider := func(p *spatial.Point) bool {
		dx, dy, dz := p.X-from[0], p.Y-from[1], p.Z-from[2]
		square := float32(dx*dx) + float32(dy*dy) + float32(dz*dz)
		if square > least || p.Row == row {
			return true
		}
		if other := s.Look(p.Row); (square < least || !found || other.ID < id) && opposed(team, other.Team) && !other.Mode.Is(components.Dead) {
			nearest, least, id, found = p.Row, square, other.ID, true
		}
		return true
	}
	if count := int32(len(s.world.IDs)); count <= few {
		for other := range count {
			at := &s.Look(other).Position
			consider(&spatial.Point{X: at[0], Y: at[1], Z: at[2], Row: other})
		}
		return nearest, found
	}
	if !s.built.Load() {
		s.build()
	}
	for radius := min(gridWidth/2, reach); ; radius = min(3*radius, exact.Sqrt(least)*1.001) {
		s.grid.Near(from[0], from[2], radius, consider)
		if exact.Mul(radius, radius) >= least || radius > spatial.Farthest {
			return nearest, found
		}
	}
}
