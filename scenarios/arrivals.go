package scenarios

import (
	"github.com/riposte-sim/riposte/internal/expression"
	"github.com/riposte-sim/riposte/sim"
)

// An arrival is when the actors of one entry come into the world.
type arrival struct {
	// late is false for those that are there from the start.
	late bool
	tick sim.Tick
	when *expression.Expression // or nil
}

// spawn brings some entries into the world, all at once, and returns their actors' ids in that order.
func (r *Run) spawn(entries []int) (ids []sim.ID, err error) {
	s, count := r.scenario, 0
	for _, i := range entries {
		count += s.actors.Entries[i].Count
	}
	actors := make([]sim.Actor, 0, count)
	for _, i := range entries {
		g := &s.groups[i]
		actors, err = g.appendMembers(actors, s.actors.Entries[i], r.world, &s.site)
		if err != nil {
			return nil, Problems{{Position: g.position, Path: g.path, Message: err.Error()}}
		}
	}
	ids, err = r.world.SpawnAll(actors)
	if err != nil {
		return nil, err
	}
	if len(s.late) == 0 {
		r.actors.All = ids
	}
	rest := ids
	for _, i := range entries {
		entry := &s.actors.Entries[i]
		own := r.actors.All[entry.First:][:entry.Count]
		rest = rest[copy(own, rest):]
		r.actors.IndexRun(entry.First, entry.Count)
		for _, id := range own {
			if err := s.groups[i].loadout.give(r.world, id); err != nil {
				return nil, err
			}
		}
	}
	return ids, nil
}

// spawnFirst brings in those that are there from the start.
func (r *Run) spawnFirst() error {
	var entries []int
	for i := range r.scenario.groups {
		if !r.scenario.groups[i].arrival.late {
			entries = append(entries, i)
		}
	}
	if len(r.scenario.late) == 0 {
		r.actors.All = nil
	}
	clear(r.actors.All)
	r.actors.Index()
	_, err := r.spawn(entries)
	return err
}

// spawnDue brings in those whose time has come, before a step.
func (r *Run) spawnDue() error {
	s, tick := r.scenario, r.world.Tick()
	var due []int
	for _, i := range s.late {
		a, waits := &s.groups[i].arrival, r.actors.All[s.actors.Entries[i].First] == 0
		if waits && tick >= max(a.tick, 1) && (a.when == nil || a.when.Holds(r.watcher)) {
			due = append(due, i)
		}
	}
	if len(due) == 0 {
		return nil
	}
	ids, err := r.spawn(due)
	for i := 0; r.spawned != nil && i < len(ids); i++ {
		r.spawned(ids[i], r.Name(ids[i]))
	}
	return err
}
