// Package bots plays actors in any world, with the same bots as scenarios have.
//
//   - Set up: [New], and [Set.Extension] in the game's [sim.Config].
//   - Put a bot on an actor, between steps or from a system: [Set.Give], [Set.GoTo], [Set.Follow].
//   - Take it off: [Set.Release]. Removing the actor does so too.
//   - See how it fares: [Set.Of].
//
// What a bot remembers is a component for the server alone. So it is rolled back, saved and recorded with its world,
// and does not run on a client.
package bots

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/bots"
	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/paths"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// Definition is a bot as the `bot` key of a scenario has it. Its fields are:
//
//   - Kind: wander, fighter or shopper. With Rules it is left out.
//   - Reaction: the mean time between decisions, by default 0.2 s.
//   - Rules: a priority list.
//   - Buttons, PressEvery and TurnEvery: what wander presses, and how often it presses and turns.
type Definition = bots.Definition

// Rule is one line of a priority list. Its fields are If, Press, Hold and Move.
type Rule = bots.Rule

// Set is a game's bots, by name. It holds nothing of any world, so one serves all games and worlds.
type Set struct {
	names   []string
	company *sim.Derived[*bots.Company]
	memory  *sim.Component[bots.Memory]
}

// New makes a set of fighter, shopper and wander, and of some definitions, which replace any of the same name.
// A definition's mistakes depend on the character, so [Set.Give] and [Set.Check] report them.
func New(definitions map[string]Definition) *Set {
	all := map[string]Definition{"fighter": {Kind: "fighter"}, "shopper": {Kind: "shopper"}, "wander": {Kind: "wander"}}
	for name, d := range definitions {
		all[name] = document.Clone(d)
	}
	return &Set{
		names:   slices.Sorted(maps.Keys(all)),
		company: sim.NewDerived(func(game *sim.Game) *bots.Company { return bots.NewCompany(game, all) }),
		memory:  sim.NewComponent[bots.Memory]("bot").WithScope(sim.ScopeServer),
	}
}

// Extension is what a game needs for these bots. Its one system is named bots, and runs before input.
func (s *Set) Extension() sim.Extension {
	play := func(world *sim.World) {
		if !world.IsReplica() {
			s.company.Of(world.Game()).Play(world, s.memory)
		}
	}
	return sim.Extension{
		Name: "bots", Components: []sim.ComponentType{s.memory},
		Systems: []sim.System{{Name: "bots", Before: "input", Run: play}},
	}
}

// Check returns the error, if any, that [Set.Give] would for a bot on an actor of some character.
func (s *Set) Check(game *sim.Game, bot, character string) error {
	if _, err := paths.For(game, character); err != nil {
		return err
	}
	return s.check(game, bot, cmp.Or(character, rules.DefaultName))
}

func (s *Set) check(game *sim.Game, bot, character string) error {
	if _, known := slices.BinarySearch(s.names, bot); !known {
		return fmt.Errorf("there is no bot %q%s", bot, document.Hint(bot, s.names))
	}
	if bot == bots.GoTo || bot == bots.Follow {
		return fmt.Errorf("the bot name %q is taken", bot)
	}
	return s.company.Of(game).Check(bot, character)
}

// Give puts a bot on an actor, in place of any other. If the actor has that bot already, nothing changes.
func (s *Set) Give(world *sim.World, id sim.ID, bot string) error {
	return s.change(world, id, func(memory *bots.Memory) error {
		actor, _ := world.State(id) // it has a memory
		err := s.check(world.Game(), bot, actor.Character)
		if err == nil {
			memory.Give(bot)
		}
		return err
	})
}

// GoTo has an actor go to a place, and keep to it. If there is no way, it waits at about the nearest place until
// there is one.
func (s *Set) GoTo(world *sim.World, id sim.ID, place mgl32.Vec3) error {
	return s.change(world, id, func(memory *bots.Memory) error {
		err := paths.CheckPlace(place)
		if err == nil {
			memory.GoTo(place)
		}
		return err
	})
}

// Follow has an actor keep within some metres of another, with nothing between them. If the leader is removed,
// the actor stands still.
func (s *Set) Follow(world *sim.World, id, leader sim.ID, metres float32) error {
	return s.change(world, id, func(memory *bots.Memory) error {
		switch _, err := s.memory.Of(world, leader); {
		case err != nil:
			return fmt.Errorf("the leader: %w", err)
		case leader == id:
			return fmt.Errorf("actor %v cannot follow itself", id)
		case !(metres >= 0) || !exact.Finite(metres):
			return fmt.Errorf("the distance is %v, but must be 0 or more", metres)
		}
		memory.Follow(leader, metres)
		return nil
	})
}

// Release takes an actor's bot off, and lets go of its stick and its buttons. One with no bot is left as it is.
func (s *Set) Release(world *sim.World, id sim.ID) error {
	return s.change(world, id, func(memory *bots.Memory) error {
		if *memory == (bots.Memory{}) {
			return nil
		}
		*memory = bots.Memory{}
		return world.SetInput(id, sim.Input{})
	})
}

// change does nothing in a replica, so that a system which gives bots can also run on clients.
func (s *Set) change(world *sim.World, id sim.ID, edit func(*bots.Memory) error) error {
	if world != nil && world.IsReplica() {
		return nil
	}
	memory, err := s.memory.Of(world, id)
	if err == nil {
		err = edit(memory)
	}
	if err == nil {
		world.Watch()
	}
	return err
}

// State is how an actor's bot fares.
type State struct {
	// Bot is its name, which may be go_to or follow. It is empty for an actor with none.
	Bot string
	// Status is that of its way to its goal, such as [paths.Arrived] or [paths.Blocked].
	Status paths.Status
}

// Of reads an actor's bot.
func (s *Set) Of(world *sim.World, id sim.ID) (State, error) {
	memory, err := s.memory.Of(world, id)
	if err != nil {
		return State{}, err
	}
	return State{Bot: s.company.Of(world.Game()).Name(memory), Status: memory.Status()}, nil
}
