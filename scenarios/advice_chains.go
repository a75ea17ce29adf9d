package scenarios

import (
	"regexp"
	"slices"
	"strings"

	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/rules"
)

// mostChainSteps bounds the search of a game's reactions, far above what a real one takes.
const mostChainSteps = 2_000_000

// chains warns of reactions that can set each other off for more waves than the engine runs.
func (a adviser) chains() {
	s := newChainSearch(a.survey.reactions)
	for _, first := range a.survey.reactions {
		s.chain, s.cast = s.chain[:0], [2]*compiled.Character{}
		if !s.reaches(wave{first, 0, 1}) {
			continue
		}
		links, loops := s.culprits()
		var names []string
		unless := ""
		for _, link := range links {
			names, s.told[link.reactionAt] = append(names, link.owner.Name+"."+link.path+" ("+link.Event+")"), true
			if link.If != "" {
				unless = ", unless an if stops them"
			}
		}
		if loops {
			names = append(names, "and round again")
		}
		for _, link := range links {
			blamed := a.about(link.owner).warn([]string{link.path},
				"these reactions can set each other off past the limit of %d waves%s: %s; give one of them a cooldown",
				rules.MaxChain, unless, strings.Join(names, " > "))
			if blamed {
				break
			}
		}
	}
}

// A wave is one reaction of a chain between two actors, 0 and 1. It says who reacts, and who is the other party.
type wave struct {
	*reactionAt
	self, other int
}

// chainSearch looks for a chain that is one wave too long. It takes any if to hold that can.
type chainSearch struct {
	byEvent map[string][]*reactionAt
	// removed, raised and lowered are what a chain can do again and again: names and tags of effects, and resources.
	removed, raised, lowered map[string]bool
	told                     map[*reactionAt]bool
	chain                    []wave
	// cast is the two actors' characters, where the chain so far has settled them.
	cast  [2]*compiled.Character
	steps int
}

func newChainSearch(all []*reactionAt) *chainSearch {
	s := &chainSearch{
		byEvent: map[string][]*reactionAt{}, told: map[*reactionAt]bool{},
		removed: map[string]bool{}, raised: map[string]bool{}, lowered: map[string]bool{},
	}
	for _, r := range all {
		s.byEvent[r.Event] = append(s.byEvent[r.Event], r)
		ofEffect := r.effect != nil && (r.Event == "start" || r.Event == "end")
		recurs := r.Cooldown.IsZero() && (ofEffect || r.Event == "hurt" || r.Event == "empty" || r.Event == "full")
		for _, response := range []*rules.Response{r.Self, r.Other} {
			if response == nil || !recurs {
				continue
			}
			noteChanges(response, s.raised, s.lowered)
			for _, name := range response.Remove {
				s.removed[name] = true
			}
		}
	}
	return s
}

// reaches reports whether the chain goes past the limit by way of one more wave. If not, it is left as it was.
func (s *chainSearch) reaches(next wave) bool {
	s.steps++
	cast := s.cast
	stranger := next.effect == nil && cast[next.self] != nil && cast[next.self] != next.owner
	if stranger || s.steps > mostChainSteps || s.told[next.reactionAt] || s.spent(next) {
		return false
	}
	if next.effect == nil {
		s.cast[next.self] = next.owner
	}
	s.chain = append(s.chain, next)
	if len(s.chain) > rules.MaxChain || s.follows(next, next.Self, next.self) || s.follows(next, next.Other, next.other) {
		return true
	}
	s.chain, s.cast = s.chain[:len(s.chain)-1], cast
	return false
}

