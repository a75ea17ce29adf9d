package expression

import (
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/formula"
	"github.com/riposte-sim/riposte/sim"
)

// addRecord adds the fields that follow the run so far.
func (s *Scope) addRecord(a subject, record *term) {
	add := func(name string, read func(*combatStats) float64) {
		field := formula.Numeric(func(w *Watcher) float64 {
			return formula.Decimal(float32(read(&w.combatStats[a.number(w)])))
		})
		field.Used = func() { s.needsCombatStats = true }
		record.Add(name, field)
	}
	add("damage_dealt", func(s *combatStats) float64 { return s.dealt })
	add("damage_taken", func(s *combatStats) float64 { return s.taken })
	add("longest_combo", func(s *combatStats) float64 { return s.longestCombo })
	record.Add("score", formula.Numeric(func(w *Watcher) float64 { return formula.Decimal(float32(a.state(w).Score)) }))
	record.Add("won", term{Kind: formula.Truth, Read: func(w *Watcher) float64 {
		survivor, decided := w.winning()
		if !decided {
			return formula.NoValue
		}
		team := w.teamOf(survivor)
		return formula.OneIf(survivor == a.number(w) || team != "" && team == w.teamOf(a.number(w)))
	}})
}

// addSkills adds the fields that have a value for each action.
func (a subject) addSkills(record *term, traits *Traits) {
	each := func(label string, field func(action string) term) {
		byAction := term{Kind: formula.Record, Open: traits == nil}
		if traits != nil {
			for _, action := range traits.Actions {
				byAction.Add(action, field(action))
			}
		}
		record.Add(label, byAction)
	}
	ofSkill := func(label string, read func(sim.Skill) int) {
		each(label, func(action string) term {
			return formula.Numeric(func(w *Watcher) float64 {
				if !w.hasAction(a.number(w), action) {
					return formula.NoValue
				}
				skill, _ := w.world.Skill(w.actors[a.number(w)], action)
				return float64(read(skill))
			})
		})
	}
	ofSkill("cooldowns", func(s sim.Skill) int { return int(s.Cooldown) })
	ofSkill("charges", func(s sim.Skill) int { return s.Charges })
	ofSkill("levels", func(s sim.Skill) int { return s.Level })
	each("ready", func(action string) term {
		return formula.Test(func(w *Watcher) bool {
			if !w.hasAction(a.number(w), action) {
				return false
			}
			why, err := w.world.CanStart(w.actors[a.number(w)], action)
			return err == nil && why == components.CanStart
		})
	})
}

func (w *Watcher) dead(actor int) bool {
	if w.inRow(actor) {
		return w.core.Actors.Modes[actor].Is(components.Dead)
	}
	return w.stateAt(actor).Dead
}

func (w *Watcher) teamOf(actor int) string { return w.scope.teams[w.scope.actors.EntryOf(actor)] }

// standing counts the sides that are alive, up to 2, and finds a survivor. An actor with no team is a side.
// One that is still to come keeps its side alive.
func (w *Watcher) standing() (survivor, sides int) {
	var leading string
	for i := range w.scope.actors.Entries {
		entry, team := &w.scope.actors.Entries[i], w.scope.teams[i]
		for actor := entry.First; actor < entry.First+entry.Count && (team == "" || team != leading); actor++ {
			if w.dead(actor) {
				continue
			}
			sides++
			if sides == 2 {
				return survivor, sides
			}
			survivor, leading = actor, team
		}
	}
	return survivor, sides
}

// winning finds an actor of the only side alive or else, once the run is over, of the one that leads by score.
func (w *Watcher) winning() (actor int, decided bool) {
	survivor, sides := w.standing()
	scores := w.scope.rules.Scores
	switch {
	case len(w.places) == 0 && !scores, !w.run.Done():
	case sides != 1:
		return w.leading()
	case scores && w.anyRespawns(): // a match for points is not lost by being dead at the bell
		if leader, leads := w.leading(); leads {
			return leader, true
		}
	}
	return survivor, sides == 1
}

// anyRespawns reports whether some dead actor is waiting to come back.
func (w *Watcher) anyRespawns() bool {
	for number := range w.actors {
		if a, there := w.actor(number); there && a.Is(components.Dead) && a.Fighter().Respawn != 0 {
			return true
		}
	}
	return false
}

// side names the side of the actor that is found.
func (s *Scope) side(find func(*Watcher) (int, bool)) term {
	number := invariant(func(w *Watcher) float64 {
		if actor, found := find(w); found {
			return float64(actor)
		}
		return -1
	})
	name := func(w *Watcher) string {
		switch survivor := int(number(w)); {
		case survivor < 0:
			return ""
		case w.teamOf(survivor) != "":
			return w.teamOf(survivor)
		default:
			return s.actors.Name(survivor)
		}
	}
	return term{Kind: formula.Name, Name: name, Check: formula.OrEmpty(func(name string) error {
		if found, ok := s.actors.Find(name); ok && !found.Group && s.teams[s.actors.EntryOf(found.First)] == "" {
			return nil
		}
		var sides []string
		for i, entry := range s.actors.Entries {
			sides = append(sides, s.teams[i])
			if s.teams[i] == "" {
				sides[i] = entry.MemberName(0)
			}
		}
		return s.speller.Among("team, or actor with no team,", sides)(name)
	})}
}

// alive counts the living: of all actors, of a group, or of a team in quotes.
func (c *compiler) alive(call ast.Node, args []ast.Node) term {
	s := c.scope
	counts := func(int) bool { return true }
	if len(args) > 0 {
		if team, ok := args[0].(*ast.StringNode); !ok {
			group := c.Want(formula.Group, args[0])
			if group.Handle < 0 {
				return c.Fail("%s is a group of products, where one of actors is needed", args[0])
			}
			counts = func(entry int) bool { return entry == group.Handle }
		} else if slices.Contains(s.teams, team.Value) {
			counts = func(entry int) bool { return s.teams[entry] == team.Value }
		} else {
			teams := slices.DeleteFunc(slices.Clone(s.teams), func(name string) bool { return name == "" })
			return c.Fail("%w", s.speller.Unknown("team", team.Value, teams))
		}
	}
	return c.Watched(call, formula.Numeric(invariant(func(w *Watcher) (living float64) {
		for i, entry := range s.actors.Entries {
			if counts(i) {
				for actor := range entry.Count {
					living += formula.OneIf(w.actors[entry.First+actor] != 0 && !w.dead(entry.First+actor))
				}
			}
		}
		return living
	})))
}
