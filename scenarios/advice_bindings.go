package scenarios

import (
	"maps"
	"slices"
	"strings"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/rules"
)

// ways lists, for each action that can start and for none, the ways out of it: its cancels and its follow-up.
type ways map[components.ActionID][]compiled.Link

// bindings warns of actions that nothing starts, and of bindings that others hide.
func (a adviser) bindings() ways {
	open, hidden := ways{}, map[components.ActionID]map[string][]string{}
	cued := a.cuedBy(a.character.Definition.Reactions)
	for i := range a.character.Actions {
		if action := &a.character.Actions[i]; a.survey.started[action.Name] {
			cued = append(cued, action.ID)
		}
	}
	for queue := append([]components.ActionID{components.NoAction}, cued...); len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		if _, seen := open[from]; !seen {
			open[from], hidden[from] = a.waysOut(&a.ruleSet.Actions[from])
			for _, link := range open[from] {
				queue = append(queue, link.Into)
			}
			next := a.cuedBy(a.definition(from).Reactions)
			queue, cued = append(queue, next...), append(cued, next...)
		}
	}
	for i := range a.character.Actions {
		action := &a.character.Actions[i]
		path, winners := "actions."+action.Name, hidden[components.NoAction][action.Name]
		paths, cause := []string{path}, "it has no button"
		if winners != nil {
			cause = "its button always goes to " + strings.Join(winners, " or ")
			for _, winner := range winners {
				paths = append(paths, "actions."+winner)
			}
		}
		if _, reached := open[action.ID]; !reached {
			a.warn(paths, "%s can never start: %s, and no action that can start leads to it%s",
				document.Quote(action.Name), cause, a.misspelt(action.Name))
		} else if winners != nil && slices.Contains(cued, action.ID) {
			a.warn(paths, "%s never starts by its own button: %s", document.Quote(action.Name), cause)
		} else if winners != nil {
			a.warn(paths, "%s starts only from another action: %s", document.Quote(action.Name), cause)
		}
		for _, into := range slices.Sorted(maps.Keys(hidden[action.ID])) {
			a.warn([]string{path + ".cancel", "actions." + into}, "%s never cancels into %s: that press always goes to %s",
				document.Quote(action.Name), document.Quote(into), strings.Join(hidden[action.ID][into], " or "))
		}
	}
	return open
}

// definition is one of the character's actions as it was written, or zero for no action.
func (a adviser) definition(id components.ActionID) rules.Action {
	return a.character.Definition.Actions[a.ruleSet.Actions[id].Name]
}

// cuedBy lists the actions that some of the character's own reactions start.
func (a adviser) cuedBy(reactions []rules.Reaction) (cued []components.ActionID) {
	for _, r := range reactions {
		for i := 0; r.Self != nil && r.Self.Start != "" && i < len(a.character.Actions); i++ {
			if action := &a.character.Actions[i]; action.Name == r.Self.Start {
				cued = append(cued, action.ID)
			}
		}
	}
	return cued
}

// A certainty is the [compiled.Guard] that allows only what is sure to be allowed whenever one action is.
type certainty struct {
	adviser
	given rules.Action
}

func (c *certainty) Allows(id components.ActionID, condition *facts.Formula) bool {
	action := c.definition(id)
	unsure := func(tag string) bool {
		return !slices.Contains(c.given.Requires, tag) && !slices.Contains(c.character.Definition.Tags, tag)
	}
	forbidden := func(tag string) bool { return c.survey.forbidden[tag] && !slices.Contains(c.given.Tags, tag) }
	return condition == nil && (action.If == "" || action.If == c.given.If) &&
		!slices.ContainsFunc(action.Requires, unsure) && !slices.ContainsFunc(action.Tags, forbidden)
}

