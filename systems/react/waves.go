package react

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/pieces"
	"github.com/riposte-sim/riposte/systems/state"
)

// Reactor fires a world's reactions, with the memory that it reuses.
type Reactor struct {
	wave []state.Firing
	// chained counts, by row, the firings of later waves. It is left zero.
	chained []int32
	counted []int32
}

// Run fires all that wait, while no worker runs. It goes in waves: all of one are judged before any fires, and
// what they set off is the next.
func (r *Reactor) Run(w *state.World) {
	for wave := 0; wave < rules.MaxChain && w.Game.Rules.Triggers != 0 && r.gather(w); wave++ {
		slices.SortFunc(r.wave, inOrder)
		r.fireWave(w, wave == 0)
	}
	for _, row := range r.counted {
		r.chained[row] = 0
	}
	r.counted = r.counted[:0]
	r.Forget(w)
}

// Forget drops all that wait.
func (r *Reactor) Forget(w *state.World) {
	for _, c := range w.Chunks {
		c.Requests.Reactions.Forget()
	}
	w.Serial.Requests.Reactions.Forget()
}

func (r *Reactor) fireWave(w *state.World, first bool) {
	var last *state.Firing // of the level's
	for i := range r.wave {
		f := &r.wave[i]
		if f.Reaction.Piece != 0 {
			if !comesTooLate(w, f, last) {
				fireInLevel(w, f)
				last = f
			}
		} else if self, lives := w.Serial.Find(f.Self); lives && (first || r.affords(self)) {
			fire(self, f)
		}
		actor.Refresh(&w.Serial)
	}
}

// comesTooLate reports whether a zone has been disabled before an actor's turn in it.
// So of two who reach a pickup on one tick, only one gets it.
func comesTooLate(w *state.World, f, last *state.Firing) bool {
	const within = compiled.OnEnter | compiled.OnInside | compiled.OnOccupied
	sameTurn := last != nil && last.Reaction.Piece == f.Reaction.Piece && last.Other == f.Other
	return f.Reaction.Trigger&within != 0 && !sameTurn && !pieces.Enabled(w, int(f.Reaction.Piece))
}

// gather judges the reactions that wait, and reports whether any is to fire.
func (r *Reactor) gather(w *state.World) bool {
	r.wave = r.wave[:0]
	for _, c := range w.Chunks {
		r.take(&w.Serial, &c.Requests.Reactions)
	}
	r.take(&w.Serial, &w.Serial.Requests.Reactions)
	return len(r.wave) > 0
}

// take judges through one chunk what waits in another, or in the same. The first one's own turn must come last.
func (r *Reactor) take(c *state.Chunk, from *state.Reactions) {
	for i := range from.Kills {
		kill := &from.Kills[i]
		if killer, lives := c.Find(kill.Self); lives {
			actor.Raise(killer, &actor.Cause{Trigger: compiled.OnKill, Other: kill.Other, Blow: &kill.Blow})
		}
	}
	for i := range from.Triggered {
		t := &from.Triggered[i]
		if self := c.Party(t.Self); self.Present && actor.CanReact(self.Actor, t.Reaction) {
			actor.Judge(actor.Between(c, self, c.Party(t.Other), &t.Blow, t.Level), t, mgl32.Vec2{})
		}
	}
	r.wave = append(r.wave, from.Firings...)
	from.Kills, from.Triggered, from.Firings = from.Kills[:0], from.Triggered[:0], from.Firings[:0]
}

// inOrder goes by the rules and by what can be seen. Only between twins does it go by id.
func inOrder(a, b state.Firing) int {
	if order := cmp.Or(a.Reaction.Number-b.Reaction.Number, cmp.Compare(a.Key, b.Key)); order != 0 {
		return order
	}
	if a.Reaction.Piece != 0 { // each actor has its turn with all of a piece's reactions
		return cmp.Or(cmp.Compare(a.Other, b.Other), a.Reaction.Place-b.Reaction.Place)
	}
	return cmp.Or(slices.Compare(a.Values, b.Values), cmp.Compare(a.Level, b.Level),
		cmp.Compare(a.Self, b.Self), cmp.Compare(a.Other, b.Other))
}

// affords counts a firing that another set off, and reports whether it is within the actor's share.
func (r *Reactor) affords(a state.Actor) bool {
	if ids := a.Chunk.Actors.IDs; len(r.chained) < len(ids) {
		r.chained = append(r.chained, make([]int32, cap(ids)-len(r.chained))...)
	}
	if r.chained[a.Row] == 0 {
		r.counted = append(r.counted, a.Row)
	}
	r.chained[a.Row]++
	return r.chained[a.Row] <= rules.MaxChained
}
