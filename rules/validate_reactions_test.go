package rules

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

// expectMistakes loads each text as the keys of a character, within a frame. The one mistake must be reported between
// the text's » and its «, and say what is wanted.
func expectMistakes(t *testing.T, frame string, wants map[string]string) {
	for text, want := range wants {
		t.Run(text, func(t *testing.T) {
			line := "hero: {stats: {power: 1}, " + fmt.Sprintf(frame, text) + "}"
			first, last := strings.Index(line, "»")+1, strings.Index(line, "«")-len("»")
			file := "foe: {tags: armed}\n" + strings.NewReplacer("»", "", "«", "").Replace(line)
			_, err := ParseCharacters("f.yaml", []byte(file))
			if err == nil {
				t.Fatal("it loaded")
			}
			var column int
			_, _ = fmt.Sscanf(err.Error(), "f.yaml:2:%d:", &column)
			if column < first || column > last || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
				t.Errorf(" got %v\nwant %s, in columns %d to %d", err, want, first, last)
			}
		})
	}
}

func TestMistakesInReactions(t *testing.T) {
	expectMistakes(t, "reactions: [%s]", map[string]string{
		"{»event: struk«, self: {score: 1}}":                               `did you mean "struck"?`,
		"»{self: {score: 1}}«":                                             "needs an event",
		"{event: land, »if: 'chance(25)'«, self: {heal: 1}}":               "write chance(0.25)",
		"{event: land, self: {»heal: 5-10«}}":                              "random(5, 10)",
		"{event: land, self: {»heal: self.power«}}":                        "write self.stats.power",
		"{event: land, self: {effects: [{duration: 1s, »tags: 'a, b'«}]}}": "would be one tag",
		"»{event: land}«":                                                  "does nothing",
		"»{event: empty, self: {score: 1}}«":                               "needs the name of the resource",
		"{event: full, »resource: stamna«, self: {heal: 1}}":               `did you mean "stamina"?`,
		"{event: land, »resource: stamina«, self: {heal: 1}}":              "only with the events empty and full",
		"»{event: land, to: 3t, self: {heal: 1}}«":                         "has a window",
		"{event: land, »cooldown: 5%«, self: {heal: 1}}":                   "percentage",
		"{event: land, »other: {heal: 1}«}":                                "no other party",
		"{»event: hit«, outcome: blocked}":                                 "only strike and struck",
		"{event: struck, change: {»damge: 1«}}":                            `did you mean "damage"?`,
		"{event: struck, change: {»damage: -1«}}":                          "at least 0",
		"{event: struck, change: {»hitstop: 61s«}}":                        "must be 0 to 60s",
		"{event: struck, change: {»knockback: [0, 0, 5001]«}}":             "5000",
	})
}

func TestMistakesInResponses(t *testing.T) {
	expectMistakes(t, "reactions: [{event: hurt, self: {»%s«}}]", map[string]string{
		"become: mgae":                           `did you mean "mage"?`,
		"remove: armd":                           `did you mean "armed"?`,
		"heal: -1":                               "at least 0",
		"damage: 'self.helth'":                   `did you mean "health"?`,
		"gain: {stamna: 1}":                      `did you mean "stamina"?`,
		"drain: {stamna: 1}":                     `did you mean "stamina"?`,
		"stun: 5%":                               "percentage",
		"launch: {awy: 1}":                       `did you mean "away"?`,
		"start: jmup":                            `did you mean "jump"?`,
		"spawn: mgae":                            `did you mean "mage"?`,
		"spawn: {character: mage, duration: 5%}": "percentage",
		"scor: 1":                                `did you mean "score"?`,
	})
}

func TestMistakesInEffects(t *testing.T) {
	expectMistakes(t, "actions: {x: {effects: [{duration: forever, »%s«}]}}", map[string]string{
		"stacks: 1001":                                 "1000",
		"forbids: mobilty":                             `did you mean "mobility"?`,
		"add: {powr: 1}":                               `did you mean "power"?`,
		"scale: {move_sped: 1}":                        `did you mean "move_speed"?`,
		"scale: {power: -1}":                           "at least 0",
		"add: {power: [1, 2, 3, 4, 5, 6]}":             "only 5 levels",
		"speed: 2, scale: {move_speed: 2}":             "only one of them",
		"shield: 'other.health'":                       "there is no other here",
		"reactions: [{event: spawn, self: {heal: 1}}]": "only a character",
	})
}

func TestMistakesInFormulas(t *testing.T) {
	expectMistakes(t, "actions: {x: {hits: [{radius: 1, »%s«}]}}", map[string]string{
		"damage: 'power'":            "write self.stats.power",
		"damage: 'slef.health'":      `did you mean "self"?`,
		"chip: 'self.stats.powr'":    `did you mean "power"?`,
		"heal: 'sqr(level)'":         `did you mean "sqrt"?`,
		"damage: 'hit.damage'":       "there is no hit here",
		"damage: [1, '2 +']":         "damage.1",
		`if: 'other.has("armd")'`:    `did you mean "armed"?`,
		`if: 'self.action == "jmp"'`: `did you mean "jump"?`,
		"if: 'chance()'":             "chance(0.25)",
		"drain: {stamna: 1}":         `did you mean "stamina"?`,
		"blockstun: 5%":              "percentage",

		"damage: '" + strings.Repeat("level+", 700) + "1'": "4096",
	})
}

