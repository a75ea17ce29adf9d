package pieces

import (
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/systems/state"
)

// ForeseeRenewals keeps a replica's timed switches from running out while others stand in a zone that renews them.
// Only the authority runs those actors' reactions, and its word comes too late for a short timer.
func ForeseeRenewals(w *state.World) {
	now, was, coming := w.Match.Tick, w.LevelAt(w.Match.Tick), w.Serial.Level()
	prolong := func(numbers []int, enabled bool) {
		for _, number := range numbers {
			if piece := w.Level.Piece(number); piece.Back != 0 && Enabled(w, number) == enabled {
				piece.Back = max(piece.Back, now+1)
			}
		}
	}
	for _, r := range w.Game.Rules.Level.Renewals {
		if !holdsOthers(w, r.Piece) {
			continue
		}
		prolong(r.Switches.Enable, true)
		prolong(r.Switches.Disable, false)
		for _, number := range r.Switches.Start {
			if was.Moving(number) && !coming.Moving(number) {
				coming.Start(number, 1)
			}
		}
		for _, number := range r.Switches.Stop {
			if !was.Moving(number) && coming.Moving(number) {
				coming.Stop(number, 1)
			}
		}
	}
}

// holdsOthers reports whether a zone counts more actors than this world simulates in it.
func holdsOthers(w *state.World, zone uint16) bool {
	others, isIn := w.Level.Piece(int(zone)).Count, func(stay components.Stay) bool { return stay.Zone == zone }
	for row := 0; others > 0 && row < len(w.Actors.Roles); row++ {
		if w.Actors.Roles[row] != components.Proxy && slices.ContainsFunc(w.Level.Stays.Of(int32(row)), isIn) {
			others--
		}
	}
	return others > 0
}
