package collide

import (
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// A Fixture numbers something that a level has only at times. From 1 they are its named pieces. After those come
// the berths: each is one platform, parked at one of its stops.
type Fixture int32

// mostBerths is for one platform.
const mostBerths = 64

// berth returns the index of a fixture's platform and that of its stop, or false for a named piece.
func (g *Geometry) berth(f Fixture) (platform, stop int, ok bool) {
	number := int(f) - len(g.named) - 1
	return number / mostBerths, number % mostBerths, number >= 0
}

// berths is the stops at which a platform can be parked. The last of a round is the first again.
func (p *platform) berths() []Vec {
	switch {
	case p.clock >= 0 && p.turn == 0:
		return p.stops[:min(max(len(p.stops)-1, 1), mostBerths)]
	case p.waits || p.still():
		return p.stops[:1]
	}
	return nil
}

func (p *platform) still() bool { return len(p.travel) == 0 && p.turn == 0 }

// Fixtures yields all that block, in order.
func (g *Geometry) Fixtures() iter.Seq[Fixture] {
	return func(yield func(Fixture) bool) {
		for i := range g.named {
			if g.named[i].Solid && !yield(Fixture(i+1)) {
				return
			}
		}
		for i := range g.platforms {
			berths := g.platforms[i].berths()
			for stop, at := range berths {
				if slices.Index(berths, at) == stop && !yield(Fixture(len(g.named)+1+i*mostBerths+stop)) {
					return
				}
			}
		}
	}
}

// FixtureBounds returns the corners of a box round what one blocks.
func (g *Geometry) FixtureBounds(f Fixture) (low, high mgl32.Vec3) {
	index, stop, ok := g.berth(f)
	if !ok {
		return g.Named(int(f)).SolidBounds()
	}
	p := &g.platforms[index]
	return p.low.Add(p.stops[stop]).Vec3(), p.high.Add(p.stops[stop]).Vec3()
}

// Rivals reports whether two fixtures are berths of one platform, and so are never there together.
func (g *Geometry) Rivals(a, b Fixture) bool {
	first, _, ok := g.berth(a)
	second, _, alsoOK := g.berth(b)
	return ok && alsoOK && first == second
}

// Has reports whether a fixture is there.
func (v *View) Has(f Fixture) bool {
	index, stop, ok := v.berth(f)
	if !ok {
		return v.Enabled(int(f))
	}
	return v.parkedAt(index) == stop
}

// Halted reports whether a platform, numbered from 1, stands still until it is started.
func (v *View) Halted(number int) bool {
	p := &v.platforms[number-1]
	c := p.clockIn(v)
	return p.still() || v.ticks < int32(c.From) || v.ticks >= int32(c.Until)
}

// parkedAt is the index of the berth that a platform is at, or -1.
func (v *View) parkedAt(index int) int {
	const near = 1e-3 // m
	p := &v.platforms[index]
	if !v.Halted(index+1) || p.name != 0 && !v.Enabled(int(p.name)) {
		return -1
	}
	pose := v.Pose(index + 1)
	return slices.IndexFunc(p.berths(), func(at Vec) bool { return pose.Degrees == 0 && at.Sub(pose.Offset).Len() < near })
}
