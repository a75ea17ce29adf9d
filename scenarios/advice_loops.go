package scenarios

import (
	"cmp"
	"slices"
	"strings"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/rules"
)

// mostLoopSteps bounds the search of one character's combos, far above what a real one takes.
const mostLoopSteps = 20_000

// stunLoops warns of combos that come back to their start with the target still stunned. It is silent where a
// condition, a reaction or a stat may end the combo.
func (a adviser) stunLoops(open ways) {
	c := a.character
	slowed := c.BaseStat(facts.ActionSpeed) < 1 || c.BaseStat(facts.CooldownSpeed) < 1
	if slowed || a.survey.relieves || slices.ContainsFunc(c.Definition.Reactions, altersOwnStun) {
		return
	}
	for id, links := range open {
		open[id] = slices.DeleteFunc(links, func(link compiled.Link) bool {
			return link.If != nil || mayEndCombo(a.definition(link.Into))
		})
	}
	search, told := loopSearch{ruleSet: a.ruleSet, ways: open}, map[string]bool{}
	for i := range a.character.Actions {
		start := &a.character.Actions[i]
		stuns := stunsOf(start)
		if len(stuns) == 0 || told[start.Name] {
			continue
		}
		search.start, search.opening, search.best = start, int(stuns[0].From), map[components.ActionID]int{}
		if loop := search.from(start, search.opening, 0, 0); loop != nil {
			var paths []string
			for _, name := range loop {
				told[name], paths = true, append(paths, "actions."+name+".cancel", "actions."+name)
			}
			a.warn(paths, "the loop %s > %s stuns for ever, if its target stays in reach: "+
				"shorten a stun, or give one of them a cooldown or a cost",
				strings.Join(loop, " > "), start.Name)
		}
	}
}

// mayEndCombo reports whether an action may fail to start, or its hits to stun as they are written.
func mayEndCombo(action rules.Action) bool {
	immunizes := func(hit rules.Hit) bool { return slices.ContainsFunc(hit.Effects, protects) }
	return action.If != "" || len(action.Requires) > 0 ||
		slices.ContainsFunc(action.Reactions, altersOwnStun) || slices.ContainsFunc(action.Hits, immunizes)
}

func altersOwnStun(r rules.Reaction) bool { return r.Event == "strike" && altersStun(r) }

// stunsOf lists an action's hits that stun, the earliest first. A channel's hits depend on the player,
// and are left out, as are those with a condition.
func stunsOf(action *compiled.Action) []compiled.Hitbox {
	if action.Skill == nil || action.Skill.Channel {
		return nil
	}
	harmless := func(hit compiled.Hitbox) bool { return hit.If != nil || hit.Forces[1].Statuses[components.Stun] == 0 }
	stuns := slices.DeleteFunc(slices.Clone(action.Skill.Hitboxes), harmless)
	slices.SortStableFunc(stuns, func(a, b compiled.Hitbox) int { return cmp.Compare(a.From, b.From) })
	return stuns
}

// loopSearch plays combos from one action against a target that every hit reaches as its window opens.
// Hit-stop holds both actors, and so changes nothing.
type loopSearch struct {
	ruleSet *compiled.RuleSet
	ways    ways
	start   *compiled.Action
	opening int                         // the tick of the start's first stun
	best    map[components.ActionID]int // the most stun with which each action was entered
	steps   int
}

// from returns the actions from an action back to the start, or nil. The target is stunned through that many
// ticks into the action; elapsed ticks have passed, and the cooldowns so far need a loop of at least rest ticks.
func (s *loopSearch) from(action *compiled.Action, stunned, elapsed, rest int) []string {
	if best, seen := s.best[action.ID]; seen && stunned <= best || len(action.Costs) > 0 || action.PerAir > 0 {
		return nil
	}
	s.best[action.ID] = stunned
	stuns := stunsOf(action)
	for _, link := range s.ways[action.ID] {
		// Leave as early as the link allows: before any hit, after the first, after the second.
		until := stunned
		for landed := 0; landed <= len(stuns) && s.steps < mostLoopSteps; landed++ {
			s.steps++
			leave := max(int(link.From), 1)
			if landed > 0 {
				hit := &stuns[landed-1]
				if int(hit.From) > until {
					break
				}
				until, leave = max(until, int(hit.From+hit.Forces[1].Statuses[components.Stun])), max(leave, int(hit.From)+1)
			} else if link.Needs&compiled.NeedsHit != 0 && len(stuns) > 0 || action == s.start {
				continue
			}
			if leave > int(link.To) || leave > until {
				continue
			}
			cooled := int(action.Cooldown)
			if !action.CooldownFromStart {
				cooled += leave
			}
			next, left, total, needed := &s.ruleSet.Actions[link.Into], until-leave, elapsed+leave, max(rest, cooled)
			if next == s.start {
				if left >= s.opening && total >= needed {
					return []string{action.Name}
				}
			} else if loop := s.from(next, left, total, needed); loop != nil {
				return slices.Insert(loop, 0, action.Name)
			}
		}
	}
	return nil
}
