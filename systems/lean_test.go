package systems_test

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

// expectPlainZeros checks the value that each optional column gives for all its rows while it has none.
func expectPlainZeros(t *testing.T, w *sim.World) {
	t.Helper()
	columns := 0
	for field, column := range reflect.ValueOf(&access.State(w).Actors).Elem().Fields() {
		if !strings.HasPrefix(field.Type.Name(), "Optional[") {
			continue
		}
		columns++
		if zero := column.FieldByName("zero"); !zero.IsZero() {
			t.Fatalf("seed %d, before tick %d, the zero of %s is %+v", w.Seed(), w.Tick(), field.Name, zero)
		}
	}
	if columns == 0 {
		t.Fatal("no column is optional")
	}
}

// Feed makes a caller an input source.
func (c *caller) Feed(b *sim.Batch) {
	for i := range b.IDs {
		b.Set(i, c.trailing())
	}
}

func (c *caller) trailing() sim.Input {
	input := c.input()
	input.Trail = components.Trail(c.next(256))
	return input
}

// callRarely makes one of the API calls that call and replicate leave out.
func (c *caller) callRarely() {
	switch c.next(24) {
	case 0:
		_, _ = c.Poll(c, c.id(), 0, c.trailing())
	case 1:
		_, _ = c.StepFrom(c)
	case 2, 3:
		in := c.trailing()
		edit := sim.Edit{
			ID: c.id(), Parts: sim.EditParts(c.next(int(sim.EditComponents))), Move: in.Move, Facing: in.Move,
			Aim: in.Aim, Held: in.Held, Pressed: in.Pressed, Target: in.Target, Trail: in.Trail,
		}
		_ = c.Edit(edit)
		_, _, _ = c.StepEdits([]sim.Edit{edit})
	case 4:
		view := make(sim.View, c.Game().ViewSize())
		_ = c.View(c.id(), view)
		_ = c.Show(c.id(), view)
		_ = c.Slide(c.id(), c.vector())
	case 5:
		c.Watch()
		_, _ = c.Look(c.id())
		_, _ = c.Effects(c.id(), nil)
	}
}

func TestNoCallWritesToTheZeroOfAColumnThatALeanWorldLacks(t *testing.T) {
	game, random := fairground(sim.Shortcuts{}), rand.NewChaCha8([32]byte{1})
	start := func(seed uint64) *caller {
		c := &caller{World: game.NewWorld(seed)}
		for _, place := range []vec{{}, {2.5, 0, 0}, {-11, 0, -11}, {6.5, 0.3, 7.5}, {13.9, 0, 0}} {
			c.keep(simtest.Must(c.Spawn(sim.Actor{Position: place})), nil)
		}
		return c
	}
	faster := simtest.Must(sim.Compile(sim.Config{TickRate: 90}))
	c, script := start(0), make([]byte, 256)
	var lean sim.Snapshot
	for tick := range 6000 {
		if tick%300 == 0 {
			c = start(uint64(tick))
		}
		c.Save(&lean)
		_, _ = random.Read(script)
		c.script = script
		c.call()
		c.callRarely()
		c.replicate()
		expectPlainZeros(t, c.World)
		if access.State(c.World).Expanded() { // by a stun, a product or a fighter: go back to before that
			c.World = game.NewWorld(0)
			simtest.Check(c.Restore(&lean))
		}
		for _, id := range c.IDs() {
			simtest.Check(c.SetRole(id, sim.Authority))
		}
		simtest.Mash(c.World)
		c.Step()
		expectPlainZeros(t, c.World)
		if access.State(c.World).Expanded() {
			t.Fatalf("before tick %d, the world is not lean", c.Tick())
		}
		if tick%300 == 299 {
			loaded, _, err := c.Reload(faster)
			expectPlainZeros(t, simtest.Must(loaded, err))
		}
	}
}
