package expression

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/internal/formula"
	"github.com/riposte-sim/riposte/internal/roster"
	"github.com/riposte-sim/riposte/internal/summons"
	"github.com/riposte-sim/riposte/sim"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// Watcher is one run as expressions see it: its world, and what they need of the ticks gone by.
type Watcher struct {
	scope            *Scope
	world            *sim.World
	core             *state.World // what is behind it
	actors, products []sim.ID
	ids              *roster.IDs // of the actors
	run              Run
	// Summons has no fixed size, and so is saved apart from [Watcher.Memory].
	Summons summons.Book

	tallies     []tally       // by counter
	extremes    []float64     // by tracker
	combatStats []combatStats // by actor, if any expression reads them
	places      []place       // by product
	// These are scratch.
	singled, changes, renamed []sim.Event
	teamScores                map[string]float64

	target sim.Sighting // a bot's

	member     int // of the group that a loop is going over
	looping    bool
	invariants []reading
	// state is that of the actor read last, whose next field is usually wanted too.
	state   sim.State
	stateOf sim.ID
}

// Run is what a [Watcher] needs of a run besides its world.
type Run interface {
	Name(sim.ID) string
	Done() bool
}

// A tracker keeps the extreme of a number over the ticks.
type tracker struct {
	read reader
	pick func(a, b float64) float64
}

// Watch makes the watcher of a run, for [Watcher.Reset] to start.
func (s *Scope) Watch(world *sim.World, run Run) *Watcher {
	w := &Watcher{scope: s, world: world, core: access.State(world), run: run}
	w.tallies, w.extremes = make([]tally, len(s.counters)), make([]float64, len(s.trackers))
	w.places = make([]place, s.products.Total)
	if s.needsCombatStats {
		w.combatStats = make([]combatStats, s.actors.Total)
	}
	return w
}

// Memory is the rest of what it keeps of the ticks gone by. Copying those bytes out and back in rolls it back.
func (w *Watcher) Memory() [][]byte {
	return [][]byte{ecs.Bytes(w.tallies), ecs.Bytes(w.extremes), ecs.Bytes(w.combatStats), ecs.Bytes(w.places)}
}

// Reset starts to follow a run from tick 0. Products are in the order of their roster.
func (w *Watcher) Reset(actors *roster.IDs, products []sim.ID) {
	w.ids, w.actors, w.products = actors, actors.All, products
	w.Refresh()
	clear(w.combatStats)
	w.Summons.Copy(&summons.Book{})
	for i, id := range products {
		w.places[i] = place{shown: id}
	}
	for i := range w.tallies {
		w.tallies[i] = tally{first: formula.NoValue, last: formula.NoValue}
	}
	for i := range w.extremes {
		w.extremes[i] = formula.NoValue
	}
}

// Observe takes in one step. It looks only at the events that some expression counts.
func (w *Watcher) Observe(events []sim.Event) {
	w.Refresh()
	if len(events) > 0 {
		if len(w.places) > 0 {
			w.followProducts(events)
		}
		w.Summons.Observe(w.world, events)
		w.countEvents(events)
	}
	if w.combatStats != nil {
		w.updateCombatStats(events)
	}
	for i, t := range w.scope.trackers {
		if value, best := t.read(w), &w.extremes[i]; math.IsNaN(*best) {
			*best = value
		} else if !math.IsNaN(value) {
			*best = t.pick(*best, value)
		}
	}
}

// Refresh forgets what was read from the world, in case it has changed since the last step.
func (w *Watcher) Refresh() { w.stateOf = 0 }

// inRow reports whether an actor is still in the row that it was spawned in. The world's columns
// can then be read directly, which is several times quicker than a whole state.
func (w *Watcher) inRow(number int) bool {
	ids := w.core.Actors.IDs
	return number < len(ids) && ids[number] == w.actors[number]
}

func (w *Watcher) position(number, axis int) float32 {
	if w.inRow(number) {
		return w.core.Actors.Positions[number].Vec3[axis]
	}
	return w.stateAt(number).Position[axis]
}

func (w *Watcher) velocity(number, axis int) float32 {
	if w.inRow(number) {
		return w.core.Actors.Velocities[number].Vec3[axis]
	}
	return w.stateAt(number).Velocity[axis]
}

func (w *Watcher) health(number int) float32 {
	if w.inRow(number) {
		return float32(w.core.Actors.Healths[number])
	}
	return w.stateAt(number).Health
}

func (w *Watcher) carrying(number int) int {
	if a, there := w.actor(number); there {
		return int(a.Basket().Count)
	}
	return 0
}

func (w *Watcher) stunned(number int) bool {
	a, there := w.actor(number)
	return there && actor.TicksLeft(a, components.Stun) > 0
}

// actor finds one by its number, only to read it.
func (w *Watcher) actor(number int) (a state.Actor, there bool) {
	row, there := w.core.Locate(w.actors[number])
	return w.core.Serial.Actor(row), there
}

// hasAction reports whether an actor's present character has one. Asking the world would make an error each tick.
func (w *Watcher) hasAction(number int, name string) bool {
	a, there := w.actor(number)
	for i := 0; there && i < len(a.Character().Actions); i++ {
		if a.Character().Actions[i].Name == name {
			return true
		}
	}
	return false
}

// hasResource is [Watcher.hasAction] for a resource.
func (w *Watcher) hasResource(number int, name string) bool {
	a, there := w.actor(number)
	return there && a.Character().ResourceSlot(name) >= 0
}

// stateAt reads an actor by its number. One that was removed is dead, and one still to come is not.
// The numbers of neither have a value.
func (w *Watcher) stateAt(number int) *sim.State {
	if id := w.actors[number]; id != w.stateOf || id == 0 {
		var err error
		w.stateOf = id
		w.state, err = w.world.State(id)
		if err != nil {
			none := float32(formula.NoValue)
			nowhere := mgl32.Vec3{none, none, none}
			w.state = sim.State{Position: nowhere, Velocity: nowhere, Facing: nowhere.Vec2(), Health: none, Dead: id != 0}
		}
	}
	return &w.state
}
