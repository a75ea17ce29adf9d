package scenarios_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/riposte-sim/riposte/scenarios"
)

func TestEveryMistakeIsReportedAtOnce(t *testing.T) {
	_, err := scenarios.Load(inMemory(`duration: 1s
tick_rat: 30
characters:
  hero: {movement: {gravty: -20}}
actors:
  - name: p1
    character: hero
    position: [0, .nan, 0]
    script:
      - {at: 0t, press: jmup}
      - {at: 1s, press: jump}
  - {name: p1, character: heor}
  - {name: p3, bot: wonder}
expect:
  - {that: 'p1.mode == "glid" && p2.health > 0'}
seed: 1
seed: 2
`), scenarios.Options{})
	wantProblems(t, err,
		`s:2:1:…"tick_rate"?`, `s:4:21:…"gravity"?`, `s:8:19:…finite`, `s:10:25:…"jump"?`, `s:11:14:…tick 60…59t`,
		`s:12:12:…already the name of actors.0`, `s:12:27:…"hero"?`, `s:13:21:…"wander"?`,
		`s:15:12:…"glide"?`, `s:15:12:…"p2"…"p1"?`, `s:17:1:…seed`)
}

func TestEachMistakeGivesOneProblem(t *testing.T) {
	const second = "duration: 1s\n"
	actor := func(keys string) string { return second + "actors: [{name: a, " + keys + "}]" }
	for text, want := range map[string]string{
		"":                                         "holds nothing",
		"- 1":                                      "holds a list",
		"actors: [":                                "s:",
		"seed: 1":                                  "needs a duration",
		"duration: 0s":                             "must be above 0",
		"duration: 50%":                            "a share of nothing",
		"duration: 86401s":                         "limit of 24 hours",
		"duration: 864001t\ntick_rate: 10":         "limit of 24 hours",
		"duration: soon":                           "not a span",
		"version: 2\nnovelty: 1":                   "version 1…not 2",
		second + "tick_rate: 5":                    "at least 10",
		second + "seed: -1":                        "negative",
		second + `name: "a\eb"`:                    "control character",
		second + "level: {floor: 9000}":            "at most 8192",
		second + "characters: [a]":                 "expected a mapping",
		second + "actors: [3]":                     "expected a mapping",
		second + "actors: [{team: red}]":           "a name is needed",
		second + `actors: [{name: "a[0]"}]`:        "cannot be a name",
		second + "expect: [{at: 1t}]":              "needs a condition",
		second + "expect: [7]":                     "expected a mapping",
		second + "metrics: {m: ''}":                "empty",
		second + "products: [{price: 1}]":          "a name is needed",
		actor("count: 0"):                          "at least 1",
		actor("count: 500001, character: brawler"): "actors.0.count…limit of 500,000 actors",
		actor("count: 500001, character: cart"):    "actors.0.count…limit of 500,000 actors",
		actor("count: 2000001"):                    "limit of 2,000,000 entities",
		actor("count: 9223372036854775807"):        "actors.0.count",
		actor("facing: [0, 0]"):                    "no direction",
		actor("facing: [1]"):                       "expected 2 values",
		actor("position: [9000, 0, 0]"):            "at most 8192",
		actor("area: {min: [0, 0, 0]}"):            "both corners",
		actor("area: 5"):                           "expected a mapping",
		actor("script: [{press: jump}]"):           "needs a time",
		actor("script: [{at: 1t}]"):                "does nothing",
		actor("script: [{at: 1t, pres: a}]"):       `"press"?`,
		actor("script: [{ta: 1t, press: jump}]"):   `"at"?`,
		actor("script: [{at: x, hold: jump}]"):     "not a span",
		actor("bot: {buttons: [jump]}"):            "needs a kind",
		actor("bot: [wander]"):                     "expected a mapping",

		actor("bot: {kind: wander, buttons: [fly]}"):                         `no button "fly"`,
		actor("bot: {kind: wander, press_every: 0}"):                         "above 0",
		actor("bot: wander, script: [{at: 0, press: jump}]"):                 "not both",
		actor("area: {min: [1, 0, 0], max: [0, 0, 0]}"):                      "x of 1 is above",
		actor("position: [0, 0, 0], area: {min: [0, 0, 0], max: [0, 0, 0]}"): "not both",
		actor("count: 2000000") + "\nproducts: [{name: b}, {name: c}]":       "products.0…2,000,000",
		actor("team: x") + "\nproducts: [{name: a}]":                         "already the name",
		second + "actors: [{nam: a}]":                                        `"name"?`,
		second + "expect: [{tht: 'true'}]":                                   `"that"?`,
		second + "expect: [{at: 1s, that: 'true'}]":                          "past the last tick",
		second + "expect: [{at: 0, always: 'true'}]":                         "stands alone",
		second + "characters: {a: {extends: b}, b: {extends: a}}":            "loop of extends",

		second + "seed: " + strings.Repeat("[", 65) + strings.Repeat("]", 65): "64",
		second + "#" + strings.Repeat(" ", 8<<20):                             "8 MiB",

		actor("character: x, script: [{at: 0, press: kick}]") +
			"\nexpect: [{that: 'a.action == \"kick\" && a.mana > 1'}]": `unknown character "x"`,
		"characters: {lame: {actions: {jump: null}}}\n" +
			actor("character: lame, script: [{at: 0, press: jump}]"): `"lame" has no button "jump"`,
	} {
		t.Run(want, func(t *testing.T) {
			_, err := scenarios.Load(inMemory(text), scenarios.Options{})
			wantProblems(t, err, want)
		})
	}
}

