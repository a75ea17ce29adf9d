package scenarios

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/bots"
	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/internal/expression"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

const longestName = 128 // characters

// A caster checks the actors and products.
type caster struct {
	*loader
	named   map[string]string      // the path of the entry that has each name
	teams   map[string]int         // their numbers, by [teamKey]
	roles   map[string]*bots.Stage // by character
	setting *bots.Setting
	speller document.Speller
}

// cast adds the actors and products to the scenario, and returns the names that they give expressions.
// It returns nil if it gives up, for too many mistakes.
func (l *loader) cast() *expression.Scope {
	s := l.scenario
	c := caster{loader: l, named: map[string]string{}, teams: map[string]int{}, roles: map[string]*bots.Stage{}}
	c.setting = bots.NewSetting(s.Game, l.clock, l.characters)
	c.speller.Valid = slices.Sorted(maps.Keys(l.characters))
	var stages []*bots.Stage
	var traits []*expression.Traits
	var teams []string
	for i, actor := range l.file.Actors {
		if l.problems.Full() {
			return nil
		}
		if meansNoTeam(actor.Team) {
			actor.Team = ""
		}
		stage := c.actor("actors."+strconv.Itoa(i), actor)
		stages, traits, teams = append(stages, stage), append(traits, stage.Traits), append(teams, actor.Team)
	}
	for i, product := range l.file.Products {
		if l.problems.Full() {
			return nil
		}
		c.product("products."+strconv.Itoa(i), product)
	}
	c.setting.Scope = expression.NewScope(s.Game, &s.actors, &s.products, traits, teams)
	c.setting.Scope.SetLevel(l.setting.Level)
	c.setting.Scope.Expect(c.speller.Valid)
	c.setting.Scope.Define("network", networkFields())
	for i, actor := range l.file.Actors { // now that all the names are known
		s.groups[i].bot = c.player("actors."+strconv.Itoa(i), actor, s.actors.Entries[i].Count, stages[i])
		s.listens = s.listens || slices.ContainsFunc(actor.Script, func(cue bots.Cue) bool { return cue.After != "" })
	}
	s.watched, s.shops = c.setting.Watched, c.setting.Shops
	return c.setting.Scope
}

func (c *caster) actor(path string, actor Actor) *bots.Stage {
	c.name(path, actor.Name)
	count := 1
	if actor.Count != nil {
		count = max(*actor.Count, 1)
	}
	c.scenario.actors.Add(actor.Name, c.fitCount(path+".count", count), actor.Count != nil)

	team := c.team(path+".team", actor.Team)
	g := group{actor: sim.Actor{Character: cmp.Or(actor.Character, rules.DefaultName), Team: team}}
	if actor.Health != nil {
		g.actor.Health = *actor.Health
	}
	if actor.Facing != nil {
		g.actor.Facing = *actor.Facing
		if g.actor.Facing == (mgl32.Vec2{}) {
			c.problems.Add(path+".facing", "[0, 0] is no direction; leave it out to face +Z")
		}
	}
	stage := c.role(path+".character", g.actor.Character)
	if actor.SpawnAt != nil {
		g.arrival.tick = c.clock.At(path+".spawn_at", *actor.SpawnAt, &c.problems)
	}
	g.arrival.late = g.arrival.tick > 0 || actor.SpawnWhen != ""
	c.place(path, actor, &g)
	g.loadout = c.loadout(path, actor, g.actor.Character)
	c.scenario.groups = append(c.scenario.groups, g)
	return stage
}

// name checks that an entry's name can be told from any other, and from a group's member.
func (c *caster) name(path, name string) {
	switch other, taken := c.named[name]; {
	case !c.checkText(path+".name", name):
	case strings.ContainsAny(name, "[]*"):
		c.problems.Add(path+".name", "%s cannot be a name, since it has a [, a ] or a *", document.Quote(name))
	case taken:
		c.problems.Add(path+".name", "%s is already the name of %s", document.Quote(name), other)
	default:
		c.named[name] = path
	}
}

