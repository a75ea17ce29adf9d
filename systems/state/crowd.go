package state

import (
	"cmp"
	"slices"
	"sync/atomic"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/spatial"
)

// census is a grid of where all actors are now, the dead too. It is built by the first query that needs it.
type census struct {
	grid spatial.Grid
	// sound says that nobody but the strays has come, gone or moved since. Movement shows in tick and coming.
	sound        atomic.Bool
	tick, coming ecs.Tick
	// strays is the rows that the grid lacks, or has in another place. Strayed marks those that it has.
	strays  []int32
	strayed []bool
}

// Crowd is the living actors as a host's queries see them: as they are, or in the copies of [Perception].
type Crowd struct {
	perception *Perception
	live       bool
}

// Crowd readies the actors for a query. The live ones are for when no worker runs, and the copies for inside a step.
func (p *Perception) Crowd(live bool) Crowd {
	if !live && !p.built.Load() {
		p.build()
	}
	if live && !p.Counted() {
		p.count()
	}
	return Crowd{p, live}
}

func (p *Perception) count() {
	c, w := &p.census, p.world
	rows := len(w.Actors.IDs)
	c.grid.Reset()
	c.grid.Reserve(rows)
	for row := range w.Actors.Positions {
		c.grid.Add(&w.Actors.Positions[row].Vec3, int32(row))
	}
	c.grid.Build(GridWidth)
	c.strays, c.strayed = c.strays[:0], slices.Grow(c.strayed[:0], rows)[:rows]
	clear(c.strayed)
	c.tick, c.coming = w.Match.Tick, w.Serial.Coming
	c.sound.Store(true)
}

// Counted reports whether the grid of the live actors serves.
func (p *Perception) Counted() bool {
	c := &p.census
	return c.sound.Load() && c.tick == p.world.Match.Tick && c.coming == p.world.Serial.Coming
}

// Recount discards that grid.
func (p *Perception) Recount() { set(&p.census.sound, false) }

// NoteStray keeps that grid in service, if it was until one actor came or was moved. So a loop of queries and
// teleports does not build one for each. With n actors, up to about √n are kept aside.
func (p *Perception) NoteStray(row int32) {
	const fewest = 16
	c := &p.census
	if extra := max(len(c.strays)-fewest, 0); extra*extra > len(c.strayed) {
		return
	}
	if !slices.Contains(c.strays, row) {
		c.strays = append(c.strays, row)
	}
	if int(row) < len(c.strayed) {
		c.strayed[row] = true
	}
	c.sound.Store(true)
}

// World is the one that the actors are in.
func (c Crowd) World() *World { return c.perception.world }

// See returns what is seen of one actor, living or not.
func (c Crowd) See(row int32) Sighting {
	if !c.live {
		return c.perception.copies[row]
	}
	var now [1]Sighting
	c.World().Actors.sight(now[:], row)
	return now[0]
}

// Body is the capsule of an actor that was seen.
func (c Crowd) Body(seen *Sighting) *collide.Body {
	return c.World().Game.Rules.Characters[seen.character].BodyUnder(seen.Mode.Conditions)
}

// Near visits each living actor whose feet are within a square about a place, once and in no set order.
func (c Crowd) Near(x, z, radius float32, visit func(row int32, seen Sighting)) {
	see := func(row int32) {
		if int(row) >= len(c.World().Actors.IDs) { // a host's filter has removed one
			return
		}
		seen := c.See(row)
		at := &seen.Position
		inside := at[0] >= x-radius && at[0] <= x+radius && at[2] >= z-radius && at[2] <= z+radius
		if inside && !seen.Mode.Is(components.Dead) {
			visit(row, seen)
		}
	}
	grid, census := &c.perception.grid.Grid, &c.perception.census
	if c.live {
		grid = &census.grid
		for _, row := range census.strays {
			see(row)
		}
	}
	grid.Near(x, z, radius, func(p *spatial.Point) bool {
		if !c.live || !census.strayed[p.Row] {
			see(p.Row)
		}
		return true
	})
}

// CompareSightings orders actors as [spatial.Neighbour] does those that are equally far.
func CompareSightings(a, b *Sighting) int {
	for _, axis := range [...]int{0, 2, 1} {
		if order := cmp.Compare(a.Position[axis], b.Position[axis]); order != 0 {
			return order
		}
	}
	return cmp.Or(cmp.Compare(a.traits().Rank, b.traits().Rank), cmp.Compare(a.Team, b.Team), cmp.Compare(a.ID, b.ID))
}
