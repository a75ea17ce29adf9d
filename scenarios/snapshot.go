package scenarios

import (
	"errors"

	"github.com/riposte-sim/riposte/internal/summons"
	"github.com/riposte-sim/riposte/sim"
)

// errNetworked is a restore of a run that has a network.
var errNetworked = errors.New(
	"restore: a run with a network cannot go back, since a snapshot holds neither its clients nor its links")

// progress is how far a run's judging has come.
type progress struct {
	always, timed []check // those still to check
	failures      []Failure
	done          bool
}

// copy makes p the same as another, in its own memory.
func (p *progress) copy(from *progress) {
	p.always, p.timed = append(p.always[:0], from.always...), from.timed
	p.failures, p.done = append(p.failures[:0], from.failures...), from.done
}

// Snapshot is a copy of a run: its world, what its bots and expressions remember, and its failures.
// The zero value is ready for [Run.Save], and saving into one again reuses its memory.
type Snapshot struct {
	scenario *Scenario
	world    sim.Snapshot
	memory   []byte
	summons  summons.Book
	progress progress
}

// Save copies the run into a snapshot.
func (r *Run) Save(into *Snapshot) {
	if into == nil {
		return
	}
	into.scenario, into.memory = r.scenario, into.memory[:0]
	r.world.Save(&into.world)
	into.progress.copy(&r.progress)
	into.summons.Copy(&r.watcher.Summons)
	for _, part := range r.memory {
		into.memory = append(into.memory, part...)
	}
}

// Restore makes the run what was saved, from this or any other run of the same scenario.
// A run with a network cannot be restored.
func (r *Run) Restore(from *Snapshot) error {
	if r.session != nil {
		return errNetworked
	}
	if from == nil || from.scenario != r.scenario {
		return errors.New("restore: the snapshot is not of a run of this scenario")
	}
	seed := r.world.Seed()
	if err := r.world.Restore(&from.world); err != nil {
		return err
	}
	if r.world.Seed() != seed {
		r.feeder.reset(r.world.Seed())
	}
	r.copy(&from.progress)
	r.watcher.Summons.Copy(&from.summons)
	saved := from.memory
	for _, part := range r.memory {
		saved = saved[copy(part, saved):]
	}
	if len(r.scenario.late) > 0 {
		r.actors.Index()
	}
	r.watcher.Refresh()
	return nil
}
