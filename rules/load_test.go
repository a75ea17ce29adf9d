package rules

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/riposte-sim/riposte/internal/document"
)

var withSpans = cmp.AllowUnexported(Span{})

// resolveText loads characters as a scenario does, with sets written as PATH=VALUE.
func resolveText(t *testing.T, text string, sets ...string) (map[string]Character, Problems) {
	t.Helper()
	root, problems := document.Parse("f.yaml", []byte(text))
	var nodes map[string]*document.Node
	if err := append(problems, document.Decode(root, &nodes)...).Err(); err != nil {
		t.Fatal(err)
	}
	var assignments []document.Assignment
	for _, set := range sets {
		path, value, _ := strings.Cut(set, "=")
		assignments = append(assignments, document.Assignment{Path: path, Value: value})
	}
	cast, problems := ResolveCast(nodes, assignments, nil, nil, Setting{Modes: []string{"ground", "air", "glide"}})
	return cast.Characters, problems
}

// wantProblems checks that each line of the report starts as given.
func wantProblems(t *testing.T, problems Problems, starts ...string) {
	t.Helper()
	if len(problems) != len(starts) {
		t.Fatalf("want %d problems, got:\n%v", len(starts), problems)
	}
	for i, start := range starts {
		if !strings.HasPrefix(problems[i].Error(), start) {
			t.Errorf(" got %s\nwant %s", problems[i].Error(), start)
		}
	}
}

func TestBuiltInCharactersAreValidAndFresh(t *testing.T) {
	for _, character := range BuiltIn() {
		wantProblems(t, character.Validate())
	}
	original := Default()
	for _, changed := range []Character{Default(), BuiltIn()[DefaultName], original.Clone()} {
		changed.Actions["jump"].Launch.Up = 1
		*changed.Actions["air1"].Cancel[0].To = Ticks(1)
		delete(changed.Movement.Glide.Drain, "stamina")
	}
	for _, c := range []Character{original, Default()} {
		if c.Actions["jump"].Launch.Up != 9 || *c.Actions["air1"].Cancel[0].To != Seconds(0.36) ||
			len(c.Movement.Glide.Drain) != 1 {
			t.Error("a change to one copy reached another")
		}
	}
}

