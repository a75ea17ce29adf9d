package systems

import (
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/systems/state"
)

// An actor that a system spawns is a newborn until the end of the tick. It waits in an annex of the world, where
// calls can set it up, while the world's own columns stay where the systems have them.

// SpawnLater makes a newborn, and returns the id that it has from now on.
func (r *Runner) SpawnLater(request SpawnRequest) (ecs.ID, error) {
	w := r.World
	if r.annex == nil {
		r.annex = w.NewAnnex()
	}
	annex := r.annex
	id, err := w.Store.Upcoming(len(annex.Actors.IDs))
	if err != nil {
		return 0, err
	}
	annex.Match.Tick, annex.Match.Seed, annex.Serial.Coming = w.Match.Tick, w.Match.Seed, w.Match.Tick+1
	row, err := annex.GrowAs(state.ActorTable, id)
	if err != nil {
		return 0, err
	}
	fill(annex.Serial.Actor(row), &request)
	return id, nil
}

func (r *Runner) anyNewborn() bool { return r.annex != nil && len(r.annex.Actors.IDs) > 0 }

// Newborn finds one by its id.
func (r *Runner) Newborn(id ecs.ID) (a state.Actor, found bool) {
	if !r.anyNewborn() {
		return a, false
	}
	return r.annex.Serial.Find(id)
}

// Youngest is the last of the newborns, if there are any.
func (r *Runner) Youngest() (a state.Actor, found bool) {
	if !r.anyNewborn() {
		return a, false
	}
	return r.annex.Serial.Actor(int32(len(r.annex.Actors.IDs) - 1)), true
}

// HearNewborns moves their events to the world's, so that all stay in the order in which they happened.
func (r *Runner) HearNewborns() {
	if r.anyNewborn() {
		r.World.AddPending(r.annex.TakeEvents())
	}
}

// DropNewborns empties the annex.
func (r *Runner) DropNewborns() {
	if !r.anyNewborn() {
		return
	}
	annex := r.annex
	annex.TakeEvents()
	annex.Serial.TakeStale()
	annex.Serial.Requests.Reactions.Forget()
	for row := len(annex.Actors.IDs) - 1; row >= 0; row-- {
		annex.Delete(state.ActorTable, int32(row))
	}
}

// admitNewborns moves them into the world, with the reactions that wait on them, once all systems have run.
func (r *Runner) admitNewborns() {
	if !r.anyNewborn() {
		return
	}
	w, annex := r.World, r.annex
	count := len(annex.Actors.IDs)
	for row := range int32(count) {
		w.Admit(annex.Serial.Actor(row).Character())
	}
	first, err := w.Grow(state.ActorTable, count)
	for i := 0; i < count && err == nil; i++ {
		r.row = annex.Store.AppendRow(r.row[:0], state.ActorTable, i)
		err = w.WriteRow(state.ActorTable, first+int32(i), r.row)
		takeOn(w.Serial.Actor(first + int32(i)))
	}
	if err != nil {
		panic(err) // SpawnLater has checked for room, and the rows are of this game
	}
	r.HearNewborns()
	w.Serial.Requests.Reactions.Adopt(&annex.Serial.Requests.Reactions)
	r.DropNewborns()
}
