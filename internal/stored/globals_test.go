package stored_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/internal/stored"
	"github.com/riposte-sim/riposte/sim"
)

type lever struct{ Pulls int32 }

// gameWith returns a game whose worlds have a lever for each name.
func gameWith(names ...string) (game *sim.Game, leversOf func(*sim.World) []lever) {
	game = simtest.Must(sim.Compile(sim.Config{}))
	schema := &access.State(game.NewWorld(0)).Game.Layout.Schema
	column := ecs.AddGlobal[lever](schema, ecs.GlobalColumn{Name: "Lever", Width: len(names), SlotNames: names})
	return game, func(w *sim.World) []lever { return column.Of(access.State(w).Store) }
}

func TestTheSlotsOfTheWorldsColumnsGoByName(t *testing.T) {
	game, leversOf := gameWith("a", "", "b", "gone", "unused", "")
	w := game.NewWorld(1)
	copy(leversOf(w), []lever{{1}, {2}, {3}, {4}, {0}, {6}})

	changed, changedLevers := gameWith("new", "b", "", "", "", "a")
	next, losses, err := w.Reload(changed)
	simtest.Check(err)
	if got := changedLevers(next); !slices.Equal(got, []lever{{0}, {3}, {2}, {6}, {0}, {1}}) {
		t.Errorf("the levers are %v", got)
	}
	if fmt.Sprint(losses) != "[the lever gone is gone]" {
		t.Error(losses)
	}
	if d, differs := stored.DiffGlobals(access.State(w), access.State(next)); differs {
		t.Error(d)
	}
	changedLevers(next)[1].Pulls = 9
	d, _ := stored.DiffGlobals(access.State(w), access.State(next))
	if d.String() != `the world's Lever["b"].Pulls is 3 against 9` {
		t.Error(d)
	}

	bare, _ := gameWith()
	if _, losses, err := w.Reload(bare); err != nil || len(losses) != 4 { // three names, and the field of the unnamed
		t.Errorf("with no levers: %v, %v", losses, err)
	}
}

func TestTheWidestColumnIsSaved(t *testing.T) {
	names := make([]string, stored.MaxValueSize/4)
	for i := range names {
		names[i] = fmt.Sprint(i)
	}
	game, leversOf := gameWith(names...)
	w := game.NewWorld(1)
	leversOf(w)[len(names)-1].Pulls = 1
	if next, losses, err := w.Reload(game); err != nil || len(losses) > 0 || next.Hash() != w.Hash() {
		t.Errorf("%v, %v", losses, err)
	}
}
