package rules

import (
	"fmt"
	"slices"

	"github.com/riposte-sim/riposte/internal/facts"
)

// Holder is what a reaction is on.
type Holder uint8

// The holders.
const (
	OnCharacter Holder = iota
	OnAction
	OnEffect
	OnZone
	OnPiece
)

// InLevel reports whether the holder is a part of a level, and so no actor's.
func (h Holder) InLevel() bool { return h >= OnZone }

// Visitor is told of the parts of a character, however deep they lie, each with its path. Either func may be nil.
type Visitor struct {
	Effect   func(path string, e *Effect)
	Reaction func(path string, r *Reaction, holder Holder)
}

// Visit goes through all of a character's effects and reactions, which must not be changed.
func (c Character) Visit(v Visitor) {
	v.reactions("", c.Reactions, OnCharacter)
	for _, name := range sortedKeys(c.Effects) {
		e := c.Effects[name]
		e.Name = name
		v.effect("effects."+name, &e)
	}
	for _, name := range sortedKeys(c.Actions) {
		path, action := "actions."+name+".", c.Actions[name]
		v.effects(path, action.Effects)
		v.reactions(path, action.Reactions, OnAction)
		if action.Self != nil {
			v.reaction("actions."+name, new(action.OnStart()), OnAction)
		}
		for i := range action.Hits {
			v.effects(fmt.Sprint(path, "hits.", i, "."), action.Hits[i].Effects)
		}
	}
}

func (v Visitor) effects(within string, effects []Effect) {
	for i := range effects {
		v.effect(fmt.Sprint(within, "effects.", i), &effects[i])
	}
}

func (v Visitor) effect(path string, e *Effect) {
	if v.Effect != nil {
		v.Effect(path, e)
	}
	v.reactions(path+".", e.Reactions, OnEffect)
}

func (v Visitor) reactions(within string, reactions Reactions, holder Holder) {
	for i := range reactions {
		v.reaction(within+"reactions."+reactions.Key(i), &reactions[i], holder)
	}
}

func (v Visitor) reaction(path string, r *Reaction, holder Holder) {
	if v.Reaction != nil {
		v.Reaction(path, r, holder)
	}
	if r.Self != nil {
		v.effects(path+".self.", r.Self.Effects)
	}
	if r.Other != nil {
		v.effects(path+".other.", r.Other.Effects)
	}
}

// Responses lists those of all the character's reactions.
func (c Character) Responses() []*Response { return responsesOf(c.Visit) }

func responsesOf(visit func(Visitor)) (all []*Response) {
	visit(Visitor{Reaction: func(_ string, r *Reaction, _ Holder) { all = append(all, r.Self, r.Other) }})
	return slices.DeleteFunc(all, func(r *Response) bool { return r == nil })
}

// Brought lists some characters, and all that their reactions can summon or turn anybody into, sorted.
func Brought(characters map[string]Character, names ...string) []string {
	found := map[string]bool{}
	for queue := slices.Clone(names); len(queue) > 0; queue = queue[1:] {
		if name := queue[0]; name != "" && !found[name] {
			found[name] = true
			queue = append(queue, Bringing(characters[name].Responses())...)
		}
	}
	return sortedKeys(found)
}

// Bringing lists the characters that some responses summon, or turn an actor into.
func Bringing(responses []*Response) (names []string) {
	for _, response := range responses {
		names = append(names, response.Become)
		if response.Spawn != nil {
			names = append(names, response.Spawn.Character)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// NamesOf gathers all that some characters and their setting name.
func NamesOf(characters map[string]Character, setting Setting) *facts.Names {
	n := facts.NewNames()
	n.Modes.Add(setting.Modes...)
	n.Open = setting.Partial
	gather := Visitor{
		Effect: func(_ string, e *Effect) {
			n.Tags.Add(e.Tags...)
			if e.Name != "" {
				n.Effects.Add(e.Name)
			}
		},
		Reaction: func(_ string, r *Reaction, _ Holder) { n.Outcomes.Add(r.Outcome) },
	}
	for _, name := range sortedKeys(characters) {
		c := characters[name]
		n.Characters.Add(name)
		n.Tags.Add(c.Tags...)
		n.Tags.Add(c.StrikeTags...)
		n.Stats.Add(sortedKeys(c.Stats)...)
		n.Resources.Add(sortedKeys(c.Resources)...)
		for _, name := range sortedKeys(c.Actions) {
			n.Actions.Add(name)
			n.Tags.Add(c.Actions[name].Tags...)
			for _, hit := range c.Actions[name].Hits {
				n.Tags.Add(hit.Tags...)
			}
		}
		c.Visit(gather)
	}
	if level := setting.Level; level != nil {
		n.SetPieces(level.Pieces)
		level.Visit(gather)
	}
	return n
}

// Own lists the names that a character's formulas can read of self.
func (c Character) Own() *facts.Own {
	return &facts.Own{Resources: sortedKeys(c.Resources), Actions: sortedKeys(c.Actions)}
}
