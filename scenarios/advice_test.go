package scenarios_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/riposte-sim/riposte/rules"
)

func TestCombatWarnings(t *testing.T) {
	const hit = "hits: [{from: 4t, to: 6t, radius: 2, stun: 12t}]"
	stuns := "a: {button: q, duration: 20t, " + hit
	for actions, wants := range map[string][]string{
		"a: {button: q, duration: 1s, then: b}, b: {duration: 1s}": nil,
		"a: {duration: 1s, then: b}, b: {duration: 1s}":            {`"a" can never start`, `"b" can never start`},

		"a: {button: q, priority: 1}, b: {button: q, held: w}":             nil,
		"a: {button: q, priority: 1}, b: {button: [q, w]}":                 nil,
		"a: {button: q, priority: 1}, b: {button: q, when: run}":           nil,
		"a: {button: q, priority: 1}, b: {button: q, when: stunned}":       nil,
		"a: {button: q, priority: 1}, b: {button: q, motion: {stick: up}}": nil,
		"a: {button: q, held: w, priority: 1}, b: {button: q, held: e}":    nil,
		"a: {button: q, held: w, priority: 1}, b: {button: q, held: w}": {
			`"b" can never start…goes to a`,
		},
		"a: {button: q, held: move}, b: {button: q, when: run}": {
			`"b" can never start…goes to a`,
		},
		"a: {button: [q, w], priority: 1}, b: {button: [w, q]}": {
			`"b" can never start…goes to a`,
		},
		"a: {button: q, motion: {stick: up}, priority: 1}, b: {button: q, motion: {stick: [down, up]}}": {
			`"b" can never start…goes to a`,
		},
		"a: {button: q, motion: {stick: up}}, b: {button: q, motion: {stick: [down, up]}, priority: 1}": nil,
		"a: {button: q, priority: 1, duration: 1s, then: b}, b: {button: q}": {
			`"b" starts only from another action…goes to a`,
		},

		"a: {button: q, duration: 9t, cancel: [{into: jump, button: q, to: 3t}, {into: dash, button: q, to: 3t}]}": {
			`"a" never cancels into "dash"…goes to jump`,
		},
		"a: {button: q, duration: 9t, cancel: [{into: jump, button: q, to: 3t}, {into: dash, button: q, to: 4t}]}": nil,

		"a: {button: q, duration: 1s, hits: [{from: 0.22s, to: 0.24s, radius: 1}]}": {
			"hits.0…at 60 Hz the hit window shrinks to one tick, 14 ticks in",
		},
		"a: {button: q, duration: 1s, hits: [{from: 14t, to: 14t, radius: 1}]}": nil,
		"a: {button: q, duration: 1s, speed: 4, armor: {from: 4f, to: 7f}}": {
			"the armor window shrinks to one tick, 1 ticks in",
		},
		"a: {button: q, duration: 1f, armor: true}": nil,
		"a: {button: q, duration: 10f, invulnerable: {from: 95%}}": {
			"invulnerable window shrinks to one tick, 9 ticks in",
		},
		"a: {button: q, duration: 10f, cancel: [{into: dash, from: 95%}]}": {
			"cancel window never opens: 95% rounds up to 10 ticks in…last tick is 9",
		},
		"a: {button: q, duration: 10f, cancel: [{into: jump, from: 0.16s}]}":    {"cancel window never opens"},
		"a: {button: q, channel: {max: 1s}, cancel: [{into: jump, button: w}]}": nil,

		stuns + ", cancel: [{into: b, from: 6t}]}, b: {button: w, duration: 6t, then: a}": {"a > b > a stuns for ever"},
		stuns + ", cancel: [{into: b, from: 6t}]}, b: {button: w, duration: 7t, then: a}": nil,
		stuns + ", cancel: [{into: a, from: 9t}], cost: {stamina: 1}}":                    nil,
		stuns + ", cancel: [{into: a, from: 9t}], cooldown: 1s}":                          nil,
	} {
		t.Run(actions, func(t *testing.T) {
			characters := "characters: {default: {movement: {run_speed: 9}, actions: {" + actions + "}}}"
			s := load(t, "duration: 1s\nactors: [{name: a}]\n"+characters)
			wantProblems(t, s.Warnings(), wants...)
		})
	}
}

// The target jumps as soon as it can, so the warning must come exactly when it never does.
func TestAStunLoopIsWarnedOfExactlyWhenItHoldsItsTarget(t *testing.T) {
	var presses []string
	for tick := 5; tick < 120; tick++ {
		presses = append(presses, fmt.Sprintf("{at: %dt, press: BUTTON}", tick))
	}
	script := strings.Join(presses, ", ")
	for stun := 9; stun <= 15; stun++ {
		text := fmt.Sprintf(`duration: 2s
characters:
  default: {actions: {jab: {button: q, duration: 20t, hits: [{from: 4t, radius: 9, stun: %dt, hitstop: 2t}],
      cancel: [{into: jab, from: 12t}]}}}
actors:
  - {name: a, script: [{at: 0t, press: q}, %s]}
  - {name: b, script: [%s]}
expect: [{that: 'count("action_start", "b") == 0'}]
`, stun, strings.ReplaceAll(script, "BUTTON", "q"), strings.ReplaceAll(script, "BUTTON", "jump"))
		if warned, held := len(load(t, text).Warnings()) > 0, play(t, text).Passed; warned != held || held != (stun >= 12) {
			t.Errorf("a stun of %d ticks in a loop of 12: warned is %v, and held is %v", stun, warned, held)
		}
	}
}

// Advice blames only what a file gives, so the built-in characters are written out here as a user's.
func TestBuiltInCharactersGetNoWarning(t *testing.T) {
	for name := range rules.BuiltIn() {
		file, err := os.ReadFile("../rules/builtin/" + name + ".yaml")
		if err != nil {
			t.Fatal(err)
		}
		indented := strings.ReplaceAll(string(file), "\n", "\n  ")
		text := "duration: 1s\nactors: [{name: a, character: copy}]\ncharacters:\n copy:\n  " + indented
		wantProblems(t, slices.DeleteFunc(load(t, text).Warnings(), func(p rules.Problem) bool {
			return name == "brawler" && strings.HasSuffix(p.Path, "input.buffer") // long by design
		}))
		wantProblems(t, load(t, "duration: 1s\ntick_rate: 10\nactors: [{name: a, character: "+name+"}]").Warnings())
	}
}

func TestTheGuidesFighterPassesWithTheWarningsThatItNames(t *testing.T) {
	guide, err := os.ReadFile("../docs/making-a-character.md")
	if err != nil {
		t.Fatal(err)
	}
	var file strings.Builder
	for _, rest := range strings.Split(string(guide), "```yaml")[1:] {
		block, _, _ := strings.Cut(rest, "```")
		file.WriteString(block)
	}
	mustPass(t, play(t, file.String()))
	wantProblems(t, load(t, file.String()).Warnings())
	wantProblems(t, load(t, file.String(), "tick_rate=20", "duration=7s").Warnings(), "sweep.hits.0…shrinks to one tick")
}