func TestDefaults(t *testing.T) {
	s := load(t, "duration: 0.42s\nactors: [{name: a, count: 3}]\nproducts: [{name: b}]")
	if got := fmt.Sprint(s.Name, s.Ticks, s.TickRate, s.Seed, s.Entities()); got != "s26 60 1 4" {
		t.Error(got)
	}
	if s := load(t, "duration: 24_000t\ntick_rate: 240\n$schema: x.json"); s.Ticks != 24000 {
		t.Error(s.Ticks)
	}
}

func TestAFileAsEditorsSaveItReadsTheSame(t *testing.T) {
	const clean = `duration: 1s
actors:
  - name: 勇者
    position: [1, 2, 3]
    bot: wander
metrics:
  x: |
    勇者.position.x +
    1
`
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(clean)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	want := play(t, clean)
	for name, text := range map[string]string{
		"byte order mark": "\ufeff" + clean,
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16":          string(wide),
		"quoted numbers":  strings.Replace(clean, "[1, 2, 3]", `["1", '2', "3.0"]`, 1),
		"JSON": `{"duration": 1, "actors": [{"name": "勇者", "position": [1,2,3], "bot": {"kind": "wander"}}],
			"metrics": {"x": "勇者.position.x + 1"}}`,
	} {
		if got := play(t, text); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestSetsApplyAfterMerging(t *testing.T) {
	const text = `
duration: 1s
characters: {hero: {}}
actors: [{name: p1, character: hero, script: [{at: 0, move: [1, 0]}]}]
expect: [{that: 'near(p1.position.x, 10 + 4 * 2) && p1.position.y == -3'}]`
	mustPass(t, play(t, text, "duration=2s", "level.floor=-3", "actors.p1.position=[10, -3, 0]",
		"characters.default.movement.ground_speed=4", "characters.hero.actions.air1.cancel.0.from=0.2s"))

	sets := []string{"actors.4.team=a", "characters.hreo.health=1", "duraton=1", "seed"}
	_, err := scenarios.Load(inMemory(text), scenarios.Options{Set: sets})
	wantProblems(t, err, "--set actors.4…no item", `--set characters.hreo…"hero"?`,
		`--set duraton…"duration"?`, "PATH=VALUE")
}

func TestWarnings(t *testing.T) {
	s := load(t, `duration: 1s
characters:
  base: {movement: {gravity: -9.8}}
  hero:
    extends: base
    movement: {ground_speed: 10}
    actions:
      lost: {duration: 1s}
      nova: {button: q, cost: {stamina: 101}}
      air1: {cancel: [{into: air2, button: attack, from: 10%}]}
  spare: {}
actors:
  - name: p1
    character: hero
    position: [0, -1, 0]
    script:
      - {at: 0t, release: glide}
      - {at: 0.01s, press: jump, move: [1, 0]}
      - {at: 1t, press: jump, move: [0, 1]}
`, "characters.hero.input.buffer=1s")
	wantProblems(t, s.Warnings(), "--set…buffer is 1s", "s:3:…gravity is -9.8", "s:6:…50%", "s:8:…never start",
		"s:9:…costs 101",
		"s:10:…90%", "s:11:…no actor", "s:15:…under the floor", "s:17:…not held", "s:19:…one press", "s:19:…another move")
	wantProblems(t, load(t, "duration: 1s").Warnings(), "no actors")
	wantProblems(t, load(t, "duration: 1s\nlevel: {}\nactors: [{name: a}]").Warnings(), "no floor")
}

func TestWarnsOfActionsThatNothingStarts(t *testing.T) {
	for actions, wants := range map[string][]string{
		"jmup: {launch: {up: 10}}": {
			`"jmup" can never start…no button…did you mean "jump"?`,
		},
		"jmup: {button: jump, when: ground}": {
			`"jmup" can never start…goes to jump…did you mean "jump"?`,
		},
		"hop: {button: jump, priority: 2}":                                {`"jump" can never start…goes to hop`},
		"hop: {button: jump, when: [ground, air]}":                        nil,
		"hop: {button: jump, when: ground, priority: 2, buffered: false}": nil,
	} {
		t.Run(actions, func(t *testing.T) {
			s := load(t, "duration: 1s\nactors: [{name: a}]\ncharacters: {default: {actions: {"+actions+"}}}")
			wantProblems(t, s.Warnings(), wants...)
		})
	}
}

// FuzzLoad holds that any text is refused with problems, or runs and gives JSON.
func FuzzLoad(f *testing.F) {
	for _, source := range scenarios.Shipped() {
		f.Add(source.Data)
	}
	f.Add(scenarios.Starter())
	f.Add([]byte("duration: 2t\nproducts: [{name: m}]\nmetrics: {a: 'm.state', b: 'count(\"product\", \"m\") / 0'}"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if strings.Contains(string(data), "include") {
			t.Skip("it would read other files")
		}
		tryToRun(t, scenarios.Source{Name: "s", Data: data}, nil)
	})
}

// FuzzExpression does the same for the text of a metric.
func FuzzExpression(f *testing.F) {
	for _, seed := range []string{`a.mode in ["air"] ? 1 : -a.position[0] % 2`, `all(g, 0 <= .stamina < 9)`,
		`highest(max(g, .speed))`,
		`count("action_end", "g[1]", "dash", "finished")`, `distance(a.position, [1, 2, 3]) != min(1, tick)`,
		`m.owner == "a"`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, metric string) {
		const text = "duration: 9t\nactors: [{name: a}, {name: g, count: 2, bot: wander}]\nproducts: [{name: m}]"
		sets := []string{fmt.Sprintf("metrics.x=%q", metric), fmt.Sprintf("expect=[{that: %q}]", "("+metric+") == 0")}
		tryToRun(t, inMemory(text), sets)
		tryToRun(t, inMemory(text), []string{fmt.Sprintf("metrics.x=%q", metric)})
	})
}

func tryToRun(t *testing.T, source scenarios.Source, sets []string) {
	scenario, err := scenarios.Load(source, scenarios.Options{Set: sets})
	if err != nil {
		if problems, ok := errors.AsType[scenarios.Problems](err); !ok || problems[0].Position.File == "" {
			t.Fatalf("an error with no place: %v", err)
		}
		return
	}
	if scenario.Entities() > 100 {
		return
	}
	run := start(t, scenario, scenarios.RunOptions{})
	for tick := 0; tick < 200 && !run.Done(); tick++ {
		if _, err := run.Step(); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := json.Marshal(run.Result()); err != nil {
		t.Fatal(err)
	}
}
