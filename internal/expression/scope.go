package expression

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/expr-lang/expr/parser/utils"

	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/internal/formula"
	"github.com/riposte-sim/riposte/internal/roster"
	"github.com/riposte-sim/riposte/sim"
)

// Scope is the names that a scenario's expressions can use. Compiling an expression also notes here
// what a run must keep track of for it, so compile them all before the first [Scope.Watch].
type Scope struct {
	game             *sim.Game
	rules            *compiled.RuleSet
	actors, products *roster.Roster
	// traits is by entry of actors, and nil where the character could not be read.
	traits []*Traits
	// distinct also has those of summons.
	distinct []*Traits
	// unread says that some character could not be read, and so that the game may lack some names.
	unread                     bool
	characters, stats, effects []string
	teams                      []string // by entry of actors

	pieces       *facts.Names // only the level's
	language     language
	botLanguages map[*Traits]*language
	records      map[[2]int]term // of actors, by entry and member
	defined      term
	speller      formula.Speller
	awkward      []string // the names that cannot stand bare

	counters  []counter
	counterOf map[query]int
	// singledOut marks, by number, the actors that have a counter to themselves.
	singledOut       []bool
	trackers         []tracker
	needsCombatStats bool
}

// Traits is the names that belong to one character.
type Traits struct {
	Actions, Buttons, Resources []string
}

// NewScope makes a scope. It has the team and traits of each entry of actors, and takes nil traits to allow any name.
func NewScope(game *sim.Game, actors, products *roster.Roster, traits []*Traits, teams []string) *Scope {
	distinct := map[*Traits]bool{}
	for _, t := range traits {
		distinct[t] = true
	}
	s := &Scope{
		game: game, actors: actors, products: products, traits: traits, distinct: slices.Collect(maps.Keys(distinct)),
		teams: teams, botLanguages: map[*Traits]*language{}, records: map[[2]int]term{}, counterOf: map[query]int{},
		awkward: slices.DeleteFunc(slices.Concat(actors.Names, products.Names), utils.IsValidIdentifier),
	}
	s.rules, s.pieces = access.Rules(game), new(facts.Names)
	s.SetLevel(game.Level().Rules())
	s.distinct = append(s.distinct, summonedTraits(s.rules))
	s.unread, s.characters, s.stats, s.effects = distinct[nil], game.CharacterNames(), game.StatNames(), game.EffectNames()
	s.language = language{LookUp: s.lookUp, Functions: s.functions(), Speller: &s.speller}
	return s
}

// Expect names the characters that the game should have. If it lacks any, for its mistakes, then any tag, stat, effect,
// outcome or character passes.
func (s *Scope) Expect(characters []string) {
	s.unread = s.unread || slices.ContainsFunc(characters, func(name string) bool {
		_, found := slices.BinarySearch(s.characters, name)
		return !found
	})
}

// summonedTraits has the actions of all the characters that a reaction summons.
func summonedTraits(ruleSet *compiled.RuleSet) *Traits {
	summoned, traits := map[string]bool{}, &Traits{}
	for _, response := range ruleSet.Responses() {
		if response.Spawn != nil {
			summoned[response.Spawn.Character] = true
		}
	}
	for i := range ruleSet.Characters {
		if character := &ruleSet.Characters[i]; summoned[character.Name] {
			traits.Actions = slices.AppendSeq(traits.Actions, maps.Keys(character.Definition.Actions))
		}
	}
	return traits
}

// Figure is a number that a run works out. A NaN is no value.
type Figure struct {
	Name string
	Read func(Run) float32
}

// Define adds a name whose fields are some figures.
func (s *Scope) Define(name string, figures []Figure) {
	record := term{Kind: formula.Record}
	for _, figure := range figures {
		record.Add(figure.Name, formula.Numeric(func(w *Watcher) float64 { return formula.Decimal(figure.Read(w.run)) }))
	}
	s.defined.Add(name, record)
}

