// Package bots plays actors: by a script, or by a built-in bot.
//
//   - As a file has them: [Definition], [Cue].
//   - Check and compile them for one character: [Stage], [Definition.Compile], [CompileScript].
//   - Play: [Bot.Start], [Player.Feed].
//   - The bot wander is in wander.go. A new kind is a file like it, and a case in [Definition.Compile].
package bots

import (
	"slices"

	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// Bot is a compiled way to play. It is immutable, and any number of runs can share it.
type Bot interface {
	// Start readies the bot for one run. Its luck depends only on the seed, the name of the actor or
	// group, each member's index and the tick.
	Start(seed uint64, name string, members int) Player
}

// Player plays the members of one group in one run.
type Player interface {
	// Feed sets the controls of some members, on every tick from 0. Calls for different members may
	// run at the same time.
	Feed(batch *sim.Batch, seats Seats)
}

// Seats is neighbouring members of a group that are also neighbours in a batch.
type Seats struct {
	// Index is the first one's place in the batch, and Member its place in the group.
	Index, Member int
	Count         int
}

// Definition chooses a built-in bot. In a file, a bare name stands for the kind.
type Definition struct {
	// Kind is the bot's name.
	Kind string `yaml:"kind" oneof:"wander"`
	// Buttons are what it presses. Left out, they are all of its character's; an empty list is none.
	Buttons rules.Names `yaml:"buttons"`
	// PressEvery is the mean time between presses. Default 20f, which is 3 a second.
	PressEvery *rules.Span `yaml:"press_every" above:"0" max:"86400"`
	// TurnEvery is the mean time between changes of direction. Default 0.5s.
	TurnEvery *rules.Span `yaml:"turn_every" above:"0" max:"86400"`
}

// UnmarshalNode reads a name or a mapping.
func (d *Definition) UnmarshalNode(node *document.Node) document.Problems {
	if node.Kind() == document.Scalar {
		d.Kind = node.Text()
		return nil
	}
	type plain Definition
	return document.Decode(node, (*plain)(d))
}

// Compile checks the definition against a stage. Its problems have paths within the definition.
func (d Definition) Compile(stage *Stage) (Bot, document.Problems) {
	var problems document.Problems
	if d.Kind == "" {
		problems.Add("kind", "the bot needs a kind, as in {kind: wander}")
	}
	return compileWander(d, stage, &problems), problems
}

// Stage is what a bot or a script is compiled for: one character in one scenario.
type Stage struct {
	Clock
	Character string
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
