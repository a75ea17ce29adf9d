package bots

import (
	"slices"

	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/scenarios/internal/expression"
	"github.com/riposte-sim/riposte/scenarios/paths"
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

	// These are made when a bot first needs them.
	grids    map[rules.Body]*paths.Grid
	profiles []profile
	movesets map[string]*moveset
	// becomes has the characters that reactions turn actors into.
	becomes map[string]bool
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

// grid is where a body can walk. Characters with one body share it.
func (s *Setting) grid(body rules.Body) *paths.Grid {
	if s.grids == nil {
		s.grids = map[rules.Body]*paths.Grid{}
	}
	if s.grids[body] == nil {
		s.grids[body] = paths.NewGrid(s.Game.Level(), body)
	}
	return s.grids[body]
}

// moveset studies a character, once.
func (s *Setting) moveset(character *compiled.Character) *moveset {
	ruleSet := access.Rules(s.Game)
	if s.profiles == nil {
		s.profiles, s.movesets = profilesOf(ruleSet), map[string]*moveset{}
	}
	if s.movesets[character.Name] == nil {
		s.movesets[character.Name] = newMoveset(ruleSet, character, s.profiles)
	}
	return s.movesets[character.Name]
}
