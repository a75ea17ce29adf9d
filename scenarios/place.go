package scenarios

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/internal/roster"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/sim"
)

// mostDraws is how many places in its area a member tries.
const mostDraws = 1000

// A site is what placing actors needs to know of a level.
type site struct {
	// built says that there is something solid besides a floor. Otherwise every place is as good as another.
	built bool
	water []level.Volume
}

func newSite(d *level.Definition) site {
	return site{built: len(d.Boxes)+len(d.Ramps)+len(d.Meshes)+len(d.Platforms) > 0, water: d.Water}
}

// catches reports whether something under a point would end a fall.
func (s *site) catches(view level.View, at mgl32.Vec3) bool {
	const slack = 0.01 // m, so that a surface at the point itself counts
	if _, ok := view.Floor(); ok {
		return true
	}
	_, ok := view.Ray(mgl32.Vec3{at[0], at[1] + slack, at[2]}, mgl32.Vec3{at[0], min(view.KillHeight(), at[1]), at[2]})
	return ok || slices.ContainsFunc(s.water, func(w level.Volume) bool {
		return at[0] >= w.Min[0] && at[0] <= w.Max[0] && at[2] >= w.Min[2] && at[2] <= w.Max[2] && at[1] >= w.Min[1]
	})
}

// rescue lifts a point that is under the level to the top of it. It reports false if the point is beside the level.
func (s *site) rescue(view level.View, at *mgl32.Vec3) bool {
	if s.catches(view, *at) {
		return true
	}
	top, ok := view.Ray(mgl32.Vec3{at[0], level.Edge - 1, at[2]}, *at)
	at[1] = top.Point[1]
	return ok
}

func (a *Area) draw(random exact.Random) (point mgl32.Vec3) {
	for axis, least := range a.Min {
		point[axis] = min(least+exact.Mul(a.Max[axis]-least, random.Float()), a.Max[axis])
	}
	return point
}

// appendMembers places a group's members. Each one's place depends only on the seed, the name and its index.
func (g *group) appendMembers(actors []sim.Actor, entry roster.Entry, world *sim.World, s *site) ([]sim.Actor, error) {
	if g.area == nil {
		for range entry.Count {
			actors = append(actors, g.actor)
		}
		return actors, world.CheckSpawn(g.actor)
	}
	stream, actor, view := exact.NewStream(world.Seed(), "place "+entry.Name), g.actor, world.Level()
	for member := range entry.Count {
		for draw := int64(0); ; draw++ {
			if draw == mostDraws {
				return actors, fmt.Errorf("%s found no place with room for its body and ground to land on "+
					"in %d tries, with seed %d",
					document.Quote(entry.MemberName(member)), mostDraws, world.Seed())
			}
			actor.Position = g.area.draw(stream.At(uint64(member), draw))
			if !s.built || (g.flies || s.rescue(view, &actor.Position)) && world.CheckSpawn(actor) == nil {
				break
			}
		}
		actors = append(actors, actor)
	}
	return actors, nil
}

// checkPlaces tries the actors in the level, with the scenario's own seed.
func (l *loader) checkPlaces() {
	s := l.scenario
	world := s.Game.NewWorld(s.Seed)
	var members []sim.Actor
	for i, entry := range s.actors.Entries {
		g := &s.groups[i]
		g.position = document.Locate(l.root, g.path)
		if mayChange := g.arrival.late && len(world.Level().Pieces()) > 0; mayChange || !s.site.built {
			continue
		}
		var err error
		members, err = g.appendMembers(members[:0], entry, world, &s.site)
		l.refuse(g.path, err)
		// Feet a little inside the ground are moved clear of it.
		waist := g.actor.Position.Add(mgl32.Vec3{0, l.characters[g.actor.Character].Body.Radius, 0})
		if g.area == nil && !g.flies && !s.site.catches(world.Level(), waist) {
			l.warnings.Add(g.path, "there is nothing under %v, so the actor may fall until it dies", g.actor.Position)
		}
	}
}
