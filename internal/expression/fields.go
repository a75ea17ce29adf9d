package expression

import (
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/formula"
	"github.com/riposte-sim/riposte/internal/visible"
	"github.com/riposte-sim/riposte/sim"
)

// eachMember stands for the member that a loop has reached.
const eachMember = -1

// mostRecords bounds the actors' records that a scope keeps.
// One takes some 15 KB, of which an expression needs a field or two.
const mostRecords = 256

// actor returns the fields of one member of an entry.
func (s *Scope) actor(entry, member int) term {
	key := [2]int{entry, member}
	if _, made := s.records[key]; !made {
		if len(s.records) == mostRecords {
			clear(s.records)
		}
		s.records[key] = s.actorFields(subject{s.actors.Entries[entry].First, member}, s.traits[entry], true)
	}
	return s.records[key]
}

// A subject is the actor or product whose fields are read.
type subject struct{ first, member int }

func (a subject) number(w *Watcher) int {
	if a.member == eachMember {
		return a.first + w.member
	}
	return a.first + a.member
}

func (a subject) state(w *Watcher) *sim.State { return w.stateAt(a.number(w)) }

func (a subject) vector(axes string, field func(w *Watcher, actor, axis int) float32) term {
	vector := term{Kind: formula.List}
	for axis, label := range axes {
		read := func(w *Watcher) float64 { return formula.Decimal(field(w, a.number(w), axis)) }
		vector.Add(string(label), formula.Numeric(read))
	}
	return vector
}

// field reads one of an actor's state. Check is for the words that one of that kind can be compared with.
func (a subject) field(f *visible.Field, check func(string) error) term {
	switch f.Name { // these are often read on every tick, and so not through a whole state
	case "health":
		return formula.Numeric(func(w *Watcher) float64 { return formula.Decimal(w.health(a.number(w))) })
	case "carrying":
		return formula.Numeric(func(w *Watcher) float64 { return float64(w.carrying(a.number(w))) })
	}
	switch f.Kind {
	case visible.Word:
		word := func(w *Watcher) string { return visible.Read[string](f, a.state(w)) }
		return term{Kind: formula.Name, Name: word, Check: check}
	case visible.Truth:
		return formula.Test(func(w *Watcher) bool { return visible.Read[bool](f, a.state(w)) })
	case visible.Count:
		return formula.Numeric(func(w *Watcher) float64 { return float64(visible.Read[int](f, a.state(w))) })
	case visible.Amount:
		return formula.Numeric(func(w *Watcher) float64 { return formula.Decimal(visible.Read[float32](f, a.state(w))) })
	case visible.Sum:
		return formula.Numeric(func(w *Watcher) float64 { return visible.Read[float64](f, a.state(w)) })
	case visible.Place:
		return a.vector("xyz", func(w *Watcher, actor, axis int) float32 {
			return visible.Read[mgl32.Vec3](f, w.stateAt(actor))[axis]
		})
	case visible.Heading:
		return a.vector("xz", func(w *Watcher, actor, axis int) float32 {
			return visible.Read[mgl32.Vec2](f, w.stateAt(actor))[axis]
		})
	}
	panic("expressions have no kind for the field " + f.Name)
}

// named reads what an actor has of some name. It has no value if that fails.
func (a subject) named(name string, read func(*sim.World, sim.ID, string) (float64, error)) term {
	return formula.Numeric(func(w *Watcher) float64 {
		value, err := read(w.world, w.actors[a.number(w)], name)
		if err != nil {
			return formula.NoValue
		}
		return value
	})
}

// resource has no value while the actor is a character that lacks it.
func (a subject) resource(name string) term {
	return formula.Numeric(func(w *Watcher) float64 {
		if !w.hasResource(a.number(w), name) {
			return formula.NoValue
		}
		points, _ := w.world.Resource(w.actors[a.number(w)], name)
		return points
	})
}

// actorFields returns an actor's fields. Those that follow the run so far are there only with history.
func (s *Scope) actorFields(a subject, traits *Traits, history bool) term {
	resources := term{Kind: formula.Record, Open: traits == nil}
	checks := map[string]func(string) error{"mode": s.speller.Among("mode", s.game.ModeNames())}
	if !s.unread {
		checks["character"] = s.speller.Among("character", s.characters)
	}
	if traits != nil {
		checks["action"] = formula.OrEmpty(s.speller.Among("action", traits.Actions))
		for _, name := range traits.Resources {
			resources.Add(name, a.resource(name))
		}
	}

	// These come first, since they are read straight from the world's columns.
	record := term{Kind: formula.Record, Open: traits == nil}
	record.Add("position", a.vector("xyz", (*Watcher).position))
	record.Add("velocity", a.vector("xyz", (*Watcher).velocity))
	record.Add("speed", formula.Numeric(func(w *Watcher) float64 { return formula.Decimal(w.levelSpeed(a.number(w))) }))
	record.Add("dead", formula.Test(func(w *Watcher) bool { return w.dead(a.number(w)) }))
	record.Add("spawned", formula.Test(func(w *Watcher) bool { return w.actors[a.number(w)] != 0 }))
	statuses := term{Kind: formula.Record}
	for i := range visible.Fields {
		field := &visible.Fields[i]
		if name, isStatus := strings.CutPrefix(field.Name, visible.StatusPrefix); isStatus {
			statuses.Add(name, a.field(field, nil))
		} else if field.Queried && !slices.Contains(record.Labels, name) {
			record.Add(name, a.field(field, checks[name]))
		}
	}
	record.Add("statuses", statuses)
	record.Add("stunned", formula.Test(func(w *Watcher) bool { return w.stunned(a.number(w)) }))
	a.addSkills(&record, traits)
	s.addStats(a, &record)
	if history {
		s.addRecord(a, &record)
	}
	record.Add("resources", resources)
	record.AddAll(resources)
	return record
}

// addStats adds an actor's stats, stacks and tags, of which it can come to have any in the game.
func (s *Scope) addStats(a subject, record *term) {
	each := func(names []string, read func(*sim.World, sim.ID, string) (float64, error)) term {
		byName := term{Kind: formula.Record, Open: s.unread}
		for _, name := range names {
			byName.Add(name, a.named(name, read))
		}
		return byName
	}
	record.Add("stats", each(s.stats, (*sim.World).Stat))
	record.Add("stacks", each(s.effects, func(w *sim.World, id sim.ID, name string) (float64, error) {
		stacks, err := w.Stacks(id, name)
		return float64(stacks), err
	}))
	record.Add("has", term{Kind: formula.Method, Call: func(tag string) (term, error) {
		has := a.named(tag, func(w *sim.World, id sim.ID, tag string) (float64, error) {
			has, err := w.HasTag(id, tag)
			return formula.OneIf(has), err
		})
		has.Kind = formula.Truth
		if s.unread {
			return has, nil
		}
		return has, s.speller.Among("tag", s.game.TagNames())(tag)
	}})
}

func (w *Watcher) levelSpeed(actor int) float32 {
	x, z := float64(w.velocity(actor, 0)), float64(w.velocity(actor, 2))
	return float32(math.Sqrt(exact.Mul(x, x) + exact.Mul(z, z)))
}

func (s *Scope) phaseNames() []string { return components.PhaseWords.Words(s.game) }
