package rules

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
)

// The limits of a tick rate, in Hz.
const (
	MinTickRate = 10
	MaxTickRate = 240
)

// Compile checks characters and turns them into tables for one tick rate. Modes names every mode of
// the game, the built-in ones first, and buttons are those that extensions read.
// The error is [Problems], with paths such as characters.hero.health.
func Compile(characters map[string]Character, tickRate int, modes []string, buttons ...string) (*Book, error) {
	c := compiler{book: &Book{TickRate: tickRate, Dt: 1 / float32(tickRate), ModeNames: modes, Effects: []Aura{{}}}}
	c.book.Buttons = slices.Clone(buttons)
	names := sortedKeys(characters)
	c.check(characters, names)
	if len(c.problems) > 0 {
		return nil, c.problems
	}
	c.book.Moves[components.NoAction] = Move{Ticks: math.MaxInt32, Buffered: true, SpeedScale: 1, ChangeScale: 1}
	c.book.Kinds = make([]Kind, len(names))
	for i, name := range names {
		c.path = "characters." + name
		for _, button := range buttons {
			c.book.Extra |= c.buttons(button)
		}
		c.book.Kinds[i].Holding = c.book.Extra
		c.kind(&c.book.Kinds[i], name, characters[name].Clone())
	}
	if len(c.problems) > 0 {
		return nil, c.problems
	}
	return c.book, nil
}

type compiler struct {
	book     *Book
	path     string // of the character in hand
	moves    int    // compiled so far
	problems Problems
	// followUps marks the actions of the character in hand that only follow others.
	followUps map[string]bool
}

func (c *compiler) refuse(path, format string, args ...any) {
	c.problems = append(c.problems, Problem{Path: path, Message: fmt.Sprintf(format, args...)})
}

// check validates the characters, and sizes the tables that they share.
func (c *compiler) check(characters map[string]Character, names []string) {
	if rate := c.book.TickRate; rate < MinTickRate || rate > MaxTickRate {
		c.refuse("tick_rate", "the tick rate is %d, but must be %d to %d", rate, MinTickRate, MaxTickRate)
	}
	actions := 0
	for _, name := range names {
		character := characters[name]
		checkName(&c.problems, "characters."+name, name)
		for _, problem := range character.validate(c.book.ModeNames, c.book.TickRate) {
			problem.Path = "characters." + name + "." + problem.Path
			c.problems = append(c.problems, problem)
		}
		actions += len(character.Actions)
		c.book.Buttons = append(c.book.Buttons, character.presses()...)
	}
	// The default character's buttons come first, so that other characters do not renumber them.
	first := characters["default"].presses()
	c.book.Buttons = append(first, slices.DeleteFunc(sortedSet(c.book.Buttons), func(name string) bool {
		_, found := slices.BinarySearch(first, name)
		return found
	})...)
	if count := len(c.book.Buttons); count > components.MaxButtons {
		c.refuse("characters", "the characters name %d buttons and chords between them, but a game has at most %d",
			count, components.MaxButtons)
	}
	if actions+len(names) >= math.MaxUint16 {
		c.refuse("characters", "there are %d characters and actions, but a game has at most %d",
			actions+len(names), math.MaxUint16-1)
		return
	}
	c.book.Moves = make([]Move, actions+1)
}

// Buttons lists every button that the character names, sorted.
func (c Character) Buttons() []string {
	return slices.DeleteFunc(c.presses(), func(name string) bool { return strings.Contains(name, "+") })
}

// presses is Buttons with the chords.
func (c Character) presses() []string {
	names := []string{c.Movement.runButton()}
	add := func(button Names, held string) {
		if names = append(append(names, button...), button.Key()); held != HeldMove {
			names = append(names, held)
		}
	}
	if glide := c.Movement.Glide; glide != nil {
		names = append(names, glide.Button)
	}
	if climb := c.Movement.Climb; climb != nil {
		names = append(names, climb.Button)
	}
	if swim := c.Movement.Swim; swim != nil {
		names = append(names, swim.Dive)
	}
	if fly := c.Movement.Fly; fly != nil {
		names = append(names, fly.Button, fly.up(), fly.down())
	}
	for _, action := range c.Actions {
		add(action.Button, action.Held)
		for _, cancel := range action.Cancel {
			add(cancel.Button, cancel.Held)
		}
	}
	return sortedSet(slices.DeleteFunc(names, func(name string) bool { return name == "" }))
}

func sortedSet(names []string) []string {
	slices.Sort(names)
	return slices.Compact(names)
}

func (c *compiler) button(name string) components.Button {
	return components.Button(slices.Index(c.book.Buttons, name))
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

func (c *compiler) kind(k *Kind, name string, character Character) {
	k.Name, k.Definition = name, character
	k.Buffer = components.LocalTick(character.Input.Buffer.Down(c.book.TickRate))
	k.Slots = uint32(character.Input.Slots)
	k.ChordWindow = components.LocalTick(character.Input.ChordWindow.Down(c.book.TickRate))
	k.Respawn = ecs.Tick(character.Respawn.Up(c.book.TickRate))
	c.pools(k)
	c.modes(k)
	c.actions(k)
	c.book.Buffered, c.book.Holding = c.book.Buffered|k.Buffered, c.book.Holding|k.Holding
	c.book.CooldownSlots = max(c.book.CooldownSlots, k.Cooldowns, 1) // a move with none reads the first
	c.book.AirSlots = max(c.book.AirSlots, k.AirSlots)
	c.book.SkillSlots = max(c.book.SkillSlots, k.Skills)
	c.book.EffectSlots = min(len(c.book.Effects)-1, components.MaxEffects)
	c.book.ResourceSlots = max(c.book.ResourceSlots, len(k.Pools))
}

// situation reads a list of situations. An empty one means any.
func (c *compiler) situation(names Names) Situation {
	if len(names) == 0 {
		return anyMode
	}
	var all Situation
	for _, name := range names {
		switch mode := slices.Index(c.book.ModeNames, name); {
		case mode >= 0:
			all |= InMode(components.Mode(mode))
		case name == "run":
			all |= Running
		case name == "stunned":
			all |= Stunned
		}
	}
	return all
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

func valueOr[T any](given *T, otherwise T) T {
	if given == nil {
		return otherwise
	}
	return *given
}
