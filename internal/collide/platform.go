package collide

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/span"
)

type platform struct {
	low, high Vec
	stops     []Vec     // offsets, in the order of one round, from the start back to it
	travel    []float64 // seconds from each stop to the next
	pause     span.Span
	speed     float64 // m/s
}

// Route is how a platform travels. See level.Platform.
type Route struct {
	Path  []mgl32.Vec3
	Loop  bool
	Speed float32 // m/s
	Pause span.Span
}

// newPlatform also returns the bounds that hold the platform all along its route.
func newPlatform(start bounds, d Route) (platform, bounds) {
	p := platform{low: Wide(&start.min), high: Wide(&start.max), stops: []Vec{{}}, pause: d.Pause, speed: float64(d.Speed)}
	for _, stop := range d.Path {
		p.stops = append(p.stops, Wide(&stop))
	}
	back := p.stops[:1]
	if !d.Loop {
		back = slices.Clone(p.stops[:len(d.Path)])
		slices.Reverse(back)
	}
	p.stops = append(p.stops, back...)

	const margin = 0.01 // m, for rounding
	swept := noBounds()
	for i, stop := range p.stops {
		if i > 0 {
			p.travel = append(p.travel, stop.Sub(p.stops[i-1]).Len()/float64(d.Speed))
		}
		swept.includePoint(p.low.Add(stop).Sub(Vec{margin, margin, margin}).Vec3())
		swept.includePoint(p.high.Add(stop).Add(Vec{margin, margin, margin}).Vec3())
	}
	return p, swept
}

// offset is how far the platform is from its start in a view.
func (p *platform) offset(v *View) Vec {
	pause, round := p.pause.Seconds(int(v.tickRate)), 0.0
	for _, seconds := range p.travel {
		round += pause + seconds
	}
	if round == 0 {
		return Vec{}
	}
	left := (float64(v.ticks) - v.early) / float64(v.tickRate)
	left -= mul(math.Floor(left/round), round)
	for i, seconds := range p.travel {
		left -= pause
		if left <= 0 {
			return p.stops[i]
		}
		if left < seconds {
			return p.stops[i].Along(p.stops[i+1].Sub(p.stops[i]), left/seconds)
		}
		left -= seconds
	}
	return Vec{}
}

// PlatformOffset is how far a platform, numbered from 1 in the order of the definition, is from its start.
// For any other number it is zero.
func (v View) PlatformOffset(number int) Vec {
	if number < 1 || number > len(v.platforms) {
		return Vec{}
	}
	return v.platforms[number-1].offset(&v)
}

// OverPlatform reports whether a capsule is on or above a platform, numbered as for [View.PlatformOffset].
func (v View) OverPlatform(number int, c Capsule) bool {
	if number < 1 || number > len(v.platforms) {
		return false
	}
	p, at, radius := &v.platforms[number-1], Wide(&c.Feet).Sub(v.PlatformOffset(number)), float64(c.Radius)
	return at.X >= p.low.X-radius && at.X <= p.high.X+radius && at.Z >= p.low.Z-radius && at.Z <= p.high.Z+radius &&
		at.Y >= p.high.Y-radius
}
