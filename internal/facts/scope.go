package facts

import (
	"errors"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/formula"
)

type term = formula.Term[Source]

// Scope is where in the rules a formula stands.
type Scope struct {
	// Own is the names of self's character. It is nil in an effect, which anybody may bear.
	Own *Own
	// Other and Hit say that there is another party, and a hit.
	Other, Hit bool
	// NoSelf says that the rule is a zone's or a piece's.
	NoSelf bool
	// Target says that an action is about to start.
	Target bool
	// Path is the formula's own, which keeps its rolls apart from those of others.
	Path string
}

// Own is one character's names.
type Own struct{ Resources, Actions []string }

// Compile checks a formula, or returns all its mistakes.
func (n *Names) Compile(source string, root formula.Root, scope Scope) (*Formula, []error) {
	functions := formula.Arithmetic[Source]()
	addRolls(functions, ecs.Mix(0, []byte(scope.Path)))
	AddPieces(n, functions, func(s Source, field Field, number int) float64 { return s.Number(OfLevel, field, number) })
	lookUp := func(name string) (term, error) { return n.lookUp(name, scope) }
	language := formula.Language[Source]{LookUp: lookUp, Functions: functions, Speller: &n.speller}
	return language.Compile(source, root)
}

func (n *Names) lookUp(name string, scope Scope) (term, error) {
	switch {
	case name == "self" && scope.NoSelf:
		return term{}, errors.New(`there is no self in a level: write other for the actor, or zone("name") or piece("name")`)
	case name == "self":
		return n.actor(actorKey{Self, scope.Own}), nil
	case name == "level":
		return number(Self, Level, 0), nil
	case name == "other" && scope.Other:
		return n.actor(actorKey{Other, nil}), nil
	case name == "target" && scope.Target:
		return n.target(), nil
	case name == "other" && scope.Target:
		return term{}, errors.New("there is no other before an action starts: write target for whom it would take")
	case name == "target" && scope.Other:
		return term{}, errors.New("only the if of an action or a cancel has a target: write other")
	case name == "other":
		return term{}, errors.New("there is no other here: only hits, and reactions to another actor, have one")
	case name == "hit" && scope.Hit:
		return n.hit(), nil
	case name == "hit":
		return term{}, errors.New("there is no hit here: only a reaction to a hit, to damage or to a death has one")
	}
	if _, isStat := n.Stats.Find(name); isStat {
		return term{}, errors.New(name + " is a stat: write self.stats." + name)
	}
	return term{}, n.speller.Unknown("name", name, []string{"self", "other", "hit", "level"})
}

func number(of Party, field Field, which int) term {
	return formula.Numeric(func(s Source) float64 { return s.Number(of, field, which) })
}

func truth(of Party, field Field, which int) term {
	t := number(of, field, which)
	t.Kind = formula.Truth
	return t
}

// word is a field that holds one of a list's names, or else "".
func (n *Names) word(of Party, field Field, noun string, list *List) term {
	check := func(word string) error { return n.Check(noun, word, list) }
	if len(list.Words) == 0 { // the modes are not known yet
		check = func(string) error { return nil }
	}
	return term{
		Kind: formula.Name, Check: formula.OrEmpty(check), Name: func(s Source) string { return s.Word(of, field) },
	}
}

func vector(of Party, field Field, axes ...string) term {
	t := term{Kind: formula.List}
	for axis, label := range axes {
		t.Add(label, number(of, field, axis))
	}
	return t
}

// each is a record with a number for each of some names of a list.
func (n *Names) each(of Party, field Field, list *List, names []string) term {
	t := term{Kind: formula.Record, Open: n.Open}
	for _, name := range names {
		t.Add(name, number(of, field, int(list.Number(name))))
	}
	return t
}

func (n *Names) has(of Party) term {
	return term{Kind: formula.Method, Call: func(tag string) (term, error) {
		n.TagsRead.Add(tag)
		return truth(of, Has, int(n.Tags.Number(tag))), n.Check("tag", tag, &n.Tags)
	}}
}

type actorKey struct {
	party Party
	own   *Own
}

