package systems

import (
	"slices"
	"sync/atomic"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/kernel"
	"github.com/riposte-sim/riposte/rules"
)

// Setup is all that the worlds of one game share. It does not change once a world exists.
type Setup struct {
	compiled.RuleSet
	Level    *collide.Geometry
	Layout   *Layout
	Schedule Schedule
	Kernels  kernel.Set
	// WakeAll runs the rules in full, on every actor on every tick. It changes no result.
	WakeAll bool
	// NoRooms sends every move through the level. It changes no result.
	NoRooms bool
	// Bodies is by character.
	Bodies      []collide.Body
	Shop        rules.Shop
	ProductBody collide.Body
	// Custom is by mode, after the built-in ones.
	Custom []CustomMode
	// Varied says that the level or an extension offers more modes than a flat floor does.
	Varied bool
	// Stuns gives every world the state of combat.
	Stuns bool
}

// NewSetup returns the built-in systems, for some characters in a level.
func NewSetup(book *compiled.RuleSet, l *collide.Geometry, shop rules.Shop) Setup {
	s := Setup{RuleSet: *book, Level: l, Layout: NewLayout(book, l.HasPlatforms()), Schedule: Order(), Kernels: kernel.Best()}
	s.Shop, s.ProductBody = shop, collide.NewBody(shop.Radius, 0, 0, restingSlope)
	s.Varied = l.Climbable() || l.HasWater()
	for i := range book.Characters {
		b := &book.Characters[i].Definition.Body
		s.Bodies = append(s.Bodies, collide.NewBody(b.Radius, b.Height, b.Step, b.MaxSlope))
	}
	return s
}

// Match is the state that belongs to no entity.
type Match struct {
	Seed uint64
	// Tick is the one that is running or, between steps, the next.
	Tick  ecs.Tick
	Tally Tally
	// Proxies says that an actor may be a proxy. Like roles, it is not hashed.
	Proxies bool
	// Features only spare work, and are not hashed either.
	Features ecs.Features
}

// World is one match.
type World struct {
	Columns
	Match
	Setup
	Store *ecs.Store
	// Resumes counts the times that its state was replaced whole.
	Resumes int
	// Stepping is true while systems run.
	Stepping bool
	// Owner lets a system that another package adds find that package's state.
	Owner any

	runner    ecs.Runner[*World, *Chunk]
	active    Schedule // for activeFor
	activeFor ecs.Features
	solids    solids
	sights    Sights
	combat    combat
	shop      shop
	chunks    []*Chunk
	whole     Chunk // takes the changes made between steps and by whole systems
	births    []Birth
	// origins is where each actor was before this tick's movement, in a world with combat or solids.
	origins []components.Position
	bumps   []bump
	// anyDead says that some actor may be dead.
	anyDead  atomic.Bool
	reported int    // how many of whole.events the last step returned
	trial    *World // see checkRow
}

// NewWorld returns an empty world.
func NewWorld(setup *Setup, seed uint64) *World {
	w := &World{Setup: *setup, Match: Match{Seed: seed}, Store: ecs.NewStore(&setup.Layout.Schema)}
	w.whole.World, w.combat.world, w.solids.Describe = w, w, w.solidTraits
	w.sights.attach(w)
	for i := range w.Bodies {
		w.combat.widest = max(w.combat.widest, float32(w.Bodies[i].Radius))
	}
	return w
}

// SetWorkers sets how many goroutines share a step, the caller's included.
func (w *World) SetWorkers(count int) { w.runner.Workers.SetCount(count) }

// Share does the pieces of a job on the world's workers, between steps.
func (w *World) Share(pieces int, job ecs.Job) { w.runner.Workers.Run(pieces, job) }

// Step runs one tick, and returns its events and those of the changes made since the last.
func (w *World) Step() []components.Event {
	w.cutChunks()
	w.forgetReported()
	if w.active == nil || w.activeFor != w.Features {
		w.active, w.activeFor = w.Schedule.For(w.Features, w.active[:0]), w.Features
	}
	if w.origins = w.origins[:0]; w.Features&(hasCombat|hasSolids) != 0 {
		w.origins = slices.Grow(w.origins, len(w.IDs))[:len(w.IDs)]
	}
	w.runSystems()
	w.Tick++
	if w.activeFor&hasSights == 0 {
		w.sights.forget()
	}
	return w.report()
}

// runSystems leaves the world able to restore or reset if an extension panics and the host recovers.
func (w *World) runSystems() {
	finished := false
	defer func() {
		if w.Stepping = false; !finished {
			w.abandonStep()
		}
	}()
	w.Stepping = true
	w.runner.Run(w.active, w)
	w.Stepping = false
	w.Gather()
	w.whole.coming = w.Tick + 1
	w.applyRequests()
	finished = true
}

// Character returns the compiled character of an actor.
func (w *World) Kind(row int32) *compiled.Character { return &w.Characters[w.Identities[row].Character] }

// Action returns the compiled action that an actor runs.
func (w *World) Move(row int32) *compiled.Action { return &w.Actions[w.Combos[row].Action] }
