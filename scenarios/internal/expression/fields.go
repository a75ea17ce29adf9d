package expression

import (
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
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
	vector := term{kind: listKind}
	for axis, label := range axes {
		vector.add(string(label), number(func(w *Watcher) float64 { return decimal(field(w, a.number(w), axis)) }))
	}
	return vector
}

// field reads one of an actor's state. Check is for the words that one of that kind can be compared with.
func (a subject) field(f *visible.Field, check func(string) error) term {
	switch f.Kind {
	case visible.Word:
		word := func(w *Watcher) string { return visible.Read[string](f, a.state(w)) }
		return term{kind: nameKind, name: word, check: check}
	case visible.Truth:
		return truth(func(w *Watcher) bool { return visible.Read[bool](f, a.state(w)) })
	case visible.Count:
		return number(func(w *Watcher) float64 { return float64(visible.Read[int](f, a.state(w))) })
	case visible.Amount:
		return number(func(w *Watcher) float64 { return decimal(visible.Read[float32](f, a.state(w))) })
	case visible.Sum:
		return number(func(w *Watcher) float64 { return visible.Read[float64](f, a.state(w)) })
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

func (a subject) resource(name string) term {
	return number(func(w *Watcher) float64 {
		points, err := w.world.Resource(w.actors[a.number(w)], name)
		if err != nil {
			return noValue
		}
		return points
	})
}

// actorFields returns an actor's fields. Those that follow the run so far are there only with history.
func (s *Scope) actorFields(a subject, traits *Traits, history bool) term {
	resources := term{kind: recordKind, open: traits == nil}
	checks := map[string]func(string) error{"mode": s.among("mode", s.game.ModeNames())}
	if traits != nil {
		checks["action"] = orEmpty(s.among("action", traits.Actions))
		for _, name := range traits.Resources {
			resources.add(name, a.resource(name))
		}
	}

	// These come first, since they are read straight from the world's columns.
	record := term{kind: recordKind, open: traits == nil}
	record.add("position", a.vector("xyz", (*Watcher).position))
	record.add("velocity", a.vector("xyz", (*Watcher).velocity))
	record.add("speed", number(func(w *Watcher) float64 { return decimal(w.levelSpeed(a.number(w))) }))
	record.add("dead", truth(func(w *Watcher) bool { return w.dead(a.number(w)) }))
	statuses := term{kind: recordKind}
	for i := range visible.Fields {
		field := &visible.Fields[i]
		if name, isStatus := strings.CutPrefix(field.Name, visible.StatusPrefix); isStatus {
			statuses.add(name, a.field(field, nil))
		} else if field.Queried && !slices.Contains(record.labels, name) {
			record.add(name, a.field(field, checks[name]))
		}
	}
	record.add("statuses", statuses)
	record.add("stunned", truth(func(w *Watcher) bool { return a.state(w).Stun > 0 }))
	a.addSkills(&record, traits)
	if history {
		a.addRecord(&record)
	}
	record.add("resources", resources)
	for i, name := range resources.labels {
		if !slices.Contains(record.labels, name) {
			record.add(name, resources.parts[i])
		}
	}
	return record
}

func (w *Watcher) levelSpeed(actor int) float32 {
	x, z := float64(w.velocity(actor, 0)), float64(w.velocity(actor, 2))
	return float32(math.Sqrt(exact.Mul(x, x) + exact.Mul(z, z)))
}

// orEmpty lets a check pass "", which stands for none.
func orEmpty(check func(string) error) func(string) error {
	return func(name string) error {
		if name == "" {
			return nil
		}
		return check(name)
	}
}

func (s *Scope) phaseNames() []string { return components.PhaseWords.Words(s.game) }
