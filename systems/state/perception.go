package state

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/spatial"
)

// Perception is what one actor may know of the others. While systems run it is a copy from the start of the
// tick, since other chunks may be moving; between steps it is the state itself.
type Perception struct {
	copies []Sighting // by row
	latest [1]Sighting
	world  *World

	// The grid is built by whoever first needs it, and serves until somebody has moved.
	grid         *spatial.Finder
	built, moved atomic.Bool
	// stepped is as moved, for a tick's own movement. It spares each tick two atomic writes.
	stepped bool
	// surveyed says that next is of the places after this tick's movement.
	surveyed bool
	next     *spatial.Finder
	finders  [2]spatial.Finder // which are grid and next by turns
	building sync.Mutex
	dead     []int32 // scratch

	census census
}

// Sighting is what one actor can see of another. It is one value so that a look is one load from memory.
type Sighting struct {
	ID       ecs.ID
	Position mgl32.Vec3
	Health   float32
	Mode     components.MovementMode
	Team     components.Team
	Action   components.ActionID

	character uint16
	// Go copies 16 bytes at a time. Any other size takes overlapping loads, which stall on the stores before them.
	_ [10]byte
}

// GridWidth suits both a sword's reach and the distance between actors in a crowd, in metres.
const GridWidth = 4

// sight fills in what is seen of some actors, from a row on.
func (a *Actors) sight(into []Sighting, first int32) {
	ids, positions := a.IDs[first:][:len(into)], a.Positions[first:][:len(into)]
	healths, modes := a.Healths[first:][:len(into)], a.Modes[first:][:len(into)]
	identities, combos := a.Identities[first:][:len(into)], a.Combos[first:][:len(into)]
	for i := range into {
		seen := &into[i]
		seen.ID, seen.Position, seen.Health = ids[i], positions[i].Vec3, float32(healths[i])
		seen.Mode, seen.Team, seen.Action = modes[i], identities[i].Team, combos[i].Action
		seen.character = identities[i].Character
	}
}

// traits is what searches know of an actor. Of those on one spot the weakest comes first, and then the
// order goes by character, action and mode. Only between twins does it go by id.
func (seen *Sighting) traits() spatial.Traits {
	doing := uint32(seen.character)<<22 ^ uint32(seen.Action)<<6 ^ uint32(seen.Mode.Mode)
	return spatial.Traits{
		Rank: uint64(math.Float32bits(seen.Health))<<32 | uint64(doing), ID: seen.ID.Slot(),
		Absent: seen.Mode.Is(components.Dead),
	}
}

func (p *Perception) attach(w *World) {
	p.world, p.grid, p.next = w, &p.finders[0], &p.finders[1]
	p.census.grid.Kernels = w.Game.Kernels
	for i := range p.finders {
		p.finders[i].Kernels = w.Game.Kernels
		p.finders[i].Describe = func(row int32) spatial.Traits {
			if p.grid == &p.finders[i] {
				return p.Look(row).traits()
			}
			var now [1]Sighting
			w.Actors.sight(now[:], row)
			return now[0].traits()
		}
	}
}

// Capture copies what can be seen of every actor, at the start of a tick.
func (p *Perception) Capture() {
	actors := &p.world.Actors
	if count := len(actors.IDs); count != len(p.copies) {
		p.copies = slices.Grow(p.copies[:0], count)[:count]
	}
	actors.sight(p.copies, 0)
	p.renewGrid()
	p.stepped = true
	p.Recount()
}

// Available reports whether actors can be seen now. They cannot while systems run in a world that nobody watches.
func (p *Perception) Available() bool { return !p.world.Stepping || p.world.Running&HasPerception != 0 }

// NoteMove follows any change in where the living are. Workers may call it.
func (p *Perception) NoteMove() {
	set(&p.moved, true)
	p.Recount()
}

// NoteChange comes with any other change to what is seen of an actor. Within a step the copies serve.
func (p *Perception) NoteChange() {
	if !p.world.Stepping {
		p.grid.Forget()
	}
}

// renewGrid takes up the grid that the hits system built, unless somebody has moved since.
func (p *Perception) renewGrid() {
	if moved := p.stepped || p.moved.Load(); moved || p.surveyed {
		if p.surveyed {
			p.grid, p.next, p.surveyed = p.next, p.grid, false
			p.grid.TradeRoom(&p.next.Grid) // only the current one is ever added to
		}
		p.grid.Forget()
		set(&p.built, !moved)
	}
}

