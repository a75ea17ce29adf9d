package bots

import (
	"maps"
	"slices"

	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/internal/expression"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// Setting is what all the bots of one scenario are compiled for.
type Setting struct {
	Clock
	Game  *sim.Game
	Scope *expression.Scope
	// Watched says that some bot looks at others, and so needs [sim.World.Watch].
	Watched bool
	// Shops says that some bot looks at what others carry, and so needs [Cast.FollowLoads].
	Shops bool

	// characters is as far as they could be read, and forms names those that reactions turn actors into.
	characters map[string]rules.Character
	forms      []string
}

// Stage is what a bot or a script is compiled for: one character in one scenario.
type Stage struct {
	*Setting
	Character  string
	Definition rules.Character
	Traits     *expression.Traits
	// Buttons names the character's buttons, sorted, and Sets has each one's bit. Buttons is nil if the
	// character could not be read, and any name then passes.
	Buttons []string
	Sets    []sim.Buttons
	// Holding is the buttons that keep up a mode while they are down.
	Holding sim.Buttons
}

// NewSetting takes names from some characters, and numbers from the game, which lacks any that have mistakes.
func NewSetting(game *sim.Game, clock Clock, characters map[string]rules.Character) *Setting {
	s := &Setting{Clock: clock, Game: game, characters: characters}
	responses := game.Level().Rules().Responses()
	for _, character := range characters {
		responses = append(responses, character.Responses()...)
	}
	for _, response := range responses {
		s.forms = append(s.forms, response.Become)
	}
	s.forms = sortedSet(s.forms)
	return s
}

// Stage describes one of the characters. Its actor may also have the actions and buttons of any that it can become.
func (s *Setting) Stage(name string) *Stage {
	stage := &Stage{Setting: s, Character: name, Definition: s.characters[name]}
	_, stage.Holding, _ = s.Game.ButtonsOf(name) // if the game lacks it, nothing runs
	var actions, buttons, resources []string
	for _, form := range append(slices.Clip(s.forms), name) {
		buttons = append(buttons, s.characters[form].Buttons()...)
		actions = slices.AppendSeq(actions, maps.Keys(s.characters[form].Actions))
		resources = slices.AppendSeq(resources, maps.Keys(s.characters[form].Resources))
	}
	for i, button := range s.Game.ButtonNames() {
		if stage.Holding>>i&1 == 1 { // such as an extension's
			buttons = append(buttons, button)
		}
	}
	stage.Buttons = append([]string{}, sortedSet(buttons)...)
	for _, button := range stage.Buttons {
		set, _ := s.Game.Button(button)
		stage.Sets = append(stage.Sets, set)
	}
	stage.Traits = &expression.Traits{
		Actions: sortedSet(actions), Buttons: sortedSet(buttons), Resources: sortedSet(resources),
	}
	return stage
}

func sortedSet(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }

// buttons finds the named buttons.
func (s *Stage) buttons(path string, names rules.Names, problems *document.Problems) (set sim.Buttons) {
	for _, name := range names {
		if i := slices.Index(s.Buttons, name); i >= 0 {
			set |= s.Sets[i]
		} else if s.Buttons != nil {
			problems.Add(path, "the character %s has no button %s%s",
				document.Quote(s.Character), document.Quote(name), document.Hint(name, s.Buttons))
		}
	}
	return set
}
