package systems

import (
	"slices"
	"unsafe"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/kernel"
)

// Wakes holds, for each rule, the tick on which it must next look at each actor. A time may be too
// early, but never too late. Scanning a column costs far less than asking an actor what it needs.
type Wakes struct {
	Ends        []ecs.Tick // timers: the action has filled its ticks
	Expiries    []ecs.Tick // timers: the oldest press is too old
	Retries     []ecs.Tick // buffer: a waiting press may fire, or fail for a new reason
	Transitions []ecs.Tick // transitions: a mode may begin or end
	Strikes     []ecs.Tick // hits: one is live, or an effect pulses
}

// asSoonAsPossible wakes an actor when the rule next runs: later in this tick, or in the next.
const asSoonAsPossible ecs.Tick = 0

// forever is a wait, in ticks, that does not end.
const forever = int64(ecs.Never)

// after returns the tick at the end of a wait, and at the earliest the next one.
func (w *World) after(wait int64) ecs.Tick {
	return ecs.Tick(min(int64(w.Tick)+max(wait, 1), forever))
}

// wakeIf brings a wake time forward to now, with no branch on a condition that no predictor could guess.
func wakeIf(wake *ecs.Tick, condition bool) { *wake &= ecs.Tick(bit.Of(condition) - 1) }

// due begins a pass, and lists the rows whose wake times have come.
func (c *Chunk) due(wakes []ecs.Tick) []int32 {
	c.BeginPass()
	if c.noneDue(wakes) {
		return nil
	}
	return c.fetched(c.dueRows(wakes), cachedRows)
}

// noneDue spares a world of a few actors the cost of listing nobody, which is most of what it does.
func (c *Chunk) noneDue(wakes []ecs.Tick) bool {
	if len(wakes) > fewRows {
		return false
	}
	for _, wake := range wakes {
		if wake <= c.Tick {
			return false
		}
	}
	return !c.WakeAll
}

const fewRows = 16

func (c *Chunk) dueRows(wakes []ecs.Tick) []int32 {
	if c.WakeAll {
		all := c.Kernels.Due(wakes[c.Lo:c.Hi], ecs.Never, c.Lo, c.rows)
		return slices.DeleteFunc(all, func(row int32) bool { return c.Roles[row] == components.Proxy })
	}
	return c.Kernels.Due(wakes[c.Lo:c.Hi], c.Tick, c.Lo, c.rows)
}

// Refresh derives all that is cached of an actor, after its state was replaced or it was moved.
func (c *Chunk) Refresh(row int32) {
	c.sights.forget()
	if c.Roles[row] == components.Proxy {
		c.park(row)
		return
	}
	c.Expiries[row], c.Retries[row], c.Transitions[row] = ecs.Never, ecs.Never, asSoonAsPossible
	wakeIf(&c.Expiries[row], c.Buffers[row].Len > 0)
	if len(c.Fighters) > 0 {
		c.dropStaleHitList(row)
	}
	c.Paces[row] = components.TimeStep(c.Dt)
	c.dropRoom(row)
	c.Settle(row)
}

// About how many actors fit in a core's own cache, and in the processor's last. Presses lead to the
// most work, and so repay fetching sooner than the other lists do.
const (
	cacheLine  = 64
	warmRows   = 32 * ChunkRows // for a grid
	nearRows   = 4 * ChunkRows
	cachedRows = 64 * ChunkRows
)

// fetched starts loading what the rules read of some actors, in a world that takes more memory than
// so many which do not fight.
func (c *Chunk) fetched(rows []int32, above int) []int32 {
	if len(c.IDs)+len(c.Fighters) > above {
		c.fetch(rows)
	}
	return rows
}

func (c *Chunk) fetch(rows []int32) {
	if len(rows) > 0 {
		kernel.Prefetch(c.Identities, 1, rows)
		kernel.Prefetch(c.Modes, 1, rows)
		kernel.Prefetch(c.Controls, 1, rows)
		kernel.Prefetch(c.Buffers, 1, rows)
		kernel.Prefetch(c.Combos, 1, rows)
		kernel.Prefetch(c.Cooldowns, c.cooldownSlots, rows)
		kernel.Prefetch(c.Resources, c.resourceSlots, rows)
		kernel.Prefetch(c.IDs, 1, rows)
		kernel.Prefetch(c.Facings, 1, rows)
		kernel.Prefetch(c.Sticks, 1, rows)
		kernel.Prefetch(c.Velocities, 1, rows)
		if len(c.Fighters) > 0 {
			kernel.Prefetch(c.Fighters, 1, rows)
			kernel.Prefetch(ecs.Bytes(c.Fighters)[cacheLine:], int(unsafe.Sizeof(c.Fighters[0])), rows)
			kernel.Prefetch(c.Positions, 1, rows)
			kernel.Prefetch(c.Healths, 1, rows)
			kernel.Prefetch(c.Struck, 1, rows)
			kernel.Prefetch(c.Aims, 1, rows)
			kernel.Prefetch(c.Transitions, 1, rows)
			kernel.Prefetch(c.Retries, 1, rows)
		}
	}
}
