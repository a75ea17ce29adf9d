package replay

import (
	"errors"
	"io"

	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/sim"
)

// RecordRun is [scenarios.Scenario.Start] with a recorder, which has the names of the run's entities.
// Close it when the run is over.
func RecordRun(
	out io.Writer, scenario *scenarios.Scenario, options scenarios.RunOptions,
) (*scenarios.Run, *Recorder, error) {
	if scenario == nil {
		return nil, nil, errors.New("record: the scenario is nil")
	}
	var recorder *Recorder
	var refused error
	prepare := options.Prepare
	options.Prepare = func(world *sim.World) {
		if recorder == nil { // and not at a restart, across which it goes on
			recorder, refused = record(out, world, About{Name: scenario.Name, Level: scenario.Level}, &scenario.Written)
		}
		if prepare != nil {
			prepare(world)
		}
	}
	spawned := options.Spawned
	options.Spawned = func(id sim.ID, name string) {
		recorder.Name(id, name)
		if spawned != nil {
			spawned(id, name)
		}
	}
	run, err := scenario.Start(options)
	if err != nil {
		return nil, nil, err
	}
	if refused != nil {
		return nil, nil, refused
	}
	for id, name := range run.Actors() {
		recorder.Name(id, name)
	}
	for _, id := range run.World().ProductIDs() {
		recorder.Name(id, run.Name(id))
	}
	return run, recorder, nil
}
