package scenarios_test

import (
	"fmt"
	"testing"

	"github.com/riposte-sim/riposte/scenarios"
)

const twoTeams = "duration: 1t\nactors: [{name: a, team: %q}, {name: b, team: %q}]\nexpect: [{that: '!over'}]"

func TestNoneIsNoTeam(t *testing.T) {
	for _, name := range []string{"none", "None", "NONE ", "", " "} {
		scenario := load(t, fmt.Sprintf(twoTeams, name, name))
		mustPass(t, finish(t, scenario, scenarios.RunOptions{}))
		if len(scenario.Teams) > 0 {
			t.Errorf("%q makes the teams %q", name, scenario.Teams)
		}
	}
}

func TestTeamsThatLookAlikeAreRefused(t *testing.T) {
	for _, pair := range [][2]string{{"Red", "red"}, {"red", "red "}, {"a b", "a\u00a0b"}, {"\u00e9", "E\u0301"}} {
		_, err := scenarios.Load(inMemory(fmt.Sprintf(twoTeams, pair[0], pair[1])), scenarios.Options{})
		wantProblems(t, err, "actors.1.team…only in case")
	}
	mustPass(t, play(t, fmt.Sprintf(twoTeams, "red", "red 2")))
}

func TestAForgottenUnitIsRefused(t *testing.T) {
	const script = ", script: [{at: 0t, press: jump}]"
	for _, c := range []struct{ duration, actor, want string }{
		{"1s", "timing_error: 30" + script, "timing_error…30 seconds: write 30ms"},
		{"90s", "timing_error: 30" + script, "timing_error…30 seconds: write 30ms"},
		{"1s", "timing_error: 2" + script, "timing_error…2 seconds"},
		{"1s", "timing_error: 30s" + script, "timing_error…longer than the run"},
		{"90s", "character: mage, bot: {kind: fighter, reaction: 12}", "bot.reaction…12 seconds"},
		{"3s", "script: [{after: jump, wait: 14, press: attack}]", "script.0.wait…14t"},
		{"90s", "timing_error: 30s" + script, ""},
		{"90s", "timing_error: 2" + script, ""},
		{"1t", "timing_error: 0.03" + script, ""},
		{"90s", "script: [{after: jump, wait: 14, press: attack}]", ""},
	} {
		text := fmt.Sprintf("duration: %s\nactors: [{name: p, %s}]", c.duration, c.actor)
		if c.want == "" {
			load(t, text)
			continue
		}
		_, err := scenarios.Load(inMemory(text), scenarios.Options{})
		wantProblems(t, err, c.want)
	}
}
