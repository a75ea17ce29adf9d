package pieces

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/state"
)

// A crossing is what an actor has had to do with a zone on this tick.
type crossing struct {
	row   int32
	zone  uint16
	kind  crossingKind
	since ecs.Tick // of a stay
}

type crossingKind uint8

const (
	left crossingKind = iota
	entered
	// passed is in and out again within the tick.
	passed
	// stayed is listed only for a zone that has an inside.
	stayed
)

// A finder lists the crossings of one chunk's actors. It writes only to their rows.
type finder struct {
	search collide.ZoneSearch
	found  []crossing
	before []components.Stay
	_      [64]byte // keeps two workers' finders off one cache line
}

// find looks at the actors that have left their zone bounds. With moved, it is the tick's first look:
// it then follows their moves, and their times in zones.
func (f *finder) find(c *state.Chunk, moved bool) {
	w, level := c.World, &c.World.Level
	f.found = f.found[:0]
	if moved && w.Game.Rules.Level.Triggers&compiled.OnInside != 0 {
		for _, row := range c.Due(level.Wakes) {
			level.Wakes[row] = ecs.Never
			c.Actor(row).ForgetZoneBounds()
		}
	}
	positions, low, high := c.Actors.Positions[c.Lo:c.Hi], level.Low[c.Lo:c.Hi], level.High[c.Lo:c.Hi]
	rows := c.Simulated(w.Game.Kernels.Outside(positions, low, high, c.Lo, c.Scratch.Rows))
	if len(rows) > 0 && len(w.Chunks) > 1 { // the chunk has left the cache since it moved
		w.PrefetchForZones(rows)
	}
	for _, row := range rows {
		f.look(c.Actor(row), moved)
	}
}

func (f *finder) look(a state.Actor, moved bool) {
	const far = math.MaxFloat32
	w, from, s := a.World(), a.Position(), &f.search
	low, high := &w.Level.Low[a.Row].Vec3, &w.Level.High[a.Row].Vec3
	if moved {
		from = a.Origin()
	}
	if a.Is(components.Dead | components.Lost) {
		s.Ends, s.Passed, *low, *high = s.Ends[:0], s.Passed[:0], mgl32.Vec3{-far, -far, -far}, mgl32.Vec3{far, far, far}
	} else {
		s.Find(a.Chunk.Level(), from, a.Position(), low, high)
	}
	if w.Game.NoFreeBounds {
		a.ForgetZoneBounds()
	}
	if len(s.Ends)+len(s.Passed) > 0 || a.Stays()[0].Zone != 0 {
		f.compare(a, moved)
	}
}

// compare makes an actor's stays those that the search has found, and lists the difference.
func (f *finder) compare(a state.Actor, moved bool) {
	w, stays, now := a.World(), a.Stays(), a.Tick()
	f.before = append(f.before[:0], stays...)
	clear(stays)
	w.Level.Wakes[a.Row] = ecs.Never
	earlier := func(zone uint16) int {
		return slices.IndexFunc(f.before, func(stay components.Stay) bool { return stay.Zone == zone })
	}
	for _, stay := range f.before {
		if stay.Zone != 0 && !slices.Contains(f.search.Ends, stay.Zone) {
			f.found = append(f.found, crossing{row: a.Row, zone: stay.Zone, kind: left})
		}
	}
	for _, zone := range f.search.Passed {
		if earlier(zone) < 0 {
			f.found = append(f.found, crossing{row: a.Row, zone: zone, kind: passed})
		}
	}
	for i, zone := range f.search.Ends {
		stays[i] = components.Stay{Zone: zone, Since: now}
		old := earlier(zone)
		if old < 0 {
			f.found = append(f.found, crossing{row: a.Row, zone: zone, kind: entered})
		} else {
			stays[i] = f.before[old]
		}
		if old >= 0 && moved && listens(w, int(zone), compiled.OnInside) {
			f.found = append(f.found, crossing{row: a.Row, zone: zone, kind: stayed, since: stays[i].Since})
		}
		w.Level.Wakes[a.Row] = min(w.Level.Wakes[a.Row], nextInside(w, stays[i]))
	}
}

// nextInside is the first tick after this one on which a stay sets off a reaction.
func nextInside(w *state.World, stay components.Stay) ecs.Tick {
	next, all := state.Forever, w.Game.Rules.Level.ReactionsOf(int(stay.Zone))
	for i := 0; all.Triggers&compiled.OnInside != 0 && i < len(all.List); i++ {
		if r := &all.List[i]; r.Trigger == compiled.OnInside {
			next = min(next, int64(w.Match.Tick)+int64(r.Every-(w.Match.Tick-stay.Since)%r.Every))
		}
	}
	return ecs.Tick(next)
}
