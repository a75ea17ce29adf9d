package scenarios

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/rules"
)

// advise warns of what is allowed, but is seldom meant or cannot work.
func (l *loader) advise() {
	if !l.library {
		l.adviseOnCast()
	}
	for _, name := range slices.Sorted(maps.Keys(l.characters)) {
		a := adviser{l, charactersKey + "." + name + "."}
		a.feel(l.characters[name])
		a.actions(l.characters[name])
	}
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
	for _, entry := range l.root.Get(charactersKey).Entries() {
		used[entry.Value.Get("extends").Text()] = true
	}
	for _, entry := range l.own.Get(charactersKey).Entries() {
		if !used[entry.Key] && entry.Value.Kind() != document.Null {
			l.warnings.AddAt(entry.Position, charactersKey+"."+entry.Key, "no actor has this character, and no character extends it")
		}
	}
}

// allFall reports whether there is no ground, no water and no wings. Built levels are judged actor by actor.
func (l *loader) allFall() bool {
	s := l.scenario
	_, floor := s.Game.Level().Floor()
	return !floor && !s.site.built && len(s.site.water) == 0 && !slices.ContainsFunc(s.groups, func(g group) bool { return g.flies })
}

// An adviser looks at one character. It speaks only of values that were written for that character,
// and not of those that it inherits.
type adviser struct {
	*loader
	prefix string
}

// warn blames the first of some paths within the character that a set or a file gives.
func (a adviser) warn(paths []string, format string, args ...any) {
	for _, path := range paths {
		path = a.prefix + path
		var at Position
		if a.root.Find(path) != nil {
			at = document.Locate(a.root, path)
		}
		for _, set := range a.sets {
			if set.Path == path || strings.HasPrefix(set.Path, path+".") {
				at = set.Position()
			}
		}
		if !at.IsZero() {
			a.warnings.AddAt(at, path, format, args...)
			return
		}
	}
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
		a.usual("air speed, as a share of ground speed,", float64(share), 70, 100, "%", "movement.air_speed", "movement.ground_speed")
	}
	a.usual("air acceleration", float64(m.AirAcceleration), 12, 30, "", "movement.air_acceleration")
	a.usual("gravity", float64(m.Gravity), -35, -18, "", "movement.gravity")
	a.usual("the buffer", c.Input.Buffer.Seconds(a.clock.TickRate), 0.08, 0.2, "s", "input.buffer")
}

func (a adviser) actions(c rules.Character) {
	reached := map[string]bool{}
	var reach func(name string)
	reach = func(name string) {
		if !reached[name] {
			reached[name] = true
			for _, cancel := range c.Actions[name].Cancel {
				reach(cancel.Into)
			}
		}
	}
	for name, action := range c.Actions {
		if len(action.Button) > 0 && outrankers(c, action) == nil {
			reach(name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.Actions)) {
		path, action := "actions."+name, c.Actions[name]
		if !reached[name] {
			a.unreachable(c, name)
		}
		for _, resource := range slices.Sorted(maps.Keys(action.Cost)) {
			if cost, most := action.Cost[resource], c.Resources[resource].Max; cost > most {
				a.warn([]string{path + ".cost." + resource, "resources." + resource + ".max"},
					"%s can never start: it costs %v %s, and an actor holds at most %v", document.Quote(name), cost, resource, most)
			}
		}
		whole := action.Duration.InTicks(a.clock.TickRate)
		for i, cancel := range action.Cancel {
			from, to := cancel.From.Of(action.Duration), cmp.Or(cancel.To, &action.Duration).Of(action.Duration)
			open := min(to.InTicks(a.clock.TickRate), whole) - from.InTicks(a.clock.TickRate)
			a.usual("the cancel window, as a share of its action,", 100*open/whole, 25, 45, "%", path+".cancel."+strconv.Itoa(i), path+".duration")
		}
	}
}

// unreachable says why nothing starts an action. A misspelt override is the usual cause.
func (a adviser) unreachable(c rules.Character, name string) {
	paths, cause := []string{"actions." + name}, "it has no button"
	if winners := outrankers(c, c.Actions[name]); winners != nil {
		cause = "its button goes to " + strings.Join(winners, " or ") + ", of higher priority"
		for _, winner := range winners {
			paths = append(paths, "actions."+winner)
		}
	}
	others := map[string]string{}
	for other := range c.Actions {
		if other != name && a.root.Find(a.prefix+"actions."+other) == nil {
			others[other] = other
		}
	}
	a.warn(paths, "%s can never start: %s, and no action that can start cancels into it%s",
		document.Quote(name), cause, didYouMean(name, others))
}

// outrankers lists the actions that between them take an action's button wherever it could start.
// It is nil if they leave it any situation.
func outrankers(c rules.Character, action rules.Action) (winners []string) {
	situations, names := action.When, slices.Sorted(maps.Keys(c.Actions))
	if len(situations) == 0 {
		situations = rules.Names{""} // only another with no `when` fits them all
	}
	buffered := func(action rules.Action) bool { return action.Buffered == nil || *action.Buffered }
	for _, situation := range situations {
		i := slices.IndexFunc(names, func(name string) bool {
			other := c.Actions[name]
			fits := len(other.When) == 0 || slices.Contains(other.When, situation) || situation == "glide" && slices.Contains(other.When, "air")
			return fits && len(other.Button) > 0 && other.Button.Key() == action.Button.Key() && other.Priority > action.Priority &&
				(buffered(other) || !buffered(action))
		})
		if i < 0 {
			return nil
		}
		if !slices.Contains(winners, names[i]) {
			winners = append(winners, names[i])
		}
	}
	return winners
}
