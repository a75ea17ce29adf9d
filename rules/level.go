package rules

import (
	"fmt"
	"slices"

	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/internal/facts"
)

// Setting is all that a game's rules can name besides what its characters have.
type Setting struct {
	// Modes names every mode of the game. With none, situations are not checked.
	Modes []string
	// Level is nil if it is not known, and then any name of a piece passes.
	Level *Level
	// Partial says that some of the game could not be read, so a name that is missing is no mistake.
	Partial bool
}

// Level is what the rules know of one. A level.Level gives it.
type Level struct {
	// Pieces is the named ones and the zones, in the order of their numbers.
	Pieces []facts.Piece
	// Parts is those that have reactions.
	Parts []LevelPart
}

// LevelPart is a zone or a solid part of a level, with its reactions.
type LevelPart struct {
	// Path is such as zones.2, and Piece numbers what it is a part of, from 1.
	Path      string
	Piece     int
	Holder    Holder
	Reactions Reactions
}

// Visit goes through all of a level's effects and reactions, which must not be changed. The level may be nil.
func (l *Level) Visit(v Visitor) {
	for i := 0; l != nil && i < len(l.Parts); i++ {
		v.reactions(l.Parts[i].Path+".", l.Parts[i].Reactions, l.Parts[i].Holder)
	}
}

// Responses lists those of all the level's reactions.
func (l *Level) Responses() []*Response { return responsesOf(l.Visit) }

// levelEvents is the events of what is in a level. Only hurt is also an actor's.
var levelEvents = map[Holder][]string{
	OnZone: {"enter", "leave", "inside", "occupied", "vacated"}, OnPiece: {"hurt", "broken"},
}

func (l *Level) validate(names *facts.Names, modes []string, tickRate int) (problems Problems) {
	v := validator{names: names, modes: modes, rates: []int{tickRate}}
	for i := 0; l != nil && i < len(l.Parts); i++ {
		part := &l.Parts[i]
		v.reactions(part.Path+".", part.Reactions, part.Holder, Action{})
		if part.Holder == OnPiece && !l.Pieces[part.Piece-1].Breaks {
			v.problems.Add(part.Path+".reactions", "only a piece with health takes hits, and so has anything to react to; "+
				"to react to actors, use a zone")
		}
	}
	return v.problems.Under("level")
}

// levelEvent checks that a reaction's event is one of those that its holder has, if either belongs to a level.
func (v *validator) levelEvent(path string, r Reaction, holder Holder) {
	ofZone := slices.Contains(levelEvents[OnZone], r.Event)
	switch own, inLevel := levelEvents[holder]; {
	case r.Event == "":
	case inLevel && !slices.Contains(own, r.Event):
		v.problems.Add(path+".event", "%s cannot happen here%s", document.Quote(r.Event), document.Hint(r.Event, own))
	case !inLevel && ofZone:
		v.problems.Add(path+".event", "only a zone has the event %s, so the reaction belongs under level.zones", r.Event)
	case !inLevel && r.Event == "broken":
		v.problems.Add(path+".event", "only a piece of the level has the event broken; an actor has death")
	}
	if holder.InLevel() && r.Self != nil {
		v.problems.Add(path+".self", "there is no self in a level: the actor is other")
	}
	v.absolute(path+".every", r.Every)
	if !r.Every.IsZero() && r.Event != "inside" {
		v.problems.Add(path+".every", "goes only with a zone's event inside; any reaction can have a cooldown")
	}
}

func (v *validator) switches(path string, s *Switches) {
	check := func(key string, names Names, kind facts.PieceKind) {
		for i, name := range names {
			_, isAction := v.names.Actions.Find(name)
			switch _, err := v.names.FindPiece(kind, name); {
			case err != nil && key == "start" && isAction:
				v.problems.Add(path+".start", "this starts a platform: for the action, write self: {start: %s}", name)
			case err != nil:
				v.problems.Add(itemPath(fmt.Sprint(path, ".", key), i, len(names)), "%v", err)
			}
		}
	}
	check("enable", s.Enable, facts.AnyPiece)
	check("disable", s.Disable, facts.AnyPiece)
	check("start", s.Start, facts.PlatformPiece)
	check("stop", s.Stop, facts.PlatformPiece)
	for _, name := range s.Disable {
		if slices.Contains(s.Enable, name) {
			v.problems.Add(path+".disable", "%s is enabled by the same reaction", document.Quote(name))
		}
	}
	v.absolute(path+".for", s.For)
	if !s.For.IsZero() && !s.Any() {
		v.problems.Add(path+".for", "goes only with enable, disable, start and stop")
	}
}
