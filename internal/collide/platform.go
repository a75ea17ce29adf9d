package collide

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/span"
)

type platform struct {
	low, high Vec
	stops     []Vec     // offsets, in the order of one round, from the start back to it
	travel    []float64 // seconds from each stop to the next
	pause     span.Span
	turn      float64 // degrees a second
	fastest   float64 // m/s, of any point of it
	waits     bool
	trip      Trip
	clock     int    // into [State.Clocks], or -1
	name      uint16 // numbers the [Named] that it is a part of, or is 0
}

// Route is how a platform travels. See level.Platform.
type Route struct {
	Path  []mgl32.Vec3
	Loop  bool
	Speed float32 // m/s
	Pause span.Span
	Turn  float32 // degrees a second
	Waits bool
	Trip  Trip
}

// newPlatform also returns the bounds that hold the platform all along its route.
func newPlatform(start bounds, d Route) (platform, bounds) {
	p := platform{
		low: Wide(&start.min), high: Wide(&start.max), stops: []Vec{{}}, pause: d.Pause, turn: float64(d.Turn),
		fastest: float64(d.Speed), waits: d.Waits || d.Trip != Endless, trip: d.Trip, clock: -1,
	}
	for _, stop := range d.Path {
		p.stops = append(p.stops, Wide(&stop))
	}
	back := p.stops[:min(1, len(d.Path))]
	if !d.Loop {
		back = slices.Clone(p.stops[:len(d.Path)])
		slices.Reverse(back)
	}
	p.stops = append(p.stops, back...)

	const margin = 0.01 // m, for rounding
	spare := Vec{margin, margin, margin}
	if half := p.high.Sub(p.low).Scale(0.5).Flat(); p.turn != 0 {
		spare = spare.Add(Vec{X: half.Len(), Z: half.Len()}.Sub(half))
		p.fastest += mul(half.Len(), mul(math.Abs(p.turn), math.Pi/180))
	}
	swept := noBounds()
	for i, stop := range p.stops {
		if i > 0 {
			p.travel = append(p.travel, stop.Sub(p.stops[i-1]).Len()/float64(d.Speed))
		}
		swept.includePoint(p.low.Add(stop).Sub(spare).Vec3())
		swept.includePoint(p.high.Add(stop).Add(spare).Vec3())
	}
	return p, swept
}

// round is the seconds that a platform takes through all its stops, with a pause before each leg.
func (p *platform) round(pause float64) (seconds float64) {
	for _, leg := range p.travel {
		seconds += pause + leg
	}
	return seconds
}

// offset is how far the platform is from its start, when it has run for some ticks.
func (p *platform) offset(ticks float64, tickRate int32) Vec {
	pause, left := p.pause.Seconds(int(tickRate)), ticks/float64(tickRate)
	round := p.round(pause)
	switch {
	case round == 0:
		return Vec{}
	case p.trip == Leg:
		leg, into, _ := p.tripAt(ticks, tickRate)
		return p.stops[leg].Along(p.stops[leg+1].Sub(p.stops[leg]), least(into/float64(tickRate)/p.travel[leg], 1))
	case p.trip == Round:
		_, into, _ := p.tripAt(ticks, tickRate)
		left = pause + into/float64(tickRate)
	case p.waits: // it has had its pause at the start
		left += pause
		fallthrough
	default:
		left -= mul(math.Floor(left/round), round)
	}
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

// Pose is where a platform is at some moment. The zero value leaves every point where it is.
type Pose struct {
	// Offset is from its start, and Degrees how far it has turned about its centre.
	Offset  Vec
	Degrees float64

	low, high Vec // its corners there, if it had not turned
	spin      Spin
}

// place sets a pose to the platform's, when it has run for some ticks.
func (p *platform) place(pose *Pose, ticks float64, tickRate int32) {
	pose.Offset, pose.Degrees = p.offset(ticks, tickRate), 0
	pose.low, pose.high = p.low.Add(pose.Offset), p.high.Add(pose.Offset)
	if p.turn != 0 {
		pose.Degrees = mul(p.turn, ticks) / float64(tickRate)
	}
	pose.spin = SpinBy(pose.Degrees)
}

// poses remembers the last few that were worked out, since every body near a platform asks for the same ones.
type poses [16]struct {
	Pose
	of       *platform
	ticks    float64
	tickRate int32
}

// of returns the pose of a platform, by its index. That at the start of a tick leaves that at its end in place.
func (ps *poses) of(v *View, index uint32) *Pose {
	p, known := &v.platforms[index], &ps[(2*index+uint32(bit.Of(v.early == 1)))%uint32(len(ps))]
	ticks := p.ticksRun(v)
	if known.of != p || known.ticks != ticks || known.tickRate != v.tickRate {
		known.of, known.ticks, known.tickRate = p, ticks, v.tickRate
		p.place(&known.Pose, ticks, v.tickRate)
	}
	return &known.Pose
}

// Pose returns that of a platform, numbered from 1 in the order of the definition. For any other number it is zero.
func (v View) Pose(number int) (pose Pose) {
	if number >= 1 && number <= len(v.platforms) {
		p := &v.platforms[number-1]
		p.place(&pose, p.ticksRun(&v), v.tickRate)
	}
	return pose
}

func (p *Pose) about(point Vec, spin Spin) Vec {
	if spin == (Spin{}) {
		return point
	}
	centre := p.low.Add(p.high).Scale(0.5).Flat()
	return spin.Of(point.Sub(centre)).Add(centre)
}

// turn takes a point round with the platform, and unturn takes it back.
func (p *Pose) turn(point Vec) Vec   { return p.about(point, p.spin) }
func (p *Pose) unturn(point Vec) Vec { return p.about(point, Spin{-p.spin.sin, p.spin.cos}) }

// Pin returns where a point that moves with the platform would be at the platform's start.
func (p Pose) Pin(point Vec) Vec { return p.unturn(point).Sub(p.Offset) }

// Pinned is the reverse of [Pose.Pin].
func (p Pose) Pinned(point Vec) Vec { return p.turn(point.Add(p.Offset)) }

// Carries is how far the platform takes a point on its way to another pose.
func (p *Pose) Carries(point Vec, to *Pose) Vec {
	if p.spin == to.spin {
		return to.Offset.Sub(p.Offset)
	}
	return to.turn(p.unturn(point).Sub(p.Offset).Add(to.Offset)).Sub(point)
}

// Spin is a turn about the Y axis, from +Z toward +X. The zero value is none.
type Spin struct{ sin, cos float64 }

// SpinBy returns that by some degrees.
func SpinBy(degrees float64) (s Spin) {
	if degrees != 0 {
		s.sin, s.cos = exact.SinCos(degrees)
	}
	return s
}

// Of returns a vector turned.
func (s Spin) Of(v Vec) Vec {
	if s == (Spin{}) {
		return v
	}
	return Vec{mul(v.Z, s.sin) + mul(v.X, s.cos), v.Y, mul(v.Z, s.cos) - mul(v.X, s.sin)}
}

// OverPlatform reports whether a capsule is on or above a platform, numbered as for [View.Pose].
func (v View) OverPlatform(number int, c Capsule) bool {
	if number < 1 || number > len(v.platforms) {
		return false
	}
	p, at, radius := &v.platforms[number-1], v.Pose(number).Pin(Wide(&c.Feet)), float64(c.Radius)
	return at.X >= p.low.X-radius && at.X <= p.high.X+radius && at.Z >= p.low.Z-radius && at.Z <= p.high.Z+radius &&
		at.Y >= p.high.Y-radius
}
