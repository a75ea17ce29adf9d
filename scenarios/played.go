package scenarios

import (
	"maps"
	"slices"
	"strings"

	"github.com/riposte-sim/riposte/rules"
)

// Played names the characters that can take part in a run, sorted. They are the actors' own and those that
// these bring in, or all of them if an extension has a system, which may spawn any.
func (s *Scenario) Played() []string {
	for _, extension := range s.Config.Extensions {
		if len(extension.Systems) > 0 {
			return slices.Sorted(maps.Keys(s.Config.Characters))
		}
	}
	byLevel := rules.Bringing(s.Game.Level().Rules().Responses())
	return rules.Brought(s.Config.Characters, append(byLevel, s.Written.Played...)...)
}

// InPlay reports whether a character is played, or is extended by one that is.
func (s *Scenario) InPlay(character string) bool {
	for _, name := range s.Played() {
		for ; name != ""; name = s.parents[name] {
			if name == character {
				return true
			}
		}
	}
	return false
}

// CharacterOf names the character that a path leads into, or gives "" for any other path.
func (s *Scenario) CharacterOf(path string) string {
	name, found := strings.CutPrefix(path, charactersKey+".")
	for found && name != "" {
		if _, exists := s.Config.Characters[name]; exists {
			return name
		}
		name = name[:max(strings.LastIndexByte(name, '.'), 0)]
	}
	return ""
}
