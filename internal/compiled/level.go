package compiled

import (
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/rules"
)

// Level is the rules of a level's pieces and zones.
type Level struct {
	// Written is what they were compiled from. It may be nil.
	Written *rules.Level
	// Cooldowns is those of all their reactions.
	Cooldowns []ReactionCooldown
	// Blank is a piece as the formulas of a hit on it know it: with no tags, and no stats but the engine's.
	Blank *Character
	// Triggers is all that any of them has.
	Triggers Triggers
	// Renewals is the inside reactions that come again before their last switches have run out.
	Renewals []*Reaction
	// Fights says that some response needs the state of combat in whomever it is for.
	Fights bool

	reactions []Reactions // by piece, from 0
}

// ReactionsOf returns those of the piece or zone with some number.
func (l *Level) ReactionsOf(number int) *Reactions { return &l.reactions[number-1] }

// Switches is one compiled [rules.Switches]. Pieces are numbered from 1.
type Switches struct {
	Enable, Disable, Start, Stop []int
	// For is 0 for a change that lasts.
	For ecs.Tick
}

func (c *compiler) switches(s *rules.Switches) *Switches {
	if !s.Any() {
		return nil
	}
	numbers := func(names rules.Names) (all []int) {
		for _, name := range names {
			all = append(all, int(c.set.Names.Pieces.Number(name))+1)
		}
		return all
	}
	return &Switches{
		numbers(s.Enable), numbers(s.Disable), numbers(s.Start), numbers(s.Stop), ecs.Tick(s.For.Up(c.set.TickRate)),
	}
}

// level compiles the reactions as if they were one character's, and names what is in them after their piece.
func (c *compiler) level(written *rules.Level) {
	level, owner := &c.set.Level, &Character{Name: "level"}
	level.Written, c.characterPath, c.giver = written, owner.Name, components.NoAction
	c.stats(owner)
	level.Blank = owner
	if written == nil {
		return
	}
	level.reactions = make([]Reactions, len(written.Pieces))
	byPiece := make([]rules.Reactions, len(written.Pieces))
	for _, part := range written.Parts {
		byPiece[part.Piece-1] = append(byPiece[part.Piece-1], part.Reactions...)
	}
	for i, reactions := range byPiece {
		name := written.Pieces[i].Name
		s := site{compiler: c, owner: owner, scope: facts.Scope{Path: "level." + name}}
		level.reactions[i] = s.reactions(name+".", reactions, rules.OnZone, rules.Action{})
		for j, list := 0, level.reactions[i].List; j < len(list); j++ {
			list[j].Piece, list[j].Place, list[j].Number = uint16(i+1), j, list[0].Number
			c.set.Triggers, level.Triggers = c.set.Triggers|InLevel, level.Triggers|list[j].Trigger
			if r := &list[j]; r.Trigger == OnInside && r.Switches != nil && r.Switches.For >= max(r.Every, r.Cooldown) {
				level.Renewals = append(level.Renewals, r)
			}
		}
	}
	level.Cooldowns = owner.OwnReactions
	level.Fights = slices.ContainsFunc(written.Responses(), func(r *rules.Response) bool {
		return len(r.Effects)+len(r.Stun)+len(r.Score) > 0 || r.Become != "" || r.Start != "" || r.Spawn != nil
	})
}

// Responses lists those of all the game's reactions as they were written: the characters', and the level's.
func (s *RuleSet) Responses() []*rules.Response {
	all := s.Level.Written.Responses()
	for i := range s.Characters {
		all = append(all, s.Characters[i].Definition.Responses()...)
	}
	return all
}
