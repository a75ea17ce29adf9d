package compiled

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/rules"
)

// Compile checks characters and their level's reactions, and turns them into tables for one tick rate. The setting
// names every mode of the game, the built-in ones first, and buttons are those that extensions read.
// The error is [rules.Problems], with paths such as characters.hero.health.
func Compile(
	characters map[string]rules.Character, tickRate int, setting rules.Setting, buttons ...string,
) (*RuleSet, error) {
	c := compiler{set: &RuleSet{TickRate: tickRate, Dt: 1 / float32(tickRate), Effects: []Effect{{}}}}
	c.set.ModeNames, c.set.Names = setting.Modes, rules.NamesOf(characters, setting)
	c.namesakes = map[string][]likeEffect{}
	c.set.Buttons = slices.Clone(buttons)
	names := sortedKeys(characters)
	c.check(characters, names, setting)
	if len(c.problems) > 0 {
		return nil, c.problems
	}
	c.set.Actions[components.NoAction] = Action{Ticks: math.MaxInt32, Buffered: true, SpeedScale: 1, ChangeScale: 1}
	c.set.Characters = make([]Character, len(names))
	for i, name := range names {
		c.characterPath = "characters." + name
		for _, button := range buttons {
			c.set.ExtensionButtons |= c.buttons(button)
		}
		c.set.Characters[i].Holding = c.set.ExtensionButtons
		c.character(&c.set.Characters[i], name, characters[name].Clone())
	}
	c.level(setting.Level)
	if len(c.problems) > 0 {
		return nil, c.problems
	}
	c.countSlots()
	c.markPlain()
	return c.set, nil
}

type compiler struct {
	set *RuleSet
	// characterPath is that of the character in hand, and giver the action in hand, if any.
	characterPath string
	giver         components.ActionID
	// These count what is compiled so far.
	actionCount, reactionCount int
	namesakes                  map[string][]likeEffect
	problems                   rules.Problems
	// followUps marks the actions of the character in hand that only follow others.
	followUps map[string]bool
}

func (c *compiler) refuse(path, format string, args ...any) {
	c.problems = append(c.problems, rules.Problem{Path: path, Message: fmt.Sprintf(format, args...)})
}

// check validates the characters, and sizes the tables that they share.
func (c *compiler) check(characters map[string]rules.Character, names []string, setting rules.Setting) {
	if rate := c.set.TickRate; rate < rules.MinTickRate || rate > rules.MaxTickRate {
		c.refuse("tick_rate", "the tick rate is %d, but must be %d to %d", rate, rules.MinTickRate, rules.MaxTickRate)
	}
	c.problems = append(c.problems, rules.ValidateGame(characters, setting, c.set.TickRate)...)
	actions := 0
	for _, name := range names {
		character := characters[name]
		actions += len(character.Actions)
		c.set.Buttons = append(c.set.Buttons, character.ButtonsAndChords()...)
	}
	// The default character's buttons come first, so that other characters do not renumber them.
	first := characters["default"].ButtonsAndChords()
	all := slices.Compact(slices.Sorted(slices.Values(c.set.Buttons)))
	c.set.Buttons = append(first, slices.DeleteFunc(all, func(name string) bool {
		_, found := slices.BinarySearch(first, name)
		return found
	})...)
	if count := len(c.set.Buttons); count > components.MaxButtons {
		c.refuse("characters", "the characters name %d buttons and chords between them, but a game has at most %d",
			count, components.MaxButtons)
	}
	if actions+len(names) >= math.MaxUint16 {
		c.refuse("characters", "there are %d characters and actions, but a game has at most %d",
			actions+len(names), math.MaxUint16-1)
		return
	}
	c.set.Actions = make([]Action, actions+1)
}

// markPlain tells the rules what they can skip, once it is known what any character can do to the others.
func (c *compiler) markPlain() {
	paces := c.set.Touched>>facts.ActionSpeed&1 != 0
	guards := Tags{facts.SuperArmor, facts.Invulnerable}
	c.set.LastingGuards = slices.ContainsFunc(c.set.Effects, func(e Effect) bool { return e.Tags.HasAny(guards) })
	c.set.Forbids = slices.ContainsFunc(c.set.Effects, func(e Effect) bool { return len(e.Forbids) > 0 })
	for i := range c.set.Characters {
		k := &c.set.Characters[i]
		c.set.Modified = c.set.Modified || k.Modified
		c.set.LastingGuards = c.set.LastingGuards || k.Tags.HasAny(guards)
		for slot := range k.Resources {
			k.Resources[slot].Plain = k.Resources[slot].Delay == 0 && c.set.Triggers&(OnEmpty|OnFull) == 0
		}
		for j := range k.Actions {
			k.Actions[j].Varies = paces || k.Actions[j].Skill != nil && k.Actions[j].Skill.TicksPerCharge > 0
		}
	}
}

func (c *compiler) button(name string) components.Button {
	return components.Button(slices.Index(c.set.Buttons, name))
}

// buttons is the set of some buttons. An empty name is none.
func (c *compiler) buttons(names ...string) (set components.Buttons) {
	for _, name := range names {
		if name != "" {
			set |= c.button(name).Set()
		}
	}
	return set
}

func (c *compiler) character(k *Character, name string, character rules.Character) {
	k.Name, k.Mark, k.Definition = name, markOf(name), character
	k.Body = collide.NewBody(character.Body.Radius, character.Body.Height, character.Body.Step, character.Body.MaxSlope)
	k.Buffer = components.LocalTick(character.Input.Buffer.Down(c.set.TickRate))
	k.Slots = uint32(character.Input.Slots)
	k.ChordWindow = components.LocalTick(character.Input.ChordWindow.Down(c.set.TickRate))
	k.Respawn = ecs.Tick(character.Respawn.Up(c.set.TickRate))
	c.resources(k)
	c.modes(k)
	c.stats(k)
	c.posture(k)
	own := site{compiler: c, owner: k, scope: facts.Scope{Own: character.Own(), Path: name}}
	c.giver = components.NoAction
	k.Reactions = own.reactions("", character.Reactions, rules.OnCharacter, rules.Action{})
	own.forHost()
	own.actions()
	c.set.Buffered, c.set.Holding = c.set.Buffered|k.Buffered, c.set.Holding|k.Holding
	c.set.CooldownSlots = max(c.set.CooldownSlots, k.Cooldowns, 1) // an action with none reads the first
	c.set.Widest = max(c.set.Widest, character.Body.Radius)
	c.set.AirSlots = max(c.set.AirSlots, k.AirSlots)
	c.set.SkillSlots = max(c.set.SkillSlots, k.Skills)
	c.set.ResourceSlots = max(c.set.ResourceSlots, len(k.Resources))
}

// situation reads a list of situations. An empty one means any.
func (c *compiler) situation(names rules.Names) Situation {
	if len(names) == 0 {
		return anyMode
	}
	var all Situation
	for _, name := range names {
		switch mode := slices.Index(c.set.ModeNames, name); {
		case mode >= 0:
			all |= InMode(components.Mode(mode))
		case name == "run":
			all |= Running
		case name == "crouch":
			all |= Crouching
		case name == "wall":
			all |= AtWall
		case name == "stunned":
			all |= Stunned
		}
	}
	return all
}

func markOf(name string) uint32 { return uint32(ecs.Mix(0, []byte(name))) }

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

func valueOr[T any](given *T, otherwise T) T {
	if given == nil {
		return otherwise
	}
	return *given
}
