package paths

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
	"github.com/riposte-sim/riposte/systems/state"
)

// Finder knows where one character can go in a level. The games on that level share it, and any number of
// goroutines can use it at once. It surveys each part of the level when that is first needed.
type Finder struct {
	gait
	geometry      *collide.Geometry
	bare, floored bool
	// low and high are the corners of the level's pieces, with room to walk round them. First and last are their tiles.
	low, high   mgl32.Vec3
	first, last tileKey
	// rows is those of a tile, and rowSpacing the metres between them.
	rows       int32
	rowSpacing float32
	// footingRings is how many columns from a point its node may be.
	footingRings int32

	tilesMutex sync.RWMutex
	tiles      map[tileKey]*tile
	site       *site
	regions    atomic.Int32
	fields     *fields
}

// A walker is one character's share of a finder.
type walker struct {
	finder *Finder
	jump   jump
}

// walkers is by character.
var walkers = sim.NewDerived(func(game *sim.Game) []walker {
	ruleSet, finders := access.Rules(game), map[gait]*Finder{}
	all := make([]walker, len(ruleSet.Characters))
	for i := range all {
		jump := jumpOf(ruleSet, &ruleSet.Characters[i])
		g := gaitOf(ruleSet, &ruleSet.Characters[i], jump.action)
		if finders[g] == nil {
			finders[g] = finderIn(collide.Of(game.Level()), g)
		}
		all[i] = walker{finders[g], jump}
	}
	return all
})

// For returns the finder for one of a game's characters. Characters that move alike have the same one.
func For(game *sim.Game, character string) (*Finder, error) {
	if game == nil {
		return nil, errors.New("paths: the game is nil")
	}
	index, found := slices.BinarySearch(game.CharacterNames(), cmp.Or(character, rules.DefaultName))
	if !found {
		_, err := game.Character(character)
		return nil, err
	}
	return walkers.Of(game)[index].finder, nil
}

func newFinder(geometry *collide.Geometry, g gait, shared *site) *Finder {
	f := &Finder{gait: g, geometry: geometry, site: shared, bare: geometry.Bare(), rows: tileSide, rowSpacing: spacing}
	_, f.floored = geometry.Floor()
	if f.bare {
		return f
	}
	if g.planar {
		f.rows, f.rowSpacing = 1, planeSpacing
	}
	radius := float32(g.body.Radius)
	f.footingRings = min(int32(radius/spacing)+3, tileSide)
	f.low, f.high = geometry.Extent()
	margin := mgl32.Vec3{radius + 4*spacing, 2 * level.Edge, radius + 4*spacing}
	f.low, f.high = f.low.Sub(margin), f.high.Add(margin)
	f.first, f.last = f.keyOf(f.columnAt(f.low)), f.keyOf(f.columnAt(f.high))
	f.tiles, f.fields = map[tileKey]*tile{}, new(fields)
	return f
}

// Prepare surveys the whole level now, on all cores, and makes room for searches, so that no tick has to. It changes
// no result. For a character in a plane, it surveys the plane at Z = 0. It refuses a level that covers over 1 km².
func (f *Finder) Prepare() error {
	const mostTiles = 1_000_000 / (tileSide * spacing * tileSide * spacing)
	first, last := f.first, f.last
	if f.planar {
		first.z, last.z = 0, 0
	}
	if (last.x-first.x)*(last.z-first.z) > mostTiles {
		return fmt.Errorf("the level is %.0f by %.0f m, which is over the limit of 1 km² for a survey of all of it",
			f.high[0]-f.low[0], f.high[2]-f.low[2])
	}
	var group sync.WaitGroup
	for z := first.z; z <= last.z && !f.bare; z++ {
		group.Go(func() {
			for x := first.x; x <= last.x; x++ {
				f.tile(tileKey{x, z}).enter()
			}
		})
	}
	group.Wait()
	if !f.bare {
		f.fields.reserve(int(f.regions.Load()))
	}
	return nil
}

// Move is how a waypoint is reached from the one before.
type Move uint8

// The moves. Each goes along a straight line, as seen from above.
const (
	Walk Move = iota
	Jump
	// Drop walks off an edge.
	Drop
)

func (m Move) String() string {
	if m > Drop {
		return fmt.Sprintf("move %d", uint8(m))
	}
	return [...]string{"walk", "jump", "drop"}[m]
}

// Waypoint is a place for the feet, and how to get there.
type Waypoint struct {
	Position mgl32.Vec3
	Move     Move
}

// Path is a way across the level.
type Path struct {
	// Waypoints leaves out the start.
	Waypoints []Waypoint
	// Complete says that it reaches its goal, or the ground under that. Otherwise it ends at about the nearest place
	// that the character can get to and come back from.
	Complete bool
}

// Find returns the path from one place to another, with the pieces switched as in a view of the game's level, such
// as [sim.World.Level]. The waypoints are appended to out, which may be nil.
func (f *Finder) Find(view level.View, from, to mgl32.Vec3, out []Waypoint) (Path, error) {
	const mostLegs = 1 << 16
	inner, err := f.check(view, from, to)
	if err != nil {
		return Path{}, err
	}
	path := Path{Waypoints: out}
	for range mostLegs {
		l := f.leg(&inner, from, to, false)
		if l.from != from {
			path.Waypoints = append(path.Waypoints, Waypoint{Position: l.from})
		}
		path.Waypoints, from = append(path.Waypoints, Waypoint{l.to, l.move}), l.to
		if l.ending >= atGoal {
			path.Complete = l.ending == atGoal
			break
		}
	}
	return path, nil
}

// Clear reports whether the character can walk straight from one place to another, with no wall, ledge or pit in the
// first 512 m. It is false for arguments that [Finder.Find] would refuse.
func (f *Finder) Clear(view level.View, from, to mgl32.Vec3) bool {
	inner, err := f.check(view, from, to)
	if f.planar {
		to[2] = from[2]
	}
	return err == nil && (f.bare || f.clear(&inner, from, to))
}

func (f *Finder) check(view level.View, from, to mgl32.Vec3) (collide.View, error) {
	if view.Level == nil || collide.Of(view.Level) != f.geometry {
		return collide.View{}, errOtherLevel
	}
	if !inWorld(from) || !inWorld(to) {
		return collide.View{}, errors.Join(CheckPlace(from), CheckPlace(to))
	}
	return collide.View{Geometry: f.geometry, Moment: view.Moment}, nil
}

var errOtherLevel = errors.New("paths: the view is not of the game's level")

// CheckPlace returns an error for a point that no path can start or end at, since it is not in the world.
func CheckPlace(point mgl32.Vec3) error {
	if !inWorld(point) {
		return fmt.Errorf("the place %v is not within %d m of the origin on every axis", point, level.Edge)
	}
	return nil
}

func inWorld(point mgl32.Vec3) bool {
	const fall = 200 // m: an actor can be a little under the lowest kill height
	return state.Within(point, level.Edge+fall)
}
