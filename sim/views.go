package sim

import (
	"errors"
	"fmt"
	"iter"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/systems"
)

// View is what other players are shown of an entity: rounded, and small. Package netcode sends views,
// and these calls are for it and its like. All but [World.Place] and [World.Places] are for between steps.
type View = []uint32

// ViewSize is the length of each of the game's views.
func (g *Game) ViewSize() int { return g.viewSize }

// RowSize is the length of an actor's row. See [World.AppendRow].
func (g *Game) RowSize() int { return rowHead + g.setup.Layout.Schema.RowSize(g.setup.Layout.Actors) }

// View fills a view of [Game.ViewSize] with an entity's.
func (w *World) View(id ID, into View) error {
	table, row, err := w.find(id, "view")
	if err == nil && len(into) != w.game.viewSize {
		err = fmt.Errorf("a view of this game has %d words, not %d", w.game.viewSize, len(into))
	}
	if err == nil {
		w.core.FillView(into, table, int32(row))
	}
	return err
}

// Show makes a proxy look as a view does, and spawns it if it is new. A product takes its state through
// the same code as on the authority, with the event. Apart from a new entity and a dropped product, it
// leaves the position to [World.Slide].
func (w *World) Show(id ID, view View) error {
	if err := errors.Join(w.between("show"), w.core.CheckView(view)); err != nil {
		return err
	}
	if w.Has(id) { // the error for a new one would allocate
		if role, _ := w.Role(id); role != Proxy {
			return fmt.Errorf("%v is no proxy", id)
		}
	}
	w.noteOverwritten("World.Show")
	return w.core.Show(id, view)
}

// Slide moves a proxy.
func (w *World) Slide(id ID, position mgl32.Vec3) error {
	table, row, err := w.find(id, "slide")
	switch {
	case err != nil:
		return err
	case w.core.RolesOf(table)[row] != Proxy:
		return fmt.Errorf("%v is no proxy", id)
	case !(position.ApproxFuncEqual(mgl32.Vec3{}, func(at, _ float32) bool { return mgl32.Abs(at) <= 1<<15 })):
		return fmt.Errorf("the position %v is far outside the world", position)
	}
	w.noteOverwritten("World.Slide")
	w.core.Slide(table, int32(row), position)
	return nil
}

// Place returns where any entity is. A parallel system is refused an actor outside its share, which may be
// moving: [World.Look] sees those.
func (w *World) Place(id ID) (mgl32.Vec3, error) {
	table, ok := w.core.Store.TableOf(id)
	if !ok {
		return mgl32.Vec3{}, fmt.Errorf("%v: %w", id, ErrNoEntity)
	}
	row, _ := w.core.Store.Locate(table, id)
	if w.outOfReach(table, row) {
		_, err := w.locate(id)
		return mgl32.Vec3{}, err
	}
	return w.place(table, row), nil
}

// outOfReach reports whether a row is an actor that another worker may be moving.
func (w *World) outOfReach(table ecs.Table, row int) bool {
	lo, hi := w.rows()
	return w.core.Stepping && table == w.core.Layout.Actors && (row < int(lo) || row >= int(hi))
}

func (w *World) place(table ecs.Table, row int) mgl32.Vec3 {
	inParallel := w.core.Stepping && w.scope != nil // where a loaded product's cart may be moving
	if table == w.core.Layout.Products && !inParallel {
		return w.core.ProductPlace(int32(row))
	}
	return w.core.PositionsOf(table)[row].Vec3
}

// Places goes through every actor, product and projectile, and where it is.
// In a parallel system, the actors are those of its share.
func (w *World) Places() iter.Seq2[ID, mgl32.Vec3] {
	return func(yield func(ID, mgl32.Vec3) bool) {
		for table := range ecs.Table(systems.Tables) {
			for row, id := range w.core.Store.IDs(table) {
				if !w.outOfReach(table, row) && !yield(id, w.place(table, row)) {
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
	w.core.Seek(tick)
	return nil
}

// Poll returns the input that a source gives one actor on the next tick, and leaves the actor as it was.
// The source is fed a batch of only that actor, whose First is the index given and whose controls are last.
// So a bot that plays a whole world can also play through a client.
func (w *World) Poll(source InputSource, id ID, index int, last Input) (Input, error) {
	if source == nil {
		return Input{}, errors.New("poll: the input source is nil")
	}
	row, err := w.simulated(id)
	if err = errors.Join(err, w.between("poll")); err != nil {
		return Input{}, err
	}
	core, before := w.core, w.core.SaveControls(row)
	defer core.RestoreControls(row, before)
	if !core.SetInput(row, &last) {
		return Input{}, badMove(id, last.Move)
	}
	if core.Latches[row] = 0; len(core.Fighters) > 0 {
		core.Fighters[row].Trail = 0
	}
	p := &w.outside
	if p.lone == nil {
		p.lone = &World{match: w.match, scope: &systems.Chunk{World: core}}
	}
	p.lone.scope.Cover(row)
	p.batch = Batch{First: index, IDs: core.IDs[row : row+1 : row+1], Tick: core.Tick, World: p.lone, core: p.lone.scope}
	source.Feed(&p.batch)
	input, err := w.Input(id)
	return input, errors.Join(err, p.batch.err)
}
