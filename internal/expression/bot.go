package expression

import (
	"fmt"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/internal/formula"
	"github.com/riposte-sim/riposte/sim"
)

// BotCondition compiles a condition on self, which has some traits, and on target. It reads only what a
// bot can see inside a step: see [Watcher.Regard].
func (s *Scope) BotCondition(source string, traits *Traits) (*Expression, []error) {
	if _, made := s.botLanguages[traits]; !made {
		names := map[string]term{
			"self": s.actorFields(subject{}, traits, false), "target": s.targetFields(),
			"tick": s.clock("tick"), "time": s.clock("time"),
		}
		lookUp := func(name string) (term, error) {
			if t, found := names[name]; found {
				return t, nil
			}
			return term{}, fmt.Errorf("a bot sees only self, target, tick and time, and not %s", name)
		}
		functions := formula.Arithmetic[*Watcher]()
		s.addLevel(functions)
		s.botLanguages[traits] = &language{
			LookUp: lookUp, Functions: functions, NoSuchFunction: "for a bot, that is an ",
			Speller: &s.speller,
		}
	}
	return s.compile(s.botLanguages[traits], source, formula.Condition)
}

// Regard turns a zero watcher to one bot and its enemy, whose ID is 0 if there is none.
func (w *Watcher) Regard(world *sim.World, self sim.ID, target sim.Sighting) {
	w.world, w.core, w.actors, w.target = world, nil, append(w.actors[:0], self), target
	if world != nil {
		w.core = access.State(world)
	}
	w.Refresh()
}

func (s *Scope) targetFields() term {
	seen := func(read func(*Watcher) float32) term {
		return formula.Numeric(func(w *Watcher) float64 {
			if w.target.ID == 0 {
				return formula.NoValue
			}
			return formula.Decimal(read(w))
		})
	}
	position, modes := term{Kind: formula.List}, s.game.ModeNames()
	for axis, label := range "xyz" {
		position.Add(string(label), seen(func(w *Watcher) float32 { return w.target.Position[axis] }))
	}
	record := term{Kind: formula.Record}
	record.Add("position", position)
	distance := func(w *Watcher) float32 { return exact.Len(w.target.Position.Sub(w.stateAt(0).Position)) }
	record.Add("distance", seen(distance))
	record.Add("health", seen(func(w *Watcher) float32 { return w.target.Health }))
	record.Add("exists", formula.Test(func(w *Watcher) bool { return w.target.ID != 0 }))
	record.Add("grounded", formula.Test(func(w *Watcher) bool { return w.target.Mode.Grounded }))
	record.Add("stunned", formula.Test(func(w *Watcher) bool { return w.target.Mode.Is(components.Stunned) }))
	record.Add("crouching", formula.Test(func(w *Watcher) bool { return w.target.Mode.Is(components.Crouching) }))
	isMode := formula.OrEmpty(s.speller.Among("mode", modes))
	record.Add("mode", term{Kind: formula.Name, Check: isMode, Name: func(w *Watcher) string {
		if w.target.ID == 0 {
			return ""
		}
		return modes[w.target.Mode.Mode]
	}})
	action := term{Kind: formula.Name, Name: func(w *Watcher) string { return s.game.ActionName(w.target.Action) }}
	if actions := s.namesOf(counter{}, func(t *Traits) []string { return t.Actions }); actions != nil {
		action.Check = formula.OrEmpty(s.speller.Among("action", actions))
	}
	record.Add("action", action)
	return record
}
