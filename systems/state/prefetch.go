package state

import (
	"unsafe"

	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/kernel"
)

const cacheLine = 64

// About how many lean actors fit in a core's own cache, and in the processor's last.
const (
	CoreCacheRows = 4 * ChunkRows
	LastCacheRows = 64 * ChunkRows
	// GridCacheRows is how many a grid of positions holds before it is worth warming.
	GridCacheRows = 32 * ChunkRows
)

// Outgrows reports whether the actors take more memory than so many lean ones.
func (w *World) Outgrows(rows int) bool { return len(w.Actors.IDs)+len(w.Actors.Fighters.all) > rows }

// Prefetch starts loading what the rules read of some actors, so that the waits for memory overlap.
func (w *World) Prefetch(rows []int32) {
	if len(rows) == 0 {
		return
	}
	a := &w.Actors
	kernel.Prefetch(a.Identities, 1, rows)
	kernel.Prefetch(a.Modes, 1, rows)
	kernel.Prefetch(a.Controls, 1, rows)
	kernel.Prefetch(a.Buffers, 1, rows)
	kernel.Prefetch(a.Combos, 1, rows)
	kernel.Prefetch(a.Cooldowns.all, a.Cooldowns.width, rows)
	kernel.Prefetch(a.Resources.all, a.Resources.width, rows)
	kernel.Prefetch(a.IDs, 1, rows)
	kernel.Prefetch(a.Facings, 1, rows)
	kernel.Prefetch(a.Sticks, 1, rows)
	kernel.Prefetch(a.Velocities, 1, rows)
	if w.Running&HasCombat != 0 {
		w.prefetchFighters(rows)
		kernel.Prefetch(a.Positions, 1, rows)
		kernel.Prefetch(a.Healths, 1, rows)
		kernel.Prefetch(a.HealthRests, 1, rows)
		kernel.Prefetch(a.Modifiers.all, a.Modifiers.width, rows)
		kernel.Prefetch(a.HitLists.all, 1, rows)
		kernel.Prefetch(a.Aims, 1, rows)
		kernel.Prefetch(a.Wakes.Transitions, 1, rows)
		kernel.Prefetch(a.Wakes.Retries, 1, rows)
	}
}

// PrefetchAttackers is [World.Prefetch] for what the search for hits reads. A world that fits in the last cache needs
// only its widest column fetched.
func (w *World) PrefetchAttackers(rows []int32) {
	if len(rows) == 0 {
		return
	}
	a := &w.Actors
	w.prefetchFighters(rows)
	if w.Outgrows(LastCacheRows) {
		kernel.Prefetch(a.Combos, 1, rows)
		kernel.Prefetch(a.Modes, 1, rows)
		kernel.Prefetch(a.Identities, 1, rows)
		kernel.Prefetch(a.IDs, 1, rows)
		kernel.Prefetch(a.Positions, 1, rows)
		kernel.Prefetch(w.Origins, 1, rows)
		kernel.Prefetch(a.HitLists.all, 1, rows)
	}
}

func (w *World) prefetchFighters(rows []int32) {
	all := w.Actors.Fighters.all
	kernel.Prefetch(all, 1, rows)
	kernel.Prefetch(ecs.Bytes(all)[cacheLine:], int(unsafe.Sizeof(all[0])), rows)
}