// set writes a flag only if that changes it, since an atomic write costs as much as a small world's system.
func set(flag *atomic.Bool, to bool) {
	if flag.Load() != to {
		flag.Store(to)
	}
}

// Survey builds a grid of where everyone is after movement, for the hits and then for the next tick.
func (p *Perception) Survey() {
	actors := &p.world.Actors
	p.dead = slices.Grow(p.dead[:0], len(actors.Modes))
	dead := p.world.Game.Kernels.Under(actors.Modes, components.Dead, 0, p.dead)
	p.next.BuildOfRows(actors.Positions, actors.Identities, dead, GridWidth)
	p.surveyed = true
	p.noteStill()
}

// noteStill says that nobody has moved since the latest grid.
func (p *Perception) noteStill() {
	p.stepped = false
	set(&p.moved, false)
}

// Surveyed returns the grid of the last [Perception.Survey].
func (p *Perception) Surveyed() *spatial.Finder { return p.next }

// Look returns what is seen of one actor, until the next look.
func (p *Perception) Look(row int32) *Sighting {
	if p.world.Stepping {
		return &p.copies[row]
	}
	p.world.Actors.sight(p.latest[:], row)
	return &p.latest[0]
}

// CharacterOf returns the character that one actor is seen as.
func (p *Perception) CharacterOf(row int32) *compiled.Character {
	return &p.world.Game.Rules.Characters[p.Look(row).character]
}

func (p *Perception) build() {
	p.building.Lock()
	defer p.building.Unlock()
	if p.built.Load() {
		return
	}
	p.grid.Reset()
	p.grid.Reserve(len(p.world.Actors.IDs))
	for row := range int32(len(p.world.Actors.IDs)) {
		if seen := p.Look(row); !seen.Mode.Is(components.Dead) {
			p.grid.AddMember(&seen.Position, row, uint16(seen.Team))
		}
	}
	p.grid.Build(GridWidth)
	p.built.Store(true)
}

// NearestEnemy finds the living enemy of an actor's that is nearest to a point, within a reach.
// A tie goes as in [spatial.Neighbour].
func (p *Perception) NearestEnemy(row int32, from mgl32.Vec3, reach float32) (nearest int32, found bool) {
	p.readyGrid()
	if team := p.Look(row).Team; team != 0 || !p.world.Game.Rules.Summons {
		nearest, settled := p.grid.Closest(&from, reach, row, uint16(team))
		if settled && (nearest < 0 || !p.Look(nearest).Mode.Is(components.Dead)) {
			return max(nearest, 0), nearest >= 0
		}
	}
	return p.nearest(row, from, reach, false)
}

// NearestAlly is [Perception.NearestEnemy] for the others of an actor's team or side.
func (p *Perception) NearestAlly(row int32, from mgl32.Vec3, reach float32) (nearest int32, found bool) {
	p.readyGrid()
	return p.nearest(row, from, reach, true)
}

func (p *Perception) readyGrid() {
	if !p.world.Stepping {
		p.renewGrid()
		p.noteStill()
	}
	if !p.built.Load() {
		p.build()
	}
}

func (p *Perception) nearest(row int32, from mgl32.Vec3, reach float32, allies bool) (int32, bool) {
	var query spatial.Query // filled in place, which is quicker than a copy
	query.From, query.Radius, query.Height, query.Except = from, reach, reach, &row
	actors, team := &p.world.Actors, uint16(p.Look(row).Team)
	if !allies {
		query.Team = team
	}
	if allies || team == 0 && p.world.Game.Rules.Summons {
		query.Accept = func(other spatial.Point) bool {
			return allies == (team != 0 && other.Team == team || actors.Side(other.Row) == actors.Side(row))
		}
	}
	var best [1]spatial.Neighbour
	found := len(p.grid.Nearest(&query, best[:])) > 0 && best[0].Square <= exact.Mul(reach, reach)
	return best[0].Row, found
}

// PlacesPerMetre is how finely other players are told where an entity is.
const PlacesPerMetre = 256

// Shown rounds a coordinate as other players are told it. A rule that steers by another's place uses this, so that
// a client predicts the same bits.
func Shown(x float32) float32 {
	return exact.Mul(float32(math.Floor(float64(exact.Mul(x, PlacesPerMetre))+0.5)), 1.0/PlacesPerMetre)
}
