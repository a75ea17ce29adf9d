package sim

import (
	"fmt"
	"math"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/pieces"
)

// The kinds of event of a level that changes. [Game.PieceName] names their [components.Event.Piece].
const (
	ZoneEntered   = components.ZoneEntered
	ZoneLeft      = components.ZoneLeft
	PieceEnabled  = components.PieceEnabled
	PieceDisabled = components.PieceDisabled
	PieceHit      = components.PieceHit
	PieceBroken   = components.PieceBroken
)

// Piece is the state of a named piece or zone of the level, in one world.
type Piece struct {
	Enabled bool
	// Health and MaxHealth are 0 for one that takes no hits.
	Health, MaxHealth float32
	// Moving says that it is a platform that runs, and so is not waiting to be started.
	Moving bool
	// Count is the actors that a zone holds.
	Count int
	// TicksLeft is the steps until it is switched the other way, or 0 if it stays as it is.
	TicksLeft int
}

// piece numbers one of some kind.
func (g *Game) piece(name string, kind facts.PieceKind) (number int, err error) {
	number = g.core.Level.Number(name)
	switch {
	case number == 0:
		return 0, unknown("piece or zone", name, g.level.Pieces())
	case kind == facts.ZonePiece && !g.core.Level.Named(number).Zone:
		return 0, fmt.Errorf("the piece %s is not a zone", document.Quote(name))
	case kind == facts.PlatformPiece && len(g.core.Level.Named(number).Platforms) == 0:
		return 0, fmt.Errorf("the piece %s is not a platform", document.Quote(name))
	}
	return number, nil
}

// Piece returns the state of a named piece or zone.
func (w *World) Piece(name string) (Piece, error) {
	number, err := w.game.piece(name, facts.AnyPiece)
	if err != nil {
		return Piece{}, err
	}
	level, state := w.chunk().Level(), w.core.Level.Piece(number)
	piece := Piece{
		Enabled: level.Enabled(number), Moving: level.Moving(number), Count: int(state.Count),
		Health: float32(actor.OfPiece(w.chunk(), facts.Health, number)), MaxHealth: level.Named(number).Health,
	}
	if state.Back != 0 {
		piece.TicksLeft = int(state.Back + 1 - w.chunk().Coming)
	}
	return piece, nil
}

// InZone appends the actors that a zone holds, in the order of [World.IDs]. Zones take stock once a tick, after the
// hits. A client's world knows only whether its own actor is in one, though [Piece.Count] counts everybody.
func (w *World) InZone(name string, out []ID) ([]ID, error) {
	number, err := w.game.piece(name, facts.ZonePiece)
	if err != nil {
		return out, err
	}
	isIn := func(stay components.Stay) bool { return int(stay.Zone) == number }
	lo, hi := w.span()
	for row, left := lo, w.core.Level.Piece(number).Count; row < hi && left > 0; row++ {
		if slices.ContainsFunc(w.core.Level.Stays.Of(row), isIn) {
			out, left = append(out, w.core.Actors.IDs[row]), left-1
		}
	}
	return out, nil
}

// ZonesOf appends the names of the zones that hold an actor, in the order of [Game.PieceNames].
func (w *World) ZonesOf(id ID, out []string) ([]string, error) {
	a, err := w.locate(id)
	if err != nil {
		return out, err
	}
	for _, stay := range a.Stays() {
		if stay.Zone != 0 {
			out = append(out, w.game.PieceName(int(stay.Zone)))
		}
	}
	return out, nil
}

// SetEnabled makes a named piece or zone appear or vanish. One that appears is whole, and moves the actors that it
// surrounds clear, or crushes them. That has happened when the call returns or, in a system, when the system does.
func (w *World) SetEnabled(name string, enabled bool) error { return w.SetEnabledFor(name, enabled, 0) }

// SetEnabledFor is [World.SetEnabled], and switches the piece the other way after some ticks, unless that is 0.
func (w *World) SetEnabledFor(name string, enabled bool, ticks int) error {
	if ticks < 0 || ticks > int(MaxTicks) {
		return fmt.Errorf("piece %s: %d ticks is not from 0 to %d", document.Quote(name), ticks, MaxTicks)
	}
	call := Call{Kind: CallDisable, Name: name, Number: ticks}
	if enabled {
		call.Kind = CallEnable
	}
	return w.changeLevel(call, facts.AnyPiece, func(number int) {
		pieces.SetEnabled(w.core, number, enabled, Tick(ticks), 0)
	})
}

// StartPlatform sets off a platform that waits or was stopped.
func (w *World) StartPlatform(name string) error {
	level := w.chunk().Level()
	return w.changeLevel(Call{Kind: CallStartPlatform, Name: name}, facts.PlatformPiece, func(number int) {
		level.Start(number, 0)
	})
}

// StopPlatform holds a platform where it is, until it is started.
func (w *World) StopPlatform(name string) error {
	level := w.chunk().Level()
	return w.changeLevel(Call{Kind: CallStopPlatform, Name: name}, facts.PlatformPiece, func(number int) {
		level.Stop(number, 0)
	})
}

// DamagePiece takes health from a piece that has some, as a hit does. The attacker may be 0.
func (w *World) DamagePiece(name string, amount float32, attacker ID) error {
	switch piece, err := w.Piece(name); {
	case err != nil:
		return err
	case piece.MaxHealth == 0:
		return fmt.Errorf("the piece %s has no health, and so takes no damage", document.Quote(name))
	case !(amount >= 0 && amount <= math.MaxFloat32):
		return fmt.Errorf("piece %s: damage is %v, but must be finite and not negative", document.Quote(name), amount)
	}
	if _, err := w.locate(attacker); attacker != 0 && err != nil {
		return err
	}
	call := Call{Kind: CallDamagePiece, Name: name, Amount: float64(amount), Other: attacker}
	return w.changeLevel(call, facts.AnyPiece, func(number int) {
		pieces.Damage(w.core, number, amount, attacker, components.NoAction)
	})
}

// changeLevel makes a call that changes the piece which it names.
func (w *World) changeLevel(call Call, kind facts.PieceKind, change func(number int)) error {
	number, err := w.game.piece(call.Name, kind)
	if err != nil {
		return err
	}
	if err := w.serial("a change to the level"); err != nil {
		return err
	}
	w.note(call)
	actor.Refresh(&w.core.Serial)
	w.core.Perception.NoteChange()
	w.hearNewborns()
	change(number)
	w.settle()
	return nil
}
