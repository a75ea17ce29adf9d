package rules

import (
	"math"
	"testing"
)

func TestCrossChecks(t *testing.T) {
	for text, want := range map[string]string{
		"body: {radius: 1}":                  "body.height: must be at least twice the radius",
		"input: {buffer: 50%}":               "input.buffer: 50% is a percentage",
		"resources: {stamina: {start: 101}}": "resources.stamina.start: must be at most the max",
		"resources: {' rage': {max: 1}}":     `resources. rage: the name " rage" has a space`,
		"movement: {glide: {button: ''}}":    "movement.glide.button: needs a name",
		"movement: {climb: {drain: {stamna: 1}}}": `movement.climb.drain.stamna: unknown resource "stamna"; ` +
			`did you mean "stamina"?`,

		"actions: {jump: {cost: {mana: 1}}}":        `actions.jump.cost.mana: unknown resource "mana"`,
		"actions: {jump: {cooldown: 5%}}":           "actions.jump.cooldown: 5% is a percentage",
		"actions: {dash: {duration: null}}":         "actions.dash.duration: a dash needs a duration",
		"actions: {jump: {cancel: [{into: dash}]}}": "actions.jump.duration: an action needs a duration",
		"actions: {dash: {cancel: [{from: 1t}]}}":   "actions.dash.cancel.0.into: needs the name",
		"actions: {dash: {cancel: [{into: jmp}]}}": `actions.dash.cancel.0.into: unknown action "jmp"; ` +
			`did you mean "jump"?`,
		"actions: {dash: {cancel: [{into: air2}]}}": "actions.dash.cancel.0.button: needs a button",

		"actions: {dash: {cancel: [{into: jump, from: 15f}]}}":  "actions.dash.cancel.0.from: the window opens at 15f",
		"actions: {dash: {cancel: [{into: jump, from: 100%}]}}": "actions.dash.cancel.0.from: the window opens at 100%",
		"actions: {dash: {cancel: [{into: jump, from: 50%, to: 0.1}]}}": "actions.dash.cancel.0.to: the window closes " +
			"at 0.1s",

		"actions: {kick: {button: attack}}":                        `actions.kick.button: "air1" and "kick" can both start`,
		"actions: {a: {button: attack}}":                           `actions.air1.button: "a" and "air1" can both start`,
		"actions: {kick: {button: attack, when: [ground, glide]}}": `actions.kick.button: "air1" and "kick" can both start`,

		"actions: {kick: {button: attack, when: ground}}":                 "",
		"actions: {kick: {button: attack, priority: 1}}":                  "",
		"actions: {dash: {cancel: [{into: jump, from: 9f, to: 150ms}]}}":  "",
		"actions: {dash: {cancel: [{into: jump, from: 0.249s, to: 2s}]}}": "",
		"{movement: {glide: {button: jump}}, body: {radius: 0.9}}":        "",
	} {
		t.Run(text, func(t *testing.T) {
			characters, _ := resolveText(t, "hero:\n  "+text)
			if problems := characters["hero"].Validate(); want == "" {
				wantProblems(t, problems)
			} else {
				wantProblems(t, problems, want)
			}
		})
	}
}

func TestWindowInTicksDependsOnTheRate(t *testing.T) {
	c := Default()
	c.Actions["air1"].Cancel[0] = Cancel{Into: "jump", From: Ticks(30)} // of 0.42s
	wantProblems(t, c.Validate())
	wantProblems(t, c.validate(nil, nil, 120))
	wantProblems(t, c.validate(nil, nil, 60), "actions.air1.cancel.0.from: the window opens at 30t")
}

func TestGoValuesGetTheChecksOfFiles(t *testing.T) {
	c := Default()
	c.Movement.Gravity = float32(math.NaN())
	c.Input.Buffer = Seconds(-1)
	c.Actions["roll"] = Action{OnLand: "contnue", Cooldown: ByLevel[Span]{Seconds(math.Inf(1))}}
	wantProblems(t, c.Validate(),
		"actions.roll.cooldown.0: must be a finite number",
		`actions.roll.on_land: unknown value "contnue"; did you mean "continue"?`,
		"input.buffer: must be at least 0s, not -1s",
		"movement.gravity: must be a finite number")
	if (Character{}).Validate().Err() == nil {
		t.Error("the zero character passed")
	}
}