// checkText reports whether a name is fit to print in a line of results, and refuses it if not.
func (l *loader) checkText(path, name string) bool {
	switch {
	case name == "":
		l.problems.Add(path, "a name is needed")
	case utf8.RuneCountInString(name) > longestName:
		l.problems.Add(path, "the name is over the limit of %d characters", longestName)
	case strings.ContainsFunc(name, unicode.IsControl):
		l.problems.Add(path, "%s cannot be a name, since it has a control character", document.Quote(name))
	default:
		return true
	}
	return false
}

// fitCount refuses, once, a count that the world cannot hold, and returns one that cannot overflow.
func (c *caster) fitCount(path string, count int) int {
	if used := c.scenario.Entities(); count > sim.MaxEntities-used {
		if used <= sim.MaxEntities {
			c.problems.Add(path, "this takes the scenario over the limit of 2,000,000 entities")
		}
		return min(count, max(sim.MaxEntities+1-used, 1))
	}
	return count
}

// role is the stage of a character, which may be unknown.
func (c *caster) role(path, name string) *bots.Stage {
	if _, exists := c.characters[name]; !exists {
		if !c.includer.failed {
			c.problems.Add(path, "unknown character %s%s", document.Quote(name), c.speller.Hint(name))
		}
		return &bots.Stage{Setting: c.setting}
	}
	if _, made := c.roles[name]; !made {
		c.roles[name] = c.setting.Stage(name)
	}
	return c.roles[name]
}

func (c *caster) place(path string, actor Actor, g *group) {
	area, where := actor.Area, path+".position"
	g.path, g.flies = where, alwaysFlies(c.characters[g.actor.Character])
	if area == nil {
		g.actor.Position = *cmp.Or(actor.Position, &mgl32.Vec3{})
	} else if c.checkArea(path, area, actor.Position) {
		g.area, g.actor.Position, g.path, where = area, *area.Min, path+".area", path+".area.min"
	}
	placed := area != nil || actor.Position != nil
	if floor, ok := c.scenario.Game.Level().Floor(); ok && g.actor.Position.Y() < floor && placed {
		c.warnings.Add(where, "this is under the floor at %v, so the actor starts on the floor", floor)
	}
}

// checkArea reports whether an entry's area has corners to draw between.
func (c *caster) checkArea(path string, area *Area, position *mgl32.Vec3) bool {
	switch {
	case position != nil:
		c.problems.Add(path+".position", "give a position or an area, not both")
	case area.Min == nil || area.Max == nil:
		c.problems.Add(path+".area", "an area needs both corners, as in {min: [-5, 0, -5], max: [5, 0, 5]}")
	default:
		for axis, name := range "xyz" {
			if area.Min[axis] > area.Max[axis] {
				c.problems.Add(path+".area.min", "its %c of %v is above the %v of max", name, area.Min[axis], area.Max[axis])
			}
		}
		return true
	}
	return false
}

func alwaysFlies(c rules.Character) bool { return c.Movement.Fly != nil && c.Movement.Fly.Button == "" }

func (c *caster) player(path string, actor Actor, members int, stage *bots.Stage) (bot bots.Bot) {
	c.checkUnits(path, actor)
	var problems, warnings Problems
	if len(actor.Script) > 0 {
		bot, problems, warnings = bots.CompileScript(actor.Script, actor.TimingError, members, stage)
		c.refuse(path, problems)
		c.warnings = append(c.warnings, warnings.Under(path)...)
	} else if !actor.TimingError.IsZero() {
		c.problems.Add(path+".timing_error",
			"this applies to the presses of a script, and there is none; a bot has a reaction")
	}
	if actor.Bot != nil {
		if bot != nil {
			c.problems.Add(path+".bot", "give a script or a bot, not both")
		}
		bot, problems = actor.Bot.Compile(stage)
		c.refuse(path+".bot", problems)
	}
	return bot
}