// quotingHint says how to write a name such as player-1, if a source that failed has one bare.
func (s *Scope) quotingHint(source string) string {
	const mostTried = 100
	for _, name := range s.awkward[:min(len(s.awkward), mostTried)] {
		before, _, found := strings.Cut(source, name)
		if !found || name == "" || strings.HasSuffix(before, `"`) || strings.HasSuffix(before, "'") {
			continue
		}
		if _, isActor := s.actors.Entry(name); isActor {
			return fmt.Sprintf(" (write %s as actor(%[1]q))", name)
		}
		return fmt.Sprintf(" (write %s as product(%[1]q))", name)
	}
	return ""
}

// lookUp finds a bare name. The scenario's own come first.
func (s *Scope) lookUp(name string) (term, error) {
	if _, ok := s.actors.Entry(name); ok {
		return s.namedActor(name)
	}
	if _, ok := s.products.Entry(name); ok {
		return s.namedProduct(name)
	}
	switch name {
	case "tick", "time":
		return s.clock(name), nil
	case "winner":
		return s.side((*Watcher).winning), nil
	case "leader":
		return s.side((*Watcher).leading), nil
	case "takings":
		return formula.Numeric(func(w *Watcher) float64 { return formula.Decimal(float32(w.world.Tally().Takings)) }), nil
	case "over":
		sides := invariant(func(w *Watcher) float64 {
			_, sides := w.standing()
			return float64(sides)
		})
		// A duel asks on every tick, and two of other sides who live settle it.
		rivals := len(s.actors.Entries) > 1 && s.actors.Entries[0].Count > 0 && s.actors.Entries[1].Count > 0 &&
			(s.teams[0] == "" || s.teams[0] != s.teams[1])
		return formula.Test(func(w *Watcher) bool {
			return (!rivals || w.dead(0) || w.dead(s.actors.Entries[1].First)) && sides(w) < 2
		}), nil
	}
	if i := slices.Index(s.defined.Labels, name); i >= 0 {
		return s.defined.Parts[i], nil
	}
	const mostCompared = 1000
	first := func(names []string) []string { return names[:min(len(names), mostCompared)] }
	return term{}, s.speller.Unknown("name", name, slices.Concat(first(s.actors.Names), first(s.products.Names),
		[]string{"tick", "time", "winner", "over", "leader", "takings"}, s.defined.Labels))
}

func (s *Scope) clock(name string) term {
	if name == "tick" {
		return formula.Numeric(func(w *Watcher) float64 { return float64(w.world.Tick() - 1) })
	}
	rate := float64(s.game.TickRate())
	return formula.Numeric(func(w *Watcher) float64 { return float64(w.world.Tick()) / rate })
}

// Number finds one actor's place in the roster.
func (s *Scope) Number(name string) (int, error) {
	found, err := s.findActors(name)
	if err == nil && found.Group {
		err = fmt.Errorf("%s is a group: pick a member, as in %s", document.Quote(name), document.Quote(found.MemberName(0)))
	}
	return found.First, err
}

// findActors finds an actor, a group, or one member of a group.
func (s *Scope) findActors(name string) (roster.Entry, error) {
	if found, ok := s.actors.Find(name); ok {
		return found, nil
	}
	base, _, _ := strings.Cut(name, "[")
	if group, ok := s.actors.Find(base); ok && group.Group {
		first, last := group.MemberName(0), group.MemberName(group.Count-1)
		return roster.Entry{}, fmt.Errorf("%s is not among %s to %s", document.Quote(name), first, last)
	}
	return roster.Entry{}, s.speller.Unknown("actor", name, s.actors.Names)
}

func (s *Scope) namedActor(name string) (term, error) {
	found, err := s.findActors(name)
	if err != nil {
		return term{}, err
	}
	entry := s.actors.EntryOf(found.First)
	if found.Group {
		return s.group(entry), nil
	}
	return s.actor(entry, found.First-s.actors.Entries[entry].First), nil
}

func (s *Scope) namedProduct(name string) (term, error) {
	found, ok := s.products.Find(name)
	if !ok {
		return term{}, s.speller.Unknown("product", name, s.products.Names)
	}
	entry := s.products.EntryOf(found.First)
	if found.Group {
		return s.group(^entry), nil
	}
	return s.product(entry, found.First-s.products.Entries[entry].First), nil
}