func TestMistakesInMovement(t *testing.T) {
	expectMistakes(t, "movement: {»%s«}", map[string]string{
		"plane: xz":                            `"xy"`,
		"face: taget":                          `did you mean "target"?`,
		"lock_range: 5":                        "only with face: target",
		"turn_speed: -1":                       "at least 0",
		"fall_gravity_scale: -1":               "at least 0",
		"apex: {speed: 1}":                     "gravity_scale",
		"fast_fall: {speed: 9}":                "needs a button",
		"wall_slide: {sped: 1}":                `did you mean "speed"?`,
		"crouch: {button: c, height: 0.5}":     "twice the radius",
		"crouch: {height: 1}":                  "needs a button",
		"run_drain: {stamina: 1}":              "run_speed",
		"run_speed: 9, run_drain: {stamna: 1}": `did you mean "stamina"?`,
	})
}

func TestMistakesInActions(t *testing.T) {
	expectMistakes(t, "actions: {x: {duration: 1s, range: 9, »%s«}}", map[string]string{
		"requires: armd":                            `did you mean "armed"?`,
		"if: 'other.dead'":                          "there is no other",
		"cost: {stamina: 'self.stamna'}":            `did you mean "stamina"?`,
		"cancel: [{into: jump, if: 'self.blockd'}]": `did you mean "blocked"?`,
		"turn_speed: -1":                            "at least 0",
		"blink: {through_walls: true}":              "distance",
		"blink: {distance: 1, along: aimm}":         `did you mean "aim"?`,
		"dash: {distance: 1, exit_speed: -1}":       "at least 0",
		"path: [{at: 2s}]":                          "past the action's end",
		"path: [{at: 50%}, {at: 0.2s}]":             "later than the keyframe before",
		"path: [{at: 0s, offset: [1, 0, 0]}]":       "at time 0",
		"path: [{at: 1s}], dash: {distance: 1}":     "takes the place of",

		"hits: [{shape: rya}]":                                                `did you mean "ray"?`,
		"hits: [{radius: 1, projectile: {speed: 1, loft: 91}}]":               "90",
		"hits: [{radius: 1, projectile: {speed: 1, bounce: 2}}]":              "at most 1",
		"hits: [{radius: 1, projectile: {speed: 1, blast: 2, pierce: true}}]": "cannot pierce",
		"reactions: [{event: land, from: 2s, self: {heal: 1}}]":               "the window opens at 2s",
	})
}

func TestReactionsAndPosturesBuiltInGoAreChecked(t *testing.T) {
	nan := math.NaN()
	react := func(r Reaction) func(*Character) { return func(c *Character) { c.Reactions = []Reaction{r} } }
	give := func(e Effect) func(*Character) {
		return react(Reaction{Event: "land", Self: &Response{Effects: []Effect{e}}})
	}
	for want, change := range map[string]func(*Character){
		"stats.power: must be a finite number":  func(c *Character) { c.Stats = map[string]float64{"power": nan} },
		"stats.gravity: multiplies something":   func(c *Character) { c.Stats = map[string]float64{"gravity": -1} },
		"movement.face: unknown value":          func(c *Character) { c.Movement.Face = "taget" },
		"movement.turn_speed: must be a finite": func(c *Character) { c.Movement.TurnSpeed = float32(nan) },
		"movement.crouch.height: ":              func(c *Character) { c.Movement.Crouch = &Crouch{Button: "c", Height: 9} },
		"actions.x.blink.distance: ":            func(c *Character) { c.Actions["x"] = Action{Blink: &Blink{}} },

		"reactions.0.event: unknown value": react(Reaction{Event: "struk", Self: &Response{}}),
		"reactions.0.if: ":                 react(Reaction{Event: "land", If: "1 +", Self: &Response{}}),
		"reactions.0.self.heal":            react(Reaction{Event: "land", Self: &Response{Heal: Points(-1)}}),
		"reactions.0.self.damage":          react(Reaction{Event: "land", Self: &Response{Damage: Points(nan)}}),
		"reactions.0.self.score":           react(Reaction{Event: "land", Self: &Response{Score: Points(math.Inf(1))}}),

		"reactions.0.self.effects.0.duration: ": give(Effect{}),
		"reactions.0.self.effects.0.stacks: ":   give(Effect{Duration: Seconds(1), Stacks: -1}),
		"reactions.0.self.effects.0.add.gravity.0: ": give(Effect{
			Duration: Seconds(1), Add: map[string]ByLevel[float64]{"gravity": {nan}},
		}),
	} {
		t.Run(want, func(t *testing.T) {
			c := Default()
			change(&c)
			if problems := c.Validate(); len(problems) == 0 || !strings.HasPrefix(problems[0].Error(), want) {
				t.Errorf("got %v", problems)
			}
		})
	}
}
