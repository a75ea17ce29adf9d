// Package bots plays actors: by a script, or by a built-in bot.
//
//   - As a file has them: [Definition], [Rule], [Cue].
//   - Check and compile them for one character: [Stage], [Definition.Compile], [CompileScript].
//   - Play a scenario's groups, as an input source: [NewCast], [Bot.Start], [Player.Feed].
//   - Play in any world, with the memory in a component: [Company], [Memory].
//   - The kinds are in wander.go, priorities.go, fighter.go, shopper.go and traveller.go. A new kind is a file like
//     them, and a case in [Definition.Compile]. It wakes as in seat.go, and finds its way as in senses.go.
package bots

import (
	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// Bot is a compiled way to play. It is immutable, and any number of runs can share it.
type Bot interface {
	// Start makes the player of an actor or a group, for one run after another.
	Start(cast *Cast, name string, members int) Player
}

// A builtIn is a bot that can also play one actor, from a [Memory] that the world keeps.
type builtIn interface {
	Bot
	soloist
}

// Listener is a [Player] that is told, after each step, of the actions that its members started.
type Listener interface {
	Started(member int, event *sim.Event)
}

// Player plays the members of one group in one run.
type Player interface {
	// Reset readies the player for tick 0. Its random values depend only on the seed, the name of the actor or group,
	// each member's index and the tick.
	Reset(seed uint64)
	// Memory is all that changes as it plays. Copying those bytes out and back in draws it back.
	Memory() [][]byte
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
	// Kind is the bot's name. With Rules, it can be left out.
	Kind string `yaml:"kind" oneof:"wander,fighter,shopper,rules"`
	// Reaction is the mean time between the decisions of any bot but wander. Default 0.2s.
	Reaction *rules.Span `yaml:"reaction" min:"0" max:"60"`
	// Rules is a priority list, from the first choice to the last.
	Rules []Rule `yaml:"rules"`
	// Buttons are what wander presses. Left out, they are all of its character's; an empty list is none.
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
func (d Definition) Compile(stage *Stage) (Bot, document.Problems) { return d.compile(stage) }

func (d Definition) compile(stage *Stage) (builtIn, document.Problems) {
	var problems document.Problems
	if d.Kind == "" && d.Rules != nil {
		d.Kind = "rules"
	}
	refuse := func(key string, given, taken bool) {
		if given && !taken {
			problems.Add(key, "the bot %s has no use for %s", d.Kind, key)
		}
	}
	var bot builtIn
	switch d.Kind {
	case "wander":
		bot = compileWander(d, stage, &problems)
	case "fighter":
		bot = &fighter{compileTemper(d, stage, &problems)}
	case "shopper":
		bot = compileShopper(d, stage, &problems)
	case "rules":
		bot = compilePriorities(d, stage, &problems)
	default:
		problems.Add("kind", "the bot needs a kind, as in {kind: wander}, or rules")
		return nil, problems
	}
	wanders := d.Kind == "wander"
	refuse("buttons", d.Buttons != nil, wanders)
	refuse("press_every", d.PressEvery != nil, wanders)
	refuse("turn_every", d.TurnEvery != nil, wanders)
	refuse("reaction", d.Reaction != nil, !wanders)
	refuse("rules", d.Rules != nil, d.Kind == "rules")
	stage.Watched = stage.Watched || !wanders
	return bot, problems
}
