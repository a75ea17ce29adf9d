package scenarios

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/rules"
)

// unreadNames warns of a stat or a tag that nothing reads, and that is like one which is read.
// Any other may be for an expression, or for the game's own code.
func (a adviser) unreadNames() {
	check := func(noun, name, path string, read []string) {
		if !slices.Contains(read, name) {
			if meant := document.Slip(name, read); meant != "" {
				a.warn([]string{path}, "no rule reads the %s %s; did you mean %q?", noun, document.Quote(name), meant)
			}
		}
	}
	tags := func(within string, names rules.Names) {
		for _, name := range names {
			check("tag", name, within+"tags", a.survey.tagsRead)
		}
	}
	c := &a.character.Definition
	for _, name := range slices.Sorted(maps.Keys(c.Stats)) {
		check("stat", name, "stats."+name, a.ruleSet.Names.StatsRead.Words)
	}
	tags("", c.Tags)
	for _, name := range slices.Sorted(maps.Keys(c.Actions)) {
		tags("actions."+name+".", c.Actions[name].Tags)
		for i, hit := range c.Actions[name].Hits {
			tags("actions."+name+".hits."+strconv.Itoa(i)+".", hit.Tags)
		}
	}
	c.Visit(rules.Visitor{Effect: func(path string, e *rules.Effect) { tags(path+".", e.Tags) }})
}

// suspectFrom is the least whole number that, with no unit under some key, is likelier to be frames than seconds.
var suspectFrom = map[string]int{"stun": 5, "blockstun": 2, "hitstop": 1, "from": 2, "to": 2}

// bareTimes warns of times under a node of the character that look as if their unit was forgotten.
func (a adviser) bareTimes(path string, node *document.Node) {
	for i, item := range node.Items() {
		a.bareTimes(document.Join(path, strconv.Itoa(i)), item)
	}
	for _, entry := range node.Entries() {
		inner, least := document.Join(path, entry.Key), suspectFrom[entry.Key]
		if number, err := strconv.Atoi(entry.Value.Text()); err == nil && least > 0 && number >= least {
			a.warn([]string{inner}, "%[1]d has no unit, so it is %[1]d seconds: write %[1]df or %[1]ds", number)
		} else if !slices.Contains([]string{"stats", "add", "scale", "cost", "gain", "drain"}, entry.Key) {
			a.bareTimes(inner, entry.Value)
		}
	}
}

// idleResponses warns of what a reaction does to the dead, and of hits that a become cuts off.
func (a adviser) idleResponses() {
	for _, r := range a.survey.reactions {
		key, toDead := "self", r.Self
		if r.Event == "kill" {
			key, toDead = "other", r.Other
		}
		if toDead != nil && (r.Event == "kill" || r.Event == "death") {
			keys := slices.DeleteFunc(a.root.Find(a.about(r.owner).prefix+r.path+"."+key).Keys(), reachesTheDead)
			if len(keys) > 0 {
				a.about(r.owner).warn([]string{r.path + "." + key},
					"only spawn and score reach the dead, so this does nothing: %s", strings.Join(keys, ", "))
			}
		}
	}
	for i := range a.ruleSet.Characters {
		character := &a.ruleSet.Characters[i]
		for _, name := range slices.Sorted(maps.Keys(character.Definition.Actions)) {
			action := character.Definition.Actions[name]
			if action.Self != nil && action.Self.Become != "" && len(action.Hits) > 0 {
				a.about(character).warn([]string{"actions." + name + ".self.become"},
					"this ends the action before its hits: put it in a reaction to finish")
			}
		}
	}
}

func reachesTheDead(key string) bool { return key == "spawn" || key == "score" }