func (n *Names) actor(key actorKey) term {
	if _, made := n.actors[key]; !made {
		own := Own{n.Resources.Words, n.Actions.Words}
		if key.own != nil {
			own = *key.own
		}
		n.actors[key] = n.actorFields(key.party, own)
	}
	return n.actors[key]
}

// actorFields has the names that an actor's fields have in a scenario.
func (n *Names) actorFields(of Party, own Own) term {
	t := term{Kind: formula.Record, Open: n.Open}
	t.Add("health", number(of, Health, 0))
	t.Add("max_health", number(of, MaxHealth, 0))
	t.Add("position", vector(of, Position, "x", "y", "z"))
	t.Add("velocity", vector(of, Velocity, "x", "y", "z"))
	t.Add("facing", vector(of, Facing, "x", "z"))
	t.Add("speed", number(of, Speed, 0))
	t.Add("score", number(of, Score, 0))
	t.Add("carrying", number(of, Carrying, 0))
	t.Add("action_ticks", number(of, ActionTicks, 0))
	t.Add("combo", number(of, Combo, 0))
	t.Add("hits_taken", number(of, HitsTaken, 0))
	t.Add("stun", number(of, Status, int(components.Stun)))
	t.Add("hitstop", number(of, Status, int(components.Hitstop)))
	t.Add("dead", truth(of, Dead, 0))
	t.Add("grounded", truth(of, Grounded, 0))
	t.Add("crouching", truth(of, Crouching, 0))
	t.Add("stunned", truth(of, Stunned, 0))
	t.Add("connected", truth(of, Connected, 0))
	t.Add("blocked", truth(of, Blocked, 0))
	t.Add("action", n.word(of, Action, "action", &n.Actions))
	t.Add("mode", n.word(of, Mode, "mode", &n.Modes))
	t.Add("character", n.word(of, Character, "character", &n.Characters))
	t.Add("has", n.has(of))

	stick, statuses := term{Kind: formula.Record}, term{Kind: formula.Record}
	stick.Add("forward", number(of, StickForward, 0))
	stick.Add("up", number(of, StickUp, 0))
	for status := range components.Statuses {
		statuses.Add(status.Traits().Name, number(of, Status, int(status)))
	}
	t.Add("stick", stick)
	t.Add("statuses", statuses)
	stats := n.each(of, Stat, &n.Stats, n.Stats.Words)
	for i, name := range stats.Labels {
		stats.Parts[i].Used = func() { n.StatsRead.Add(name) }
	}
	t.Add("stats", stats)
	t.Add("stacks", n.each(of, Stacks, &n.Effects, n.Effects.Words))
	t.Add("cooldowns", n.each(of, Cooldown, &n.Actions, own.Actions))
	t.Add("charges", n.each(of, Charges, &n.Actions, own.Actions))
	t.Add("levels", n.each(of, SkillLevel, &n.Actions, own.Actions))
	resources := n.each(of, Resource, &n.Resources, own.Resources)
	t.Add("resources", resources)
	t.Add("max", n.each(of, ResourceMax, &n.Resources, own.Resources))
	t.AddAll(resources)
	return t
}

// target has the fields that a bot's has, and a few more.
func (n *Names) target() term {
	t := term{Kind: formula.Record}
	t.Add("distance", number(Target, Distance, 0))
	t.Add("exists", truth(Target, Exists, 0))
	all := n.actor(actorKey{Target, nil})
	for _, label := range []string{
		"health", "max_health", "position", "grounded", "crouching", "stunned", "action", "mode", "character",
	} {
		t.Add(label, all.Parts[slices.Index(all.Labels, label)])
	}
	return t
}

func (n *Names) hit() term {
	t := term{Kind: formula.Record}
	t.Add("damage", number(Hit, Damage, 0))
	t.Add("angle", number(Hit, Angle, 0))
	t.Add("height", number(Hit, Height, 0))
	t.Add("stun", number(Hit, Stun, 0))
	t.Add("hitstop", number(Hit, Hitstop, 0))
	t.Add("knockback", vector(Hit, Knockback, "left", "up", "forward"))
	t.Add("action", n.word(Hit, Action, "action", &n.Actions))
	t.Add("outcome", n.word(Hit, Outcome, "outcome", &n.Outcomes))
	t.Add("has", n.has(Hit))
	return t
}
