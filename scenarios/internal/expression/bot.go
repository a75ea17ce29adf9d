package expression

import (
	"github.com/expr-lang/expr/ast"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/sim"
)

// botFunctions are the functions that need nothing of the run so far, nor of other actors.
var botFunctions = []string{"abs", "ceil", "distance", "floor", "max", "min", "near", "round", "sqrt"}

// BotCondition compiles a condition on self, which has some traits, and on target. It reads only what a
// bot can see inside a step: see [Watcher.Regard].
func (s *Scope) BotCondition(source string, traits *Traits) (*Expression, []error) {
	if _, made := s.botScopes[traits]; !made {
		names := term{kind: recordKind}
		names.add("self", s.actorFields(subject{}, traits, false))
		names.add("target", s.targetFields())
		for _, name := range []string{"tick", "time"} {
			names.add(name, s.clock(name))
		}
		s.botScopes[traits] = &names
	}
	return s.compile(source, func(c *compiler, node ast.Node) term {
		c.botScope = s.botScopes[traits]
		return c.want(truthKind, node)
	})
}

// Regard turns a zero watcher to one bot and its enemy, whose ID is 0 if there is none.
func (w *Watcher) Regard(world *sim.World, self sim.ID, target sim.Sighting) {
	w.world, w.actors, w.target = world, append(w.actors[:0], self), target
	w.Refresh()
}

func (s *Scope) targetFields() term {
	seen := func(read func(*Watcher) float32) term {
		return number(func(w *Watcher) float64 {
			if w.target.ID == 0 {
				return noValue
			}
			return decimal(read(w))
		})
	}
	position, modes := term{kind: listKind}, s.game.ModeNames()
	for axis, label := range "xyz" {
		position.add(string(label), seen(func(w *Watcher) float32 { return w.target.Position[axis] }))
	}
	record := term{kind: recordKind}
	record.add("position", position)
	distance := func(w *Watcher) float32 { return exact.Len(w.target.Position.Sub(w.stateAt(0).Position)) }
	record.add("distance", seen(distance))
	record.add("health", seen(func(w *Watcher) float32 { return w.target.Health }))
	record.add("exists", truth(func(w *Watcher) bool { return w.target.ID != 0 }))
	record.add("grounded", truth(func(w *Watcher) bool { return w.target.Mode.Grounded }))
	record.add("stunned", truth(func(w *Watcher) bool { return w.target.Mode.Is(components.Stunned) }))
	record.add("mode", term{kind: nameKind, check: orEmpty(s.among("mode", modes)), name: func(w *Watcher) string {
		if w.target.ID == 0 {
			return ""
		}
		return modes[w.target.Mode.Mode]
	}})
	action := term{kind: nameKind, name: func(w *Watcher) string { return s.game.ActionName(w.target.Action) }}
	if actions := s.namesOf(counter{}, func(t *Traits) []string { return t.Actions }); actions != nil {
		action.check = orEmpty(s.among("action", actions))
	}
	record.add("action", action)
	return record
}
