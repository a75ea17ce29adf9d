package scenarios

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/rules"
)

// A reactionAt is a reaction, and where it is written.
type reactionAt struct {
	*rules.Reaction
	owner *compiled.Character
	path  string
	// effect is the one that it is on, or nil.
	effect *rules.Effect
	holder rules.Holder
}

// A survey is what all of a game's characters can do to any actor, which advice on one of them must allow for.
type survey struct {
	reactions []*reactionAt
	// started is the actions that a reaction can start on an actor of any character.
	started map[string]bool
	// forbidden is the tags that some effect forbids.
	forbidden map[string]bool
	// tagsRead is those that any rule reads, sorted.
	tagsRead []string
	// raised and lowered are the resources of any character that a hit or a reaction can change so.
	raised, lowered map[string]bool
	// becomes says that an actor can change its character, and relieves that a reaction can cut any stun short.
	becomes, relieves bool
}

func surveyOf(ruleSet *compiled.RuleSet) *survey {
	s := &survey{
		started: map[string]bool{}, forbidden: map[string]bool{}, raised: map[string]bool{}, lowered: map[string]bool{},
	}
	for i := range ruleSet.Characters {
		owner, effects := &ruleSet.Characters[i], map[string]*rules.Effect{}
		owner.Definition.Visit(rules.Visitor{
			Effect: func(path string, e *rules.Effect) {
				effects[path] = e
				s.noteEffect(path, e)
			},
			Reaction: func(path string, r *rules.Reaction, holder rules.Holder) {
				within := path[:max(strings.LastIndex(path, ".reactions."), 0)]
				at := &reactionAt{Reaction: r, owner: owner, path: path, holder: holder}
				if holder == rules.OnEffect {
					at.effect = effects[within]
				}
				s.add(at)
			},
		})
		for _, action := range owner.Definition.Actions {
			s.tagsRead = append(s.tagsRead, action.Requires...)
			for _, hit := range action.Hits {
				noteChanges(&rules.Response{Drain: hit.Drain}, s.raised, s.lowered)
			}
		}
	}
	ruleSet.Level.Written.Visit(rules.Visitor{Effect: s.noteEffect})
	for _, response := range ruleSet.Level.Written.Responses() {
		s.noteResponse(response, true)
	}
	read := slices.Concat(s.tagsRead, ruleSet.Names.TagsRead.Words, slices.Collect(maps.Keys(s.forbidden)))
	s.tagsRead = slices.Compact(slices.Sorted(slices.Values(read)))
	return s
}

func (s *survey) add(r *reactionAt) {
	s.reactions = append(s.reactions, r)
	for _, response := range []*rules.Response{r.Self, r.Other} {
		if response != nil {
			s.noteResponse(response, response == r.Other || r.holder == rules.OnEffect)
		}
	}
	// A stunned target runs no action, so that action's reactions do not help it.
	s.relieves = s.relieves || altersStun(*r.Reaction) &&
		(r.holder == rules.OnEffect || r.holder == rules.OnCharacter && r.Event == "struck")
}

func (s *survey) noteEffect(_ string, e *rules.Effect) {
	for _, tag := range e.Forbids {
		s.forbidden[tag] = true
	}
}

// noteResponse takes in one that is for an actor of any character, or else of its own.
func (s *survey) noteResponse(response *rules.Response, anybody bool) {
	s.tagsRead = append(s.tagsRead, response.Remove...)
	s.becomes = s.becomes || response.Become != ""
	s.relieves = s.relieves || slices.ContainsFunc(response.Effects, protects)
	if anybody || response.Become != "" {
		s.started[response.Start] = true
		noteChanges(response, s.raised, s.lowered)
	}
}

// protects reports whether an effect keeps stuns off its bearer.
func protects(e rules.Effect) bool {
	return slices.Contains(e.Tags, "super_armor") || slices.Contains(e.Tags, "invulnerable")
}

// altersStun reports whether a reaction can leave a hit's target with another stun than the hit's own.
func altersStun(r rules.Reaction) bool {
	return r.Change != nil && len(r.Change.Stun) > 0 ||
		slices.Contains([]string{"blocked", "parried", "evaded"}, r.Outcome)
}

