package sim_test

import (
	"strings"
	"testing"

	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

func TestCompileChecksTheNamesThatOnlyAWholeGameKnows(t *testing.T) {
	response := func(r rules.Response) []rules.Reaction { return []rules.Reaction{{Event: "land", Self: &r}} }
	for want, action := range map[string]rules.Action{
		`did you mean "ground"?`:   {If: `self.mode == "grond"`},
		`did you mean "mobility"?`: {Requires: rules.Names{"mobilty"}},
		"movement.crouch":          {When: rules.Names{"crouch"}},
		`did you mean "mage"?`:     {Reactions: response(rules.Response{Become: "mgae"})},
		`did you mean "brawler"?`:  {Reactions: response(rules.Response{Spawn: &rules.Summon{Character: "brawlr"}})},
		`did you mean "gravity"?`:  {Reactions: response(rules.Response{Heal: rules.Amount{"self.stats.gravty"}})},
	} {
		hero := rules.Default()
		hero.Actions["x"] = action
		_, err := sim.Compile(sim.Config{Characters: map[string]rules.Character{"hero": hero}})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "hero.actions.x") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
