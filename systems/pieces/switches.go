package pieces

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/state"
)

// Enabled reports whether a piece is there.
func Enabled(w *state.World, number int) bool {
	level := w.Serial.Level()
	return level.Enabled(number)
}

// SetEnabled makes a piece appear or vanish, at the doing of an actor or of nobody. It is switched the other way after
// some ticks, unless that is 0. Enabling makes it whole, unless it is there already.
func SetEnabled(w *state.World, number int, enabled bool, ticks ecs.Tick, by ecs.ID) {
	piece := w.Level.Piece(number)
	piece.Back = 0
	if ticks > 0 {
		piece.Back = max(w.Serial.Later(ticks)-1, 1)
		w.Level.Due().Back = min(w.Level.Due().Back, piece.Back)
	}
	if Enabled(w, number) == enabled {
		return
	}
	w.Level.Switches[number-1] = w.Game.Level.Named(number).SwitchFor(enabled)
	w.Level.Switched = append(w.Level.Switched, number)
	kind := components.PieceDisabled
	if enabled {
		kind, piece.Health = components.PieceEnabled, 0
	}
	w.Serial.Emit(kind, by).SetPiece(number)
}

// Apply does what a reaction does to the level.
func Apply(w *state.World, s *compiled.Switches, by ecs.ID) {
	for _, number := range s.Disable {
		SetEnabled(w, number, false, s.For, by)
	}
	for _, number := range s.Enable {
		SetEnabled(w, number, true, s.For, by)
	}
	level := w.Serial.Level()
	for _, number := range s.Stop {
		level.Stop(number, int32(s.For))
	}
	for _, number := range s.Start {
		level.Start(number, int32(s.For))
	}
}

// SwitchBack undoes the switches whose time is up on this tick.
func SwitchBack(w *state.World) {
	now, due := w.Match.Tick, w.Level.Due()
	if due.Back > now && !w.Game.WakeAll {
		return
	}
	next := ecs.Never
	for i := range w.Level.Pieces {
		if back := w.Level.Pieces[i].Back; back > now {
			next = min(next, back)
		} else if back != 0 {
			SetEnabled(w, i+1, !Enabled(w, i+1), 0, 0)
		}
	}
	due.Back = next
}
