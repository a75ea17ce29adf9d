package scenarios

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/rules"
)

// advise warns of what is allowed, but is seldom meant or cannot work.
func (l *loader) advise() {
	if !l.library {
		l.adviseOnCast()
	}
	// The compiled tables say what a press does, so advice cannot disagree with the engine.
	ruleSet := access.Rules(l.scenario.Game)
	game := adviser{loader: l, ruleSet: ruleSet, survey: surveyOf(ruleSet)}
	for i := range ruleSet.Characters {
		character := &ruleSet.Characters[i]
		a := game.about(character)
		a.feel(character.Definition)
		a.unreadNames()
		for _, key := range []string{"actions", "reactions"} {
			a.bareTimes(key, l.root.Get(charactersKey).Get(character.Name).Get(key))
		}
		a.stunLoops(a.bindings())
		for _, name := range slices.Sorted(maps.Keys(character.Definition.Actions)) {
			a.costs(name)
			a.windows(name)
		}
	}
	game.level()
	game.crossings()
	game.idleResponses()
	game.chains()
}

func (l *loader) adviseOnCast() {
	if len(l.file.Actors) == 0 {
		l.warnings.Add("actors", "the scenario has no actors")
	} else if l.allFall() {
		l.warnings.Add("level", "the level has no floor and nothing else to stand on, so the actors fall until they die")
	}
	used := map[string]bool{rules.DefaultName: true}
	for _, actor := range l.file.Actors {
		used[actor.Character] = true
	}
	for _, name := range rules.Bringing(l.setting.Level.Responses()) {
		used[name] = true
	}
	for _, name := range rules.Brought(l.characters, slices.Collect(maps.Keys(used))...) {
		used[name] = true
	}
	for _, entry := range l.root.Get(charactersKey).Entries() {
		used[entry.Value.Get("extends").Text()] = true
	}
	for _, entry := range l.own.Get(charactersKey).Entries() {
		if !used[entry.Key] && entry.Value.Kind() != document.Null {
			l.warnings.AddAt(entry.Position, charactersKey+"."+entry.Key,
				"no actor has this character, and no character extends it")
		}
	}
}

// allFall reports whether there is no ground, no water and no wings. Built levels are judged actor by actor.
func (l *loader) allFall() bool {
	s := l.scenario
	_, floor := s.Game.Level().Floor()
	anyFlies := slices.ContainsFunc(s.groups, func(g group) bool { return g.flies })
	return !floor && !s.site.built && len(s.site.water) == 0 && !anyFlies
}

// An adviser looks at one character. It speaks only of values that were written for that character,
// and not of those that it inherits.
type adviser struct {
	*loader
	ruleSet   *compiled.RuleSet
	survey    *survey
	character *compiled.Character
	prefix    string
}

// warn blames the first of some paths within the character that a set or a file gives, if there is one.
func (a adviser) warn(paths []string, format string, args ...any) (blamed bool) {
	for _, path := range paths {
		path = a.prefix + path
		var at document.Position
		if a.root.Find(path) != nil {
			at = document.Locate(a.root, path)
		}
		for _, set := range a.sets {
			if set.Path == path || strings.HasPrefix(set.Path, path+".") {
				at = set.Position()
			}
		}
		if !at.IsZero() || a.root == nil { // with no file, every value counts
			a.warnings.AddAt(at, path, format, args...)
			return true
		}
	}
	return false
}

func (a adviser) usual(what string, value, least, most float64, unit string, paths ...string) {
	const slack = 1e-6
	if value < least-slack || value > most+slack {
		a.warn(paths, "%s is %.4g%s; the usual range is %v%s to %v%s", what, value, unit, least, unit, most, unit)
	}
}

func (a adviser) feel(c rules.Character) {
	m := c.Movement
	if m.GroundSpeed > 0 {
		share := float32(100 * float64(m.AirSpeed) / float64(m.GroundSpeed))
		a.usual("air speed, as a share of ground speed,", float64(share), 70, 100, "%",
			"movement.air_speed", "movement.ground_speed")
	}
	a.usual("air acceleration", float64(m.AirAcceleration), 12, 30, "", "movement.air_acceleration")
	a.usual("gravity", float64(m.Gravity), -35, -18, "", "movement.gravity")
	a.usual("the buffer", c.Input.Buffer.Seconds(a.clock.TickRate), 0.08, 0.2, "s", "input.buffer")
}

func (a adviser) costs(name string) {
	c := &a.character.Definition
	for _, resource := range slices.Sorted(maps.Keys(c.Actions[name].Cost)) {
		costs, most := c.Actions[name].Cost[resource], c.Resources[resource].Max
		payable := func(cost rules.Formula) bool {
			points, _ := cost.Constant() // a formula may come to anything
			return points <= most
		}
		first := slices.IndexFunc(costs, func(cost rules.Formula) bool { return !payable(cost) })
		if first < 0 {
			continue
		}
		when := ""
		if slices.ContainsFunc(costs, payable) {
			when = fmt.Sprint(" at level ", first+1)
		}
		a.warn([]string{"actions." + name + ".cost." + resource, "resources." + resource + ".max"},
			"%s can never start%s: it costs %v %s, and an actor holds at most %v",
			document.Quote(name), when, costs[first], resource, most)
	}
}