func TestExtendsMergesReplacesAndRemoves(t *testing.T) {
	got, err := ParseCharacters("f.yaml", []byte(`
child:
  extends: hero
  movement: {gravity: null, glide: {button: jump}}
  actions: {dash: {button: roll}}
hero:
  movement: {gravity: -30, glide: null, climb: {drain: null}}
  actions: {jump: {launch: {forward: 2}}, dash: null, air1: {cancel: []}}
default: {health: 50}
plain:
`))
	if err != nil {
		t.Fatal(err)
	}
	plain := Default()
	plain.Health = 50

	hero := plain.Clone()
	hero.Movement.Gravity, hero.Movement.Glide, hero.Movement.Climb.Drain = -30, nil, nil
	hero.Actions["jump"].Launch.Forward = 2
	delete(hero.Actions, "dash")
	air1 := hero.Actions["air1"]
	air1.Cancel = []Cancel{}
	hero.Actions["air1"] = air1

	// A removed setting is back at its default, but a removed action stays gone.
	child := hero.Clone()
	child.Movement.Gravity = -25
	child.Movement.Glide = &Glide{Button: "jump", GravityScale: 0.25, AirControl: 0.8, MaxFallSpeed: 3}
	child.Actions["dash"] = Action{Button: Names{"roll"}}

	for name, want := range map[string]Character{"default": plain, "plain": plain, "hero": hero, "child": child} {
		if diff := cmp.Diff(want, got[name], withSpans); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestSetAppliesAfterOwnMergeAndBeforeChildren(t *testing.T) {
	got, problems := resolveText(t, "hero: {health: 1}\nhero.2: {extends: hero}\nother: {}",
		"seed=3",
		"characters.hero.health=2",
		"characters.hero.actions.air1.cancel.0.from=0.1s",
		"characters.default.movement.air_speed=7",
		"characters.hero.2.actions.dash=null",
		"characters.other.extends=hero.2",
		"characters.other.actions.kick={button: kick}")
	wantProblems(t, problems)
	other := got["other"]
	if _, dashes := other.Actions["dash"]; dashes || other.Health != 2 || other.Movement.AirSpeed != 7 ||
		other.Actions["air1"].Cancel[0].From != Seconds(0.1) || other.Actions["kick"].Button.Key() != "kick" {
		t.Errorf("got %+v", other)
	}
	if got["default"].Health != 100 || got["hero"].Actions["dash"].Dash == nil {
		t.Error("a set reached a parent")
	}
}

func TestSetThatNamesNothingIsRefused(t *testing.T) {
	for set, want := range map[string]string{
		"characters.hreo.health=1":                    `unknown character "hreo"; did you mean "hero"?`,
		"characters.hero.helth=1":                     `characters.hero.helth: unknown key "helth"; did you mean "health"?`,
		"characters.hero.actions.jmup.cooldown=1s":    `"hero" has no "jmup" in its actions; did you mean "jump"?`,
		"characters.hero.actions.jmup=null":           `characters.hero.actions.jmup: "jmup" has no value`,
		"characters.hero.actions.air1.cancel.1.to=1s": `no item "1" in a list of 1`,
		"characters.default.health=-1":                "characters.default.health: must be above 0",
		"characters.hero.actions.air1.duration=0.2s": "characters.hero.actions.air1.cancel.0.from: " +
			"the window opens at 0.22s",
		"characters.hero=null": "a character cannot be removed",
		"characters={}":        "name a character",
	} {
		t.Run(set, func(t *testing.T) {
			_, problems := resolveText(t, "hero: {}", set)
			wantProblems(t, problems, "--set "+set+": "+want)
		})
	}
}

func TestEveryMistakeIsPlacedInTheUsersFile(t *testing.T) {
	_, problems := resolveText(t, `hero:
  extend: default
  health: lots
  movement: {gravity: 25}
  actions:
    air3: null
    dash: {duration: soon, when: grund}
heir: {extends: hero}
a: {extends: b}
b: {extends: a}
c: {extends: hreo, actions: {kick: {cost: {rage: 1}}}}
d: 5
`)
	wantProblems(t, problems,
		`f.yaml:2:3: characters.hero.extend: unknown key "extend"; did you mean "extends"?`,
		"f.yaml:3:11: characters.hero.health: expected a number",
		"f.yaml:4:23: characters.hero.movement.gravity: must be at most 0, not 25",
		`f.yaml:5:3: characters.hero.actions.air2.cancel.0.into: unknown action "air3"`,
		`f.yaml:7:22: characters.hero.actions.dash.duration: "soon" is not a span`,
		`f.yaml:7:34: characters.hero.actions.dash.when.0: unknown situation "grund"; did you mean "ground"?`,
		"f.yaml:10:14: characters.b.extends: a loop of extends: a -> b -> a",
		`f.yaml:11:14: characters.c.extends: unknown character "hreo"; did you mean "hero"?`,
		"f.yaml:12:4: characters.d: expected a mapping")
}

func TestParseCharactersReturnsProblems(t *testing.T) {
	for text, count := range map[string]int{
		"[": 1, "[a]": 1, "a: {health: 0}\na: {}": 2, "default: {extends: a}\na: {}": 1,
	} {
		characters, err := ParseCharacters("f.yaml", []byte(text))
		if problems, _ := errors.AsType[Problems](err); characters != nil || len(problems) != count {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestRunawayExtendsIsRefused(t *testing.T) {
	// Each copy of the long button weighs 1<<15 values.
	text := "default: {actions: {jump: {button: " + strings.Repeat("a", 1<<20) + "}}}\n"
	for i := range 200 {
		text += fmt.Sprintf("c%d: {}\n", i)
	}
	_, problems := resolveText(t, text)
	if len(problems) != 1 || !strings.Contains(problems[0].Message, "limit of 4000000 values") {
		t.Errorf("got %v", problems)
	}
}

func TestNoneReadsAsLeftOut(t *testing.T) {
	const hero = `hero:
  movement: {fly: {speed: 5, acceleration: 9, button: WORD}}
  actions:
    a: {button: a, held: WORD, duration: 1s, then: WORD, cancel: [{into: b, button: b, held: WORD}]}
    b: {button: WORD}`
	want, problems := resolveText(t, strings.ReplaceAll(hero, "WORD", "null"))
	wantProblems(t, problems)
	for _, word := range []string{"none", "None"} {
		got, problems := resolveText(t, strings.ReplaceAll(hero, "WORD", word))
		wantProblems(t, problems)
		if diff := cmp.Diff(want["hero"], got["hero"], withSpans); diff != "" {
			t.Errorf("%s: %s", word, diff)
		}
	}
}