// misspelt suggests an inherited action, since a misspelt override is the usual cause of one that nothing starts.
func (a adviser) misspelt(name string) string {
	others := map[string]string{}
	for other := range a.character.Definition.Actions {
		if other != name && a.root.Find(a.prefix+"actions."+other) == nil {
			others[other] = other
		}
	}
	return didYouMean(name, others)
}

// waysOut returns the links that can be taken from an action and, by name, the actions that are hidden and
// what hides them.
func (a adviser) waysOut(from *compiled.Action) (open []compiled.Link, hidden map[string][]string) {
	hidden = map[string][]string{}
	for _, button := range a.character.PressOrder {
		links := a.character.Links(from, button)
		for i, link := range links {
			if winners := a.hiders(link, links[i+1:]); winners != nil {
				hidden[a.ruleSet.Actions[link.Into].Name] = winners
			} else {
				open = append(open, link)
			}
		}
	}
	for _, link := range open {
		delete(hidden, a.ruleSet.Actions[link.Into].Name)
	}
	if from.Skill != nil && from.Skill.Then != nil {
		end := compiled.Window{From: from.Ticks, To: from.Ticks}
		open = append(open, compiled.Link{Into: from.Skill.Then.ID, Window: end})
	}
	return open, hidden
}

// hiders names the actions whose links, between them, fit whenever a worse one does.
// It is nil if they leave it a chance.
func (a adviser) hiders(link compiled.Link, better []compiled.Link) (winners []string) {
	// A jump also starts from a wall, which does not make up for losing the ground.
	guard := &certainty{a, a.definition(link.Into)}
	when := guard.given.When
	if len(when) > 0 && !slices.Contains(when, "climb") {
		link.When &^= compiled.InMode(components.Climb)
	}
	for _, situation := range a.situations() {
		has := a.implied(link.Needs, situation)
		for at := int(link.From); link.When&situation != 0 && at <= int(link.To); {
			press := compiled.Attempt{Has: has, Situation: situation, Elapsed: components.LocalTick(at), Waited: link.Buffered}
			press.Guard = guard
			i := slices.IndexFunc(better, func(b compiled.Link) bool { return b.Fit(&press) == compiled.Fits })
			if i < 0 {
				return nil
			}
			if name := a.ruleSet.Actions[better[i].Into].Name; !slices.Contains(winners, name) {
				winners = append(winners, name)
			}
			at = int(better[i].To) + 1
		}
	}
	return winners
}

// situations lists the states in which an actor can press a button.
func (a adviser) situations() []compiled.Situation {
	all := []compiled.Situation{compiled.Stunned, compiled.InMode(components.Ground) | compiled.Running}
	if posture := a.character.Posture; posture != nil {
		if posture.Crouches {
			all = append(all, compiled.InMode(components.Ground)|compiled.Crouching)
		}
		if posture.Walls {
			all = append(all, compiled.InMode(components.Air)|compiled.AtWall)
		}
	}
	for mode := range a.ruleSet.ModeNames {
		all = append(all, compiled.SituationOf(components.MovementMode{Mode: components.Mode(mode)}))
	}
	return all
}

// implied adds to a link's needs all that a player who meets them has done as well.
func (a adviser) implied(needs compiled.Needs, situation compiled.Situation) compiled.Needs {
	has := needs
	if situation&compiled.Running != 0 {
		has |= compiled.NeedsMove | compiled.Needs(a.character.Run)
	}
	for _, made := range a.character.Motions {
		for _, other := range a.character.Motions {
			if needs&made.Bit != 0 && includes(made, other) {
				has |= other.Bit
			}
		}
	}
	return has
}

// includes reports whether every way of making one motion makes another.
func includes(made, other compiled.Motion) bool {
	return other.Within >= made.Within && !slices.ContainsFunc(made.Paths, func(path []components.Direction) bool {
		return !slices.ContainsFunc(other.Paths, func(part []components.Direction) bool {
			for _, direction := range path {
				if len(part) > 0 && part[0] == direction {
					part = part[1:]
				}
			}
			return len(part) == 0
		})
	})
}
