package state

import (
	"fmt"
	"math"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/kernel"
)

// Level is what a world has made of the level that it shares with others. It is empty if no piece has a name.
type Level struct {
	collide.State
	// Pieces is by number, from 0, and Reactions by [compiled.Level.Cooldowns].
	Pieces    []components.PieceState
	Reactions []components.ReactionReady

	// Stays is the zones that each actor is in.
	Stays Slots[components.Stay]
	// Low and High are each actor's zone bounds: a box in which its feet enter and leave no zone.
	// Wakes is when its next inside event comes. All three are caches.
	Low, High []components.Bound
	Wakes     []ecs.Tick
	due       []LevelDue

	// Switched is the pieces whose neighbours are still to notice, and Departed the stays that a removal has ended.
	// Both are done with before a step or a call returns.
	Switched []int
	Departed []Departure
}

// LevelDue is the work that the level has waiting. It is a cache, and its zero value asks for a look at all timers.
type LevelDue struct {
	// Back is no later than the first [components.PieceState.Back].
	Back ecs.Tick
	// Recount is 1 when an actor has come with stays that the zones have not counted.
	Recount int32
}

// Departure is a stay that ended as its actor left the world.
type Departure struct {
	Zone      int
	Character *compiled.Character
}

// Due is for a level that has named pieces.
func (l *Level) Due() *LevelDue { return &l.due[0] }

// Piece returns the state of the one with some number.
func (l *Level) Piece(number int) *components.PieceState { return &l.Pieces[number-1] }

// declareLevel adds the columns of the pieces and the zones, which saves match by their names.
func (l *Layout) declareLevel(set *compiled.RuleSet, level *collide.Geometry) {
	names, clocks := level.Names(), make([]string, level.Clocks())
	for i, name := range names {
		for j, platform := range level.Named(i + 1).Platforms {
			clocks[level.ClockOf(platform)] = fmt.Sprint(name, "\n", j)
		}
	}
	var reactions []string
	for _, cooldown := range set.Level.Cooldowns {
		reactions = append(reactions, cooldown.Path)
	}
	column := func(name string, slots []string) ecs.GlobalColumn {
		return ecs.GlobalColumn{Name: name, Width: len(slots), SlotNames: slots}
	}
	global(l, column("Switch", names), func(w *World) *[]collide.Switch { return &w.Level.Switches })
	global(l, column("Piece", names), func(w *World) *[]components.PieceState { return &w.Level.Pieces })
	global(l, column("PlatformClock", clocks), func(w *World) *[]collide.Clock { return &w.Level.Clocks })
	global(l, column("LevelReaction", reactions), func(w *World) *[]components.ReactionReady { return &w.Level.Reactions })
	due := ecs.GlobalColumn{Name: "LevelDue", Width: bit.Of(len(names) > 0), Region: ecs.Cached}
	global(l, due, func(w *World) *[]LevelDue { return &w.Level.due })

	slots := level.ZoneSlots()
	if slots == 0 {
		return
	}
	d := declarer{l, ActorTable, false}
	declare(d, "Stay", ecs.Width{Lean: slots, Full: slots}, func(w *World) (*[]components.Stay, *int) {
		return &w.Level.Stays.all, &w.Level.Stays.width
	})
	d.cache = true
	plain(d, "ZoneLow", func(w *World) *[]components.Bound { return &w.Level.Low })
	plain(d, "ZoneHigh", func(w *World) *[]components.Bound { return &w.Level.High })
	plain(d, "ZoneWake", func(w *World) *[]ecs.Tick { return &w.Level.Wakes })
}

// PrefetchForZones is [World.Prefetch] for what the zones read.
func (w *World) PrefetchForZones(rows []int32) {
	kernel.Prefetch(w.Origins, 1, rows)
	kernel.Prefetch(w.Actors.Modes, 1, rows)
	kernel.Prefetch(w.Level.Stays.all, w.Level.Stays.width, rows)
}

// Stays is the actor's slots for the zones that it is in.
func (a Actor) Stays() []components.Stay { return a.Chunk.World.Level.Stays.Of(a.Row) }

// ForgetZoneBounds has the zones look at the actor when they next take stock.
func (a Actor) ForgetZoneBounds() {
	if low := a.Chunk.World.Level.Low; len(low) > 0 {
		low[a.Row].Vec3[0], a.Chunk.ZonesStale = math.MaxFloat32, true
	}
}
