package collide

import (
	"math"
	"slices"

	"github.com/riposte-sim/riposte/ecs"
)

// Clock is how long a platform that has been started or stopped has run. The zero value has been neither.
type Clock struct {
	// It had run for Run ticks when the tick From began, and it runs on until the tick Until begins.
	Run, From, Until ecs.Tick
}

// Trip is how far a platform goes each time that it is started.
type Trip uint8

// The trips.
const (
	Endless Trip = iota
	// Round is through all its stops and back to its start, and Leg to its next stop.
	Round
	Leg
)

// Clocks is how many platforms have a clock.
func (g *Geometry) Clocks() int { return g.clocks }

// ClockOf is the index in [State.Clocks] of a platform that has a name. Platforms are numbered from 1.
func (g *Geometry) ClockOf(platform uint16) int { return g.platforms[platform-1].clock }

// clockIn returns a platform's clock in a view, with the zero value spelt out.
func (p *platform) clockIn(v *View) (c Clock) {
	if p.clock >= 0 && v.state != nil && len(v.state.Clocks) > 0 {
		c = v.state.Clocks[p.clock]
	}
	if c == (Clock{}) && !p.waits {
		return Clock{Run: math.MinInt32, From: math.MinInt32, Until: math.MaxInt32}
	}
	return c
}

func (p *platform) ticksRun(v *View) float64 {
	c := p.clockIn(v)
	return float64(c.Run) - float64(c.From) + clamp(float64(v.ticks)-v.early, float64(c.From), float64(c.Until))
}

// tripAt finds the trip that a platform is on when it has run for some ticks: its leg if it is one, the ticks into it,
// and its length. Trips take whole ticks, so that the platform waits exactly at its stops.
func (p *platform) tripAt(ticks float64, tickRate int32) (leg int, into, length float64) {
	whole := func(seconds float64) float64 {
		const rounding = 1e-6 // ticks
		return math.Ceil(mul(seconds, float64(tickRate)) - rounding)
	}
	if p.trip == Round {
		pause := p.pause.Seconds(int(tickRate))
		length = most(whole(p.round(pause)-pause), 1)
		return 0, ticks - mul(math.Floor(ticks/length), length), length
	}
	for _, seconds := range p.travel {
		length += whole(seconds)
	}
	into = ticks - mul(math.Floor(ticks/most(length, 1)), length)
	for leg = range p.travel {
		length = whole(p.travel[leg])
		if into < length {
			break
		}
		into -= length
	}
	return leg, into, length
}

// Moving reports whether any platform of a named piece runs on the tick that begins at the view.
func (v *View) Moving(number int) bool {
	return slices.ContainsFunc(v.Named(number).Platforms, func(platform uint16) bool {
		c := v.platforms[platform-1].clockIn(v)
		return v.ticks >= int32(c.From) && v.ticks < int32(c.Until)
	})
}

// Start runs a named piece's platforms from the view's tick: to the end of their trips, and for no more than some
// ticks unless that is 0.
func (v *View) Start(number int, ticks int32) {
	v.setClocks(number, func(p *platform, run float64) (from, until int64) {
		from, until = int64(v.ticks), math.MaxInt32
		if ticks > 0 {
			until = from + int64(ticks)
		}
		if p.trip != Endless {
			_, into, length := p.tripAt(run, v.tickRate)
			until = min(until, from+int64(length-into))
		}
		return from, until
	})
}

// Stop holds them from the view's tick. Unless it is for 0 ticks, those that were running then go on.
func (v *View) Stop(number int, ticks int32) {
	v.setClocks(number, func(p *platform, _ float64) (from, until int64) {
		c, now := p.clockIn(v), int64(v.ticks)
		if left := int64(c.Until) - max(now, int64(c.From)); ticks > 0 && left > 0 {
			return now + int64(ticks), now + int64(ticks) + left
		}
		return max(now, 1), max(now, 1) // never the zero clock
	})
}

func (v *View) setClocks(number int, runs func(p *platform, run float64) (from, until int64)) {
	tick := func(at int64) ecs.Tick { return ecs.Tick(min(at, math.MaxInt32)) }
	for _, platform := range v.Named(number).Platforms {
		p := &v.platforms[platform-1]
		run := p.ticksRun(v)
		from, until := runs(p, run)
		v.state.Clocks[p.clock] = Clock{ecs.Tick(run), tick(from), tick(until)}
	}
}
