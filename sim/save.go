package sim

import (
	"bytes"
	"errors"
	"io"

	"github.com/riposte-sim/riposte/internal/stored"
	"github.com/riposte-sim/riposte/systems/state"
)

// SaveFormat is the version of the saves that this package writes, and the newest that it reads.
const SaveFormat = stored.Version

// Why a save cannot be loaded, for [errors.Is].
var (
	ErrSaveCutShort = stored.Format.CutShort
	ErrSaveDamaged  = stored.Format.Damaged
)

// Loss is something of a saved world's that the game which loaded it has no place for, and has ended.
// Its fields are What, such as "action"; Name, such as "brawler.jab"; IDs, the entities that had it; and
// RenamedTo, for a component's field whose values were kept under a new name.
type Loss = stored.Loss

// WriteSave writes all of the world's state, its extensions' too, between steps. A save holds names and not
// numbers, so any later version loads it, on any processor. It does not hold the game itself.
func (w *World) WriteSave(out io.Writer) error {
	if out == nil {
		return errors.New("write save: the writer is nil")
	}
	if err := w.between("write save"); err != nil {
		return err
	}
	return stored.Write(out, w.core, w.game.stored())
}

// LoadSave makes a world of what [World.WriteSave] wrote, and reads no further than its end. In the game that
// it was saved from, the world has the same hash and goes on the same. In a changed game the new numbers
// apply, and what has no place any more is ended and listed.
func (g *Game) LoadSave(in io.Reader) (*World, []Loss, error) {
	if in == nil {
		return nil, nil, errors.New("load save: the reader is nil")
	}
	var w *World
	losses, err := stored.Read(in, g.stored(), func(seed uint64) *state.World {
		w = g.NewWorld(seed)
		return w.core
	})
	if err != nil {
		return nil, nil, err
	}
	w.watched = w.core.Match.Features&state.HasPerception != 0
	return w, losses, nil
}

// Reload is hot reload: it returns a copy of the world that goes on in a changed game, as [Game.LoadSave] does.
// The copy has as many workers, and no journal. This world stays as it is.
func (w *World) Reload(game *Game) (*World, []Loss, error) {
	if game == nil {
		return nil, nil, errors.New("reload: the game is nil")
	}
	var save bytes.Buffer
	if err := w.WriteSave(&save); err != nil {
		return nil, nil, err
	}
	next, losses, err := game.LoadSave(&save)
	if err == nil {
		next.SetWorkers(w.workers)
		next.core.Replica = w.core.Replica
	}
	return next, losses, err
}

func (g *Game) describe() *stored.Game {
	digest := g.Digest()
	return &stored.Game{
		State: g.core, Names: stored.NamesOf(&g.core.Rules, g.events),
		Rules: digest.Rules, Level: digest.Level, LastTick: MaxTicks,
	}
}