// signsOf reports whether an amount can be above 0, and whether below. A formula can be either.
func signsOf(amount rules.Amount) (above, below bool) {
	for _, formula := range amount {
		number, constant := formula.Constant()
		above, below = above || !constant || number > 0, below || !constant || number < 0
	}
	return above, below
}

// noteChanges marks the resources that a response can raise, and those that it can lower.
func noteChanges(r *rules.Response, raised, lowered map[string]bool) {
	for name, amount := range r.Gain {
		above, below := signsOf(amount)
		raised[name], lowered[name] = raised[name] || above, lowered[name] || below
	}
	for name, amount := range r.Drain {
		above, _ := signsOf(amount)
		lowered[name] = lowered[name] || above
	}
}

// about turns an adviser to another character.
func (a adviser) about(character *compiled.Character) adviser {
	a.character, a.prefix = character, charactersKey+"."+character.Name+"."
	return a
}

// crossings warns of reactions to a resource that can never come to be empty, or full.
func (a adviser) crossings() {
	if len(a.scenario.Config.Extensions) > 0 { // which can change any resource
		return
	}
	for _, r := range a.survey.reactions {
		if r.Event != "empty" && r.Event != "full" {
			continue
		}
		cause := a.about(r.owner).uncrossed(r.Reaction)
		for i := 0; r.holder == rules.OnEffect && i < len(a.ruleSet.Characters); i++ { // anybody can bear it
			if other := a.about(&a.ruleSet.Characters[i]); other.uncrossed(r.Reaction) == "" {
				cause = ""
			}
		}
		if cause != "" {
			a.about(r.owner).warn([]string{r.path, "resources." + r.Resource},
				"the reaction to %s can never happen: %s", document.Quote(r.Event), cause)
		}
	}
}

// uncrossed says what keeps the character's resource from reaching a reaction's end of its range, or nothing.
func (a adviser) uncrossed(r *rules.Reaction) string {
	resource, has := a.character.Definition.Resources[r.Resource]
	if !has {
		return "nothing moves " + r.Resource + " that way"
	}
	rises, falls := a.changes(r.Resource)
	start := resource.Max
	if resource.Start != nil {
		start = *resource.Start
	}
	startsAnywhere := a.library || a.survey.becomes || slices.ContainsFunc(a.file.Actors, func(actor Actor) bool {
		_, given := actor.Resources[r.Resource]
		return given
	})
	switch empty := r.Event == "empty"; {
	case empty && !falls:
		return "nothing lowers " + r.Resource
	case !empty && !rises:
		return "nothing raises " + r.Resource
	case startsAnywhere:
	case empty && start == 0 && !rises:
		return fmt.Sprintf("%s starts empty, and nothing raises it", r.Resource)
	case !empty && start == resource.Max && !falls:
		return fmt.Sprintf("%s starts full, and nothing lowers it", r.Resource)
	}
	return ""
}

// changes reports whether anything in the game raises one of the character's resources, and whether anything lowers it.
func (a adviser) changes(name string) (rises, falls bool) {
	c, slot := a.character, a.character.ResourceSlot(name)
	regen := c.Definition.Resources[name].Regen
	raised := map[string]bool{name: regen > 0 || a.survey.raised[name]}
	lowered := map[string]bool{name: regen < 0 || a.survey.lowered[name]}
	for _, response := range c.Definition.Responses() {
		noteChanges(response, raised, lowered)
	}
	for _, action := range c.Definition.Actions {
		noteChanges(&rules.Response{Drain: action.Cost}, raised, lowered)
		for _, hit := range action.Hits {
			noteChanges(&rules.Response{Gain: hit.Gain}, raised, lowered)
		}
	}
	drained := c.Posture != nil && slices.Contains(c.Posture.RunDrains, slot)
	for mode := range components.BuiltInModes {
		drained = drained || slices.Contains(c.Holds[mode].Drains, slot)
	}
	return raised[name], lowered[name] || drained
}
