package scenarios

import (
	"errors"
	"iter"

	"github.com/riposte-sim/riposte/internal/expression"
	"github.com/riposte-sim/riposte/internal/roster"
	"github.com/riposte-sim/riposte/sim"
)

// ErrDone is a step of a run that has taken all its steps.
var ErrDone = errors.New("the run is over")

// Run is one playing of a scenario. It is for one goroutine at a time.
type Run struct {
	scenario       *Scenario
	world          *sim.World
	actors         roster.IDs
	products       []sim.ID // in the order of the file, which is that of their slots
	feeder, remote feeder   // of the server, and of the clients
	session        *session // nil with no network
	watcher        *expression.Watcher
	memory         [][]byte // of the players and the watcher
	prepare        func(*sim.World)
	spawned        func(id sim.ID, name string)
	progress
}

// Done reports whether the last tick has run, or the scenario's until has held.
func (r *Run) Done() bool { return r.done }

// Step plays one tick and checks its expectations. The events are valid until the next step.
func (r *Run) Step() ([]sim.Event, error) {
	if r.Done() {
		return nil, ErrDone
	}
	tick := r.world.Tick()
	if len(r.scenario.late) > 0 {
		if err := r.spawnDue(); err != nil {
			return nil, err
		}
	}
	r.feeder.inOrder = !r.scenario.extended && len(r.scenario.late) == 0 && len(r.world.IDs()) == len(r.actors.All)
	events, err := r.stepWorld()
	if err != nil {
		return nil, err
	}
	if r.scenario.listens {
		r.feeder.tell(events)
	}
	r.feeder.cast.Observe(r.world, events)
	r.watcher.Observe(events)
	r.done = int(tick)+1 >= r.scenario.Ticks || r.scenario.until != nil && r.scenario.until.Holds(r.watcher)
	r.judge(tick)
	return events, nil
}

func (r *Run) stepWorld() ([]sim.Event, error) {
	if r.session != nil {
		return r.session.step(&r.feeder)
	}
	return r.world.StepFrom(&r.feeder)
}

// Finish plays the ticks that are left, and returns the result.
func (r *Run) Finish() (Result, error) {
	for !r.Done() {
		if _, err := r.Step(); err != nil {
			return Result{}, err
		}
	}
	return r.Result(), nil
}

// Score is the sum of the prices that an actor has paid.
func (r *Run) Score(id sim.ID) float32 {
	state, _ := r.world.State(id) // one that was removed has none
	return float32(state.Score)
}

// World is the run's world. Read it freely, but leave stepping it to the run.
func (r *Run) World() *sim.World { return r.world }

// Actors goes through the scenario's actors that have been spawned, and their names, in the order of the file.
// The members of a group are name[0], name[1] and so on.
func (r *Run) Actors() iter.Seq2[sim.ID, string] {
	return func(yield func(sim.ID, string) bool) {
		for _, entry := range r.scenario.actors.Entries {
			for member := range entry.Count {
				if id := r.actors.All[entry.First+member]; id != 0 && !yield(id, entry.MemberName(member)) {
					return
				}
			}
		}
	}
}

// Name names an actor or a product, whose restocks share its name.
// It is empty for the zero id, summoner/character[id] for a summon, and [id] for what an extension spawned.
func (r *Run) Name(id sim.ID) string {
	if number, ok := r.actors.Number(id); ok {
		return r.scenario.actors.Name(number)
	}
	if number, ok := r.watcher.PlaceOf(id); ok {
		return r.scenario.products.Name(number)
	}
	if id == 0 {
		return ""
	}
	return r.watcher.Summons.Name(id, r.Name)
}
