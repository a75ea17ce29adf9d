package sim

import (
	"errors"
	"fmt"
	"iter"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/replication"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/input"
	"github.com/riposte-sim/riposte/systems/shop"
	"github.com/riposte-sim/riposte/systems/state"
)

// View is what other players are shown of an entity: rounded, small, and with only the components of [ScopeAll].
// Package netcode sends views, and these calls are for it and its like.
// All but [World.Place] and [World.Places] are for between steps.
type View = []uint32

// ViewSize is the length of each of the game's views.
func (g *Game) ViewSize() int { return g.viewSize }

// RowSize is the length of an actor's row. See [World.AppendRow].
func (g *Game) RowSize() int { return rowHead + g.core.Layout.Schema.RowSize(state.ActorTable) }

// OwnerRowSize is how much of that row its player may be sent. The rest is the components of [ScopeServer].
func (g *Game) OwnerRowSize() int { return g.RowSize() - g.core.Layout.ScopeBytes(ScopeServer) }

// View fills a view of [Game.ViewSize] with an entity's.
func (w *World) View(id ID, into View) error {
	table, row, err := w.find(id, "view")
	if err == nil && len(into) != w.game.viewSize {
		err = fmt.Errorf("a view of this game has %d words, not %d", w.game.viewSize, len(into))
	}
	if err == nil {
		replication.Fill(w.core, into, table, int32(row))
	}
	return err
}

// Show makes a proxy look as a view does, and spawns it if it is new. A product takes its state through
// the same code as on the authority, with the event. Apart from a new entity and a dropped product, it
// leaves the position to [World.Slide].
func (w *World) Show(id ID, view View) error {
	if err := errors.Join(w.between("show"), replication.CheckView(w.core, view)); err != nil {
		return err
	}
	if w.Has(id) { // the error for a new one would allocate
		if role, _ := w.Role(id); role != Proxy {
			return fmt.Errorf("%v is no proxy", id)
		}
	}
	w.noteOverwritten("World.Show")
	return replication.Show(w.core, id, view)
}

// Slide moves a proxy.
func (w *World) Slide(id ID, position mgl32.Vec3) error {
	table, row, err := w.find(id, "slide")
	switch {
	case err != nil:
		return err
	case w.core.RolesOf(table)[row] != Proxy:
		return fmt.Errorf("%v is no proxy", id)
	}
	if err := replication.Slide(w.core, table, int32(row), position); err != nil {
		return err
	}
	w.noteOverwritten("World.Slide")
	return nil
}

// Place returns where any entity is. A parallel system is refused an actor outside its share, which may be
// moving: [World.Look] sees those.
func (w *World) Place(id ID) (mgl32.Vec3, error) {
	table, ok := w.core.Store.TableOf(id)
	if !ok {
		if a, isNew := w.newborn(id); isNew {
			return *a.Position(), nil
		}
		return mgl32.Vec3{}, fmt.Errorf("%v: %w", id, ErrNoEntity)
	}
	row, _ := w.core.Store.Locate(table, id)
	if w.outOfReach(table, row) {
		_, err := w.locate(id)
		return mgl32.Vec3{}, err
	}
	return w.placeOf(table, row), nil
}

// outOfReach reports whether a row is an actor that another worker may be moving.
func (w *World) outOfReach(table ecs.Table, row int) bool {
	lo, hi := w.span()
	return w.core.Stepping && table == state.ActorTable && (row < int(lo) || row >= int(hi))
}

func (w *World) placeOf(table ecs.Table, row int) mgl32.Vec3 {
	inParallel := w.core.Stepping && w.scope != nil // where a loaded product's cart may be moving
	if table == state.ProductTable && !inParallel {
		return shop.Place(w.core, int32(row))
	}
	return w.core.PositionsOf(table)[row].Vec3
}

// Places goes through every actor, product and projectile, and where it is.
// In a parallel system, the actors are those of its share.
func (w *World) Places() iter.Seq2[ID, mgl32.Vec3] {
	return func(yield func(ID, mgl32.Vec3) bool) {
		for table := range ecs.Table(state.Tables) {
			for row, id := range w.core.Store.IDs(table) {
				if !w.outOfReach(table, row) && !yield(id, w.placeOf(table, row)) {
					return
				}
			}
		}
	}
}

// Seek sets the tick that the next step runs, and changes nothing else. With [World.WriteRow] it takes
// a predicted actor back to a state that the authority has sent.
func (w *World) Seek(tick Tick) error {
	if err := w.between("seek"); err != nil {
		return err
	}
	if tick < 0 || tick > MaxTicks {
		return fmt.Errorf("seek to %d: %w", tick, ErrOutOfTicks)
	}
	w.noteOverwritten("World.Seek")
	replication.Seek(w.core, tick)
	return nil
}

// Poll returns the input that a source gives one actor on the next tick, and leaves the actor as it was.
// The source is fed a batch of only that actor, whose First is the index given and whose controls are last.
// So a bot that plays a whole world can also play through a client.
func (w *World) Poll(source InputSource, id ID, index int, last Input) (Input, error) {
	if source == nil {
		return Input{}, errors.New("poll: the input source is nil")
	}
	a, err := w.simulated(id)
	if err := errors.Join(err, w.between("poll")); err != nil {
		return Input{}, err
	}
	var before savedControls
	before.save(a)
	defer before.restore(a)
	if !input.Set(a, &last) {
		return Input{}, w.game.badInput(id, &last)
	}
	w.core.Actors.Latches[a.Row] = 0
	input.SetTrail(a, 0)
	p := &w.outside
	if p.lone == nil {
		p.lone = &World{match: w.match, scope: new(w.core.NewChunk())}
	}
	c := p.lone.scope
	c.Lo, c.Hi, c.Coming = a.Row, a.Row+1, w.Tick()
	p.batch = Batch{First: index, IDs: w.core.Actors.IDs[c.Lo:c.Hi:c.Hi], Tick: w.Tick(), World: p.lone, core: c}
	source.Feed(&p.batch)
	actor.Refresh(c)
	given, err := w.Input(id)
	return given, errors.Join(err, p.batch.err)
}
