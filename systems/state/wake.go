package state

import (
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/bit"
)

// Wakes holds, for each rule, the tick on which it must next look at each actor. A time may be too
// early, but never too late. Scanning a column costs far less than asking an actor what it needs.
type Wakes struct {
	Timers      []ecs.Tick // an action, a status or an effect ends
	Expiries    []ecs.Tick // the oldest press is too old
	Retries     []ecs.Tick // a waiting press may fire, or fail for a new reason
	Transitions []ecs.Tick // a mode may begin or end
	Hits        []ecs.Tick // a hitbox is live, or an effect pulses; empty while the table is lean
}

// AtOnce wakes an actor when the rule next runs: later in this tick, or in the next.
const AtOnce ecs.Tick = 0

// Forever is a wait, in ticks, that does not end.
const Forever = int64(ecs.Never)

// After returns the tick at the end of a wait, and at the earliest the next one.
func (c *Chunk) After(wait int64) ecs.Tick {
	return ecs.Tick(min(int64(c.Tick())+max(wait, 1), Forever))
}

// Later returns the tick that is some ticks after a change takes effect, and at the latest [ecs.Never].
func (c *Chunk) Later(ticks ecs.Tick) ecs.Tick {
	return ecs.Tick(min(int64(c.Coming)+int64(ticks), Forever))
}

// RetryAt sets when the actor's waiting presses are next tried.
func (a Actor) RetryAt(tick ecs.Tick) { a.Chunk.Actors.Wakes.Retries[a.Row] = tick }

// ExpireAt sets when the actor's waiting presses are next checked for their age.
func (a Actor) ExpireAt(tick ecs.Tick) { a.Chunk.Actors.Wakes.Expiries[a.Row] = tick }

// LookForHitsAt sets when the hits system next looks at the actor. A lean world has no such system.
func (a Actor) LookForHitsAt(tick ecs.Tick) {
	if wakes := a.Chunk.Actors.Wakes.Hits; len(wakes) > 0 {
		wakes[a.Row] = tick
	}
}

// WakeTransitions has the actor's mode reconsidered at once.
func (a Actor) WakeTransitions() { a.Chunk.Actors.Wakes.Transitions[a.Row] = AtOnce }

// fewRows is the most actors of a world that would spend most of its time in listing nobody. It is spared the kernel.
const fewRows = 16

// Calls is a set of the reasons for which a system that sleeps must run.
type Calls uint8

// The calls.
const (
	PressLatched Calls = 1 << iota
	TimerDue
	RetryDue
	TransitionDue
)

// Calls looks at all the wake times of a few actors at once. Among more, any system may have work.
func (c *Chunk) Calls() (calls Calls) {
	actors, now := c.Actors, c.Tick()
	count, wakes := len(actors.Latches), &actors.Wakes
	if count > fewRows || c.wakesAll {
		return ^calls
	}
	timers, expiries := wakes.Timers[:count], wakes.Expiries[:count]
	retries, transitions := wakes.Retries[:count], wakes.Transitions[:count]
	for row, latch := range actors.Latches {
		calls |= PressLatched*Calls(bit.Of(latch != 0)) | TimerDue*Calls(bit.Of(min(timers[row], expiries[row]) <= now)) |
			RetryDue*Calls(bit.Of(retries[row] <= now)) | TransitionDue*Calls(bit.Of(transitions[row] <= now))
	}
	return calls
}

// Due lists the rows whose wake times have come, until the next list is made.
// In a large world it starts loading what the rules read of them.
func (c *Chunk) Due(wakes []ecs.Tick) []int32 {
	rows := c.ListDue(wakes)
	if c.World.Outgrows(LastCacheRows) {
		c.World.Prefetch(rows)
	}
	return rows
}

// ListDue is [Chunk.Due] for a pass that reads less of them, or later.
func (c *Chunk) ListDue(wakes []ecs.Tick) []int32 {
	if len(wakes) > fewRows || c.wakesAll {
		return c.scan(wakes)
	}
	rows, now := c.Scratch.Rows[:0], c.Tick()
	for row, wake := range wakes {
		if wake <= now {
			rows = rows[:len(rows)+1]
			rows[len(rows)-1] = int32(row)
		}
	}
	return rows
}

func (c *Chunk) scan(wakes []ecs.Tick) []int32 {
	game, now := c.World.Game, c.Tick()
	if c.wakesAll {
		return c.Simulated(game.Kernels.Due(wakes[c.Lo:c.Hi], ecs.Never, c.Lo, c.Scratch.Rows))
	}
	return game.Kernels.Due(wakes[c.Lo:c.Hi], now, c.Lo, c.Scratch.Rows)
}

// WakeIf brings a wake time forward to now. It has no branch, for a condition that no predictor could guess.
func WakeIf(wake *ecs.Tick, condition bool) { *wake &= ecs.Tick(bit.Of(condition) - 1) }