// spent reports whether an actor has had a reaction in this chain, and cannot have it again.
func (s *chainSearch) spent(next wave) bool {
	if !slices.ContainsFunc(s.chain, func(w wave) bool { return w.reactionAt == next.reactionAt && w.self == next.self }) {
		return false
	}
	switch {
	case !next.Cooldown.IsZero():
		return true
	case next.Event == "empty":
		return !s.raised[next.Resource]
	case next.Event == "full":
		return !s.lowered[next.Resource]
	case next.Event == "start" && next.effect != nil: // an effect that is on is only renewed
		removed := func(name string) bool { return s.removed[name] }
		return !removed(next.effect.Name) && !slices.ContainsFunc(next.effect.Tags, removed)
	case next.Event == "end" && next.effect != nil:
		return !slices.ContainsFunc(s.chain, func(w wave) bool { return gives(w.Self, next) || gives(w.Other, next) })
	}
	return next.Event != "hurt"
}

// gives reports whether a response puts on the effect that a reaction is on.
func gives(r *rules.Response, to wave) bool {
	for i := 0; r != nil && i < len(r.Effects); i++ {
		if &r.Effects[i] == to.effect {
			return true
		}
	}
	return false
}

// follows tries all that one response of a wave sets off in an actor.
func (s *chainSearch) follows(from wave, r *rules.Response, actor int) bool {
	if r == nil {
		return false
	}
	if r.Become != "" {
		defer func(was *compiled.Character) { s.cast[actor] = was }(s.cast[actor])
		s.cast[actor] = nil
	}
	source := from.self
	if from.effect != nil && actor == from.self { // what an effect does to its bearer is the doing of its source
		source = 1 - actor
	}
	for _, own := range []bool{true, false} { // a chain within one character is the easier to read
		for _, event := range []string{"hurt", "start", "end", "empty", "full"} {
			for _, next := range s.byEvent[event] {
				if s.steps > mostChainSteps {
					return false
				}
				s.steps++
				if (next.owner == from.owner) == own && setsOff(from, r, next) && s.reaches(wave{next, actor, source}) {
					return true
				}
			}
		}
	}
	return false
}

// needsAHit matches a condition that is false of a reaction's damage, which has no tags and no outcome.
var needsAHit = regexp.MustCompile(`(^|&&|\band\b)\s*hit\.(has\(|outcome\s*==\s*["'][^"'])`)

// setsOff reports whether a wave's response can be the event of another reaction.
func setsOff(from wave, r *rules.Response, next *reactionAt) bool {
	switch next.Event {
	case "hurt":
		hurts, _ := signsOf(r.Damage)
		condition := string(next.If)
		either := strings.Contains(condition, "||") || strings.Contains(condition, " or ")
		return hurts && (either || !needsAHit.MatchString(condition))
	case "start":
		return next.effect != nil && gives(r, wave{reactionAt: next})
	case "end":
		if next.effect == nil { // an action is interrupted
			return len(r.Stun) > 0 || r.Become != ""
		}
		return slices.ContainsFunc(r.Remove, func(name string) bool {
			return name == next.effect.Name || slices.Contains(next.effect.Tags, name)
		})
	}
	return crosses(from, r, next)
}

// crosses is [setsOff] for empty and full. From one end of a resource's range, only all of it reaches the other.
func crosses(from wave, r *rules.Response, next *reactionAt) bool {
	least := 0.0
	if r == from.Self && from.Resource == next.Resource {
		if from.Event == next.Event {
			return false
		}
		least = next.owner.Definition.Resources[next.Resource].Max
	}
	moves := func(amount rules.Amount, sign float64) bool {
		return slices.ContainsFunc(amount, func(formula rules.Formula) bool {
			points, constant := formula.Constant()
			if sign < 0 {
				points = -points
			}
			return !constant || points > 0 && points >= least
		})
	}
	if next.Event == "full" {
		return moves(r.Gain[next.Resource], 1)
	}
	return moves(r.Drain[next.Resource], 1) || moves(r.Gain[next.Resource], -1)
}

// culprits is the loop that the chain ends in, or else all of it.
func (s *chainSearch) culprits() (links []wave, loops bool) {
	last := len(s.chain) - 1
	for i := last - 1; i >= 0; i-- {
		if s.chain[i].reactionAt == s.chain[last].reactionAt {
			return s.chain[i:last], true
		}
	}
	return s.chain, false
}
