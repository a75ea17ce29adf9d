package pieces

import (
	"cmp"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/state"
)

// Zones takes stock of who is in a world's zones, with the memory that it reuses.
type Zones struct {
	world   *state.World
	moved   bool
	finders []*finder // by chunk
	// crossings is all the finders', by row.
	crossings []crossing
	// tallies is by zone, and is left zero. Tallied lists those in use.
	tallies []tally
	tallied []int
}

// A tally sums up one zone's crossings.
type tally struct {
	used, wasEmpty bool
	// first is the other party of an occupied, and last that of a vacated.
	first, last witness
}

// A witness is one of the actors that cross a zone together. It is chosen by what can be seen of them.
type witness struct {
	party state.Party
	key   uint64
}

func (best *witness) consider(a state.Actor) {
	key := sceneOf(a.World(), a.Party()).Key()
	if !best.party.Present || key < best.key || key == best.key && a.ID() < best.party.ID() {
		*best = witness{a.Party(), key}
	}
}

// Stages is how many times [Zones.Report] is called for each [Zones.Find], with the reactions fired after each.
// Leaving comes before entering, so that of two zones that touch, the one entered has the last word.
// Only those that were passed within the tick are left after that.
const Stages = 3

// Find works out who has entered and left each zone, and reports whether anybody has. With moved, it is the tick's
// first look.
func (z *Zones) Find(w *state.World, moved bool) (found bool) {
	z.world, z.moved, w.Serial.ZonesStale = w, moved, false
	if w.Level.Due().Recount != 0 {
		Recount(w)
	}
	for len(z.finders) < len(w.Chunks) {
		z.finders = append(z.finders, new(finder))
	}
	w.Workers.Run(len(w.Chunks), z)
	z.crossings = z.crossings[:0]
	for _, f := range z.finders[:len(w.Chunks)] {
		z.crossings = append(z.crossings, f.found...)
	}
	z.count()
	return len(z.crossings) > 0
}

// Do makes Zones an ecs.Job.
func (z *Zones) Do(piece int) { z.finders[piece].find(z.world.Chunks[piece], z.moved) }

// count brings the zones' counts up to date, so that every reaction of the tick reads the same ones.
func (z *Zones) count() {
	w := z.world
	if z.tallies == nil {
		z.tallies = make([]tally, len(w.Level.Pieces)+1)
	}
	for _, zone := range z.tallied {
		z.tallies[zone] = tally{}
	}
	z.tallied = z.tallied[:0]
	for _, c := range z.crossings {
		count := &w.Level.Piece(int(c.zone)).Count
		if t := &z.tallies[c.zone]; c.kind != stayed && listens(w, int(c.zone), compiled.OnOccupied|compiled.OnVacated) {
			if !t.used {
				t.used, t.wasEmpty, z.tallied = true, *count <= 0, append(z.tallied, int(c.zone))
			}
			if c.kind != left {
				t.first.consider(w.Serial.Actor(c.row))
			}
			if c.kind != entered {
				t.last.consider(w.Serial.Actor(c.row))
			}
		}
		*count += [...]int32{left: -1, entered: 1, stayed: 0}[c.kind]
	}
}

// Report gives the events of one of the [Stages], and sets off their reactions.
func (z *Zones) Report(stage int) {
	w := z.world
	for _, c := range z.crossings {
		switch a := w.Serial.Actor(c.row); {
		case stage == 0 && c.kind == left, stage == 2 && c.kind == passed:
			a.Emit(components.ZoneLeft).SetPiece(int(c.zone))
			raise(w, int(c.zone), compiled.OnLeave, a.Party())
		case stage == 1 && (c.kind == entered || c.kind == passed):
			a.Emit(components.ZoneEntered).SetPiece(int(c.zone))
			raise(w, int(c.zone), compiled.OnEnter, a.Party())
		case stage == 1 && c.kind == stayed:
			all, ticks := w.Game.Rules.Level.ReactionsOf(int(c.zone)).List, a.Tick()-c.since
			for i := range all {
				if all[i].Trigger == compiled.OnInside && ticks%all[i].Every == 0 {
					judge(w, &all[i], a.Party())
				}
			}
		}
	}
	for _, zone := range z.tallied {
		t := &z.tallies[zone]
		switch anyEntered, empty := t.first.party.Present, w.Level.Piece(zone).Count <= 0; {
		case stage == 1 && anyEntered && t.wasEmpty:
			raise(w, zone, compiled.OnOccupied, t.first.party)
		case stage == 0 && empty && !anyEntered, stage == 2 && empty && anyEntered:
			raise(w, zone, compiled.OnVacated, t.last.party)
		}
	}
}

// Depart takes an actor that is about to be removed out of its zones. [ReportDepartures] must follow.
func Depart(a state.Actor) {
	level := &a.World().Level
	for _, stay := range a.Stays() {
		if zone := int(stay.Zone); zone != 0 {
			level.Piece(zone).Count--
			level.Departed = append(level.Departed, state.Departure{Zone: zone, Character: a.Character()})
			a.Emit(components.ZoneLeft).SetPiece(zone)
		}
	}
}

// ReportDepartures sets off the zones' reactions to those. Of the other party, only the character is known.
func ReportDepartures(w *state.World) {
	all := w.Level.Departed
	slices.SortFunc(all, func(a, b state.Departure) int {
		return cmp.Or(a.Zone-b.Zone, cmp.Compare(a.Character.Name, b.Character.Name))
	})
	for i, gone := range all {
		raise(w, gone.Zone, compiled.OnLeave, state.Party{Character: gone.Character})
		if last := i+1 == len(all) || all[i+1].Zone != gone.Zone; last && w.Level.Piece(gone.Zone).Count <= 0 {
			raise(w, gone.Zone, compiled.OnVacated, state.Party{Character: gone.Character})
		}
	}
	w.Level.Departed = all[:0]
}

// Recount makes the zones' counts those of the actors' stays, with no reaction.
func Recount(w *state.World) {
	for i := range w.Level.Pieces {
		w.Level.Pieces[i].Count = 0
	}
	for row := range int32(len(w.Actors.IDs)) {
		for _, stay := range w.Level.Stays.Of(row) {
			if stay.Zone != 0 {
				w.Level.Piece(int(stay.Zone)).Count++
			}
		}
	}
	w.Level.Due().Recount = 0
}

// Admit readies the zones for an actor whose row was written from outside. It drops the stays that name no zone.
func Admit(a state.Actor) {
	stays, level := a.Stays(), a.World().Game.Level
	if len(stays) == 0 {
		return
	}
	kept := slices.DeleteFunc(stays, func(stay components.Stay) bool {
		return stay.Zone == 0 || int(stay.Zone) > level.NamedCount() || !level.Named(int(stay.Zone)).Zone
	})
	slices.SortFunc(kept, func(a, b components.Stay) int { return cmp.Compare(a.Zone, b.Zone) })
	kept = slices.CompactFunc(kept, func(a, b components.Stay) bool { return a.Zone == b.Zone })
	for i := range kept {
		kept[i].Since = max(0, min(kept[i].Since, a.Tick()))
	}
	if a.Role() == components.Authority {
		a.World().Level.Due().Recount = 1
	}
}
