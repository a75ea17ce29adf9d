package rules

import (
	"fmt"
	"strings"
	"testing"
)

func TestCombatChecks(t *testing.T) {
	for action, want := range map[string]string{
		"button: a+b":                    `button: "a+b" has a +`,
		"button: [a, a]":                 "button: a chord is up to 4 different buttons",
		"button: [a, b, c, d, e]":        "button: a chord is up to 4 different buttons",
		"button: a, held: a":             `held: "a" is the button that is pressed`,
		"held: a":                        "button: held and motion need a button",
		"motion: {stick: up}":            "button: held and motion need a button",
		"button: a, motion: {within: 1}": "motion.stick: needs 1 to 8 directions",
		"when: run":                      "when: run needs the character to have a movement.run_speed",

		"cooldown: [1, 2, 3, 4, 5, 6]":                      "cooldown: has 6 values, but a skill has only 5 levels",
		"range: [1, 2, 3, 4, 5, 6]":                         "range: has 6 values",
		"target: point":                                     "range: a skill with a target needs a range",
		"charges: 2":                                        "charges: charges need a cooldown",
		"duration: 1, homing: {speed: 9}":                   "homing: needs target: single",
		"target: single, range: 9, homing: {speed: 9}":      "homing: needs target: single and a duration",
		"duration: 1, channel: {max: 2}":                    "duration: a channel lasts while its button is held",
		"channel: {max: 2, pulse: 10%}":                     "channel.pulse: 10% is a percentage",
		"duration: 1, then: dahs":                           `then: unknown action "dahs"; did you mean "dash"?`,
		"then: dash":                                        "then: an action needs a duration or a channel",
		"armor: true":                                       "armor: needs the action to have a duration",
		"duration: 1, invulnerable: {from: 1}":              "invulnerable.from: the window opens at 1s",
		"duration: 1, cancel: [{into: dash, on_hit: true}]": "cancel.0.on_hit: needs the action to have hits",
		"effects: [{duration: 5%}]":                         "effects.0.duration: 5% is a percentage",

		"hits: [{damage: 1}]":                             "hits.0.radius: a sphere needs a radius, or the action a range",
		"hits: [{shape: box}]":                            "hits.0.size: a box needs a size",
		"hits: [{shape: cone, radius: 1}]":                "hits.0.angle: a cone needs an angle",
		"hits: [{radius: 1, stun: 5%}]":                   "hits.0.stun: 5% is a percentage",
		"hits: [{radius: 1, gain: {rage: 1}}]":            `hits.0.gain.rage: unknown resource "rage"`,
		"hits: [{radius: 1, damage: [1, 2, 3, 4, 5, 6]}]": "hits.0.damage: has 6 values",

		"hits: [{radius: 1, from: 1t}]":                           "hits.0: cannot have a window",
		"channel: {max: 2, pulse: 1}, hits: [{radius: 1, to: 1}]": "hits.0: cannot have a window",
		"duration: 1, hits: [{radius: 1, from: 0.5, to: 0.4}]":    "hits.0.to: the window closes at 0.4s",

		"hits: [{radius: 1, projectile: {speed: 9}}]": "hits.0.projectile: needs a lifetime, or the action a range",

		"range: 9, hits: [{size: [1, 1, 1], projectile: {speed: 9}}]": "hits.0.radius: a projectile is a sphere",
		"hits: [" + strings.Repeat("{radius: 1}, ", mostHits+1) + "]": "hits: there are 256, and an action has at most 255",

		"armor: false":                                      "",
		"button: [a, b, c, d], held: move":                  "",
		"button: attack, when: air, held: move":             "",
		"button: attack, motion: {stick: [down, up]}":       "",
		"button: attack, when: stunned":                     "",
		"target: single, range: 9, hits: [{damage: 1}]":     "",
		"channel: {max: 1, at_max: hold}, armor: {from: 2}": "",
	} {
		t.Run(action[:min(len(action), 60)], func(t *testing.T) {
			characters, _ := resolveText(t, "hero:\n  actions: {x: {"+action+"}}")
			if problems := characters["hero"].Validate(); want == "" {
				wantProblems(t, problems)
			} else {
				wantProblems(t, problems, "actions.x."+want)
			}
		})
	}
}

func TestTwoHeldBindingsOnOneButtonNeedAPriority(t *testing.T) {
	c := Default()
	c.Actions["a"], c.Actions["b"] = Action{Button: Names{"q"}, Held: "w"}, Action{Button: Names{"q"}, Held: "e"}
	wantProblems(t, c.Validate(), `actions.b.button: "a" and "b" can both start`)
}

func TestMotionsAreLimited(t *testing.T) {
	c := Default()
	for i := range maxMotions + 1 {
		wantProblems(t, c.Validate())
		c.Actions[fmt.Sprint("move", i)] = Action{Button: Names{"q"}, Priority: i, Motion: &Motion{Stick: Names{"up"}}}
	}
	wantProblems(t, c.Validate(), "actions.move9.motion: a character has at most 30 motions")
}
