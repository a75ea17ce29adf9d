package rules

import (
	"maps"
	"slices"
	"strconv"

	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/internal/facts"
)

// Problem is one mistake in a definition: its position in a file if it has one, its path, and a message.
type Problem = document.Problem

// Problems is every mistake found. As an error it prints one a line; its Err is nil if there are none.
type Problems = document.Problems

// Validate reports every mistake that the character has in any game, with paths such as
// actions.jump.cooldown. [ValidateGame] adds those that depend on the other characters, the modes and the tick rate.
func (c Character) Validate() Problems { return c.validate(nil, nil, MinTickRate, MaxTickRate) }

// ValidateGame reports every mistake of a game's characters and of its level's reactions, at this tick rate.
// Its paths are such as characters.hero.health.
func ValidateGame(characters map[string]Character, setting Setting, tickRate int) Problems {
	names, modes := NamesOf(characters, setting), setting.Modes
	problems := checkCounts(names)
	for _, name := range sortedKeys(characters) {
		document.CheckName(&problems, characterPath(name), name)
		for _, problem := range characters[name].validate(names, modes, tickRate) {
			problem.Path = characterPath(name) + "." + problem.Path
			problems = append(problems, problem)
		}
	}
	return append(problems, setting.Level.validate(names, modes, tickRate)...)
}

// validate checks the game's names and situations, if those are given. It refuses a timing that fails at all the rates.
func (c Character) validate(names *facts.Names, modes []string, rates ...int) Problems {
	if names == nil {
		names = NamesOf(map[string]Character{"": c}, Setting{Modes: modes, Partial: true})
	}
	v := validator{
		Character:     c,
		names:         names,
		own:           c.Own(),
		modes:         modes,
		rates:         rates,
		actionNames:   document.Speller{Valid: sortedKeys(c.Actions)},
		resourceNames: document.Speller{Valid: sortedKeys(c.Resources)},
	}
	v.stats()
	v.reactions("", c.Reactions, OnCharacter, Action{})
	v.forHost()
	v.body()
	v.input()
	v.resources()
	v.movement()
	v.actions()
	v.bindings()
	v.sections()
	return document.Check(c).Then(v.problems).Sorted()
}

// validator holds the checks that a field's tags cannot express, a method for each topic.
type validator struct {
	Character
	names                      *facts.Names
	own                        *facts.Own
	modes                      []string
	motions                    int // so far
	rates                      []int
	actionNames, resourceNames document.Speller
	problems                   Problems
}

func (v *validator) body() {
	if v.SpillSpeed > 0 && v.Spill == 0 {
		v.problems.Add("spill", "needs to be at least 1 for spill_speed to drop anything")
	}
	if body := v.Body; body.Height < 2*body.Radius {
		v.problems.Add("body.height", "must be at least twice the radius of %v, not %v", body.Radius, body.Height)
	}
}

func (v *validator) input() {
	v.absolute("respawn", v.Respawn)
	v.absolute("input.buffer", v.Input.Buffer)
	v.absolute("input.chord_window", v.Input.ChordWindow)
}

func (v *validator) resources() {
	for _, name := range v.resourceNames.Valid {
		path, resource := "resources."+name, v.Resources[name]
		document.CheckName(&v.problems, path, name)
		v.situations(path+".regen_when", resource.RegenWhen, v.modes)
		v.absolute(path+".regen_delay", resource.RegenDelay)
		if start := resource.Start; start != nil && *start > resource.Max {
			v.problems.Add(path+".start", "must be at most the max of %v, not %v", resource.Max, *start)
		}
	}
}

func (v *validator) situations(path string, names Names, valid []string) {
	for i, name := range names {
		if v.modes != nil && !slices.Contains(valid, name) {
			v.problems.Add(path+"."+strconv.Itoa(i), "unknown situation %s%s", document.Quote(name), document.Hint(name, valid))
		}
	}
}

// absolute refuses a percentage where there is no whole for it to be a share of.
func (v *validator) absolute(path string, span Span) {
	if span.IsPercent() {
		v.problems.Add(path, "%v is a percentage, which only the ends of a window can be", span)
	}
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
