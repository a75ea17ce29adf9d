package systems

import (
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
	seen
	copies seen
	world  *World

	// The grid is built by whoever first needs it.
	grid     spatial.Grid
	built    atomic.Bool
	building sync.Mutex
}

type seen struct {
	positions []components.Position
	modes     []components.MovementMode
	healths   []components.Health
	combos    []components.ComboState
}

// gridWidth suits both a sword's reach and the distance between actors in a crowd, in metres.
const gridWidth = 4

func takeSights(w *World) {
	s, c := &w.sights, &w.sights.copies
	c.positions, c.modes = append(c.positions[:0], w.Positions...), append(c.modes[:0], w.Modes...)
	c.healths, c.combos = append(c.healths[:0], w.Healths...), append(c.combos[:0], w.Combos...)
	s.seen = *c
	s.forget()
}

// Watch lets actors be seen while systems run, from the next step on.
func (w *World) Watch() { w.Features |= hasSights }

// Sights returns what can be seen now, or nil while systems run in a world that nobody watches.
func (w *World) Sights() *Sights {
	if !w.Stepping {
		w.sights.seen = seen{w.Positions, w.Modes, w.Healths, w.Combos}
	} else if w.activeFor&hasSights == 0 {
		return nil
	}
	return &w.sights
}

// forget must follow any move of an actor that is seen.
func (s *Sights) forget() {
	if s.built.Load() {
		s.built.Store(false)
	}
}

// Locate finds an actor's row.
func (s *Sights) Locate(id ecs.ID) (row int32, ok bool) {
	index, ok := s.world.Store.Locate(s.world.Layout.Actors, id)
	return int32(index), ok
}

// Look returns what is seen of one actor.
func (s *Sights) Look(row int32) (mgl32.Vec3, components.MovementMode, components.Health, components.ComboState) {
	return s.positions[row].Vec3, s.modes[row], s.healths[row], s.combos[row]
}

func fillGrid(grid *spatial.Grid, positions []components.Position, modes []components.MovementMode) {
	grid.Reset()
	for row := range positions {
		if !modes[row].Is(components.Dead) {
			grid.Add(&positions[row].Vec3, int32(row))
		}
	}
	grid.Build(gridWidth)
}

func (s *Sights) build() {
	s.building.Lock()
	defer s.building.Unlock()
	if !s.built.Load() {
		fillGrid(&s.grid, s.positions, s.modes)
		s.built.Store(true)
	}
}

// NearestEnemy finds the living enemy of an actor's that is nearest to a point, within a reach. The lower id wins a tie.
func (s *Sights) NearestEnemy(row int32, from mgl32.Vec3, reach float32) (nearest int32, found bool) {
	const few = 24 // actors, for which a grid is not worth building
	w, least := s.world, exact.Mul(reach, reach)
	consider := func(p *spatial.Point) bool {
		dx, dy, dz := p.X-from[0], p.Y-from[1], p.Z-from[2]
		square := float32(dx*dx) + float32(dy*dy) + float32(dz*dz)
		if square <= least && (square < least || !found || w.IDs[p.Row] < w.IDs[nearest]) &&
			w.Hostile(row, p.Row) && !s.modes[p.Row].Is(components.Dead) {
			nearest, least, found = p.Row, square, true
		}
		return true
	}
	if len(s.positions) <= few {
		for other := range s.positions {
			at := &s.positions[other].Vec3
			consider(&spatial.Point{X: at[0], Y: at[1], Z: at[2], Row: int32(other)})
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
