package rules

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"
)

type venom struct {
	Damage float32        `yaml:"damage" min:"0"`
	Lasts  Span           `yaml:"lasts" max:"60"`
	Resist map[string]int `yaml:"resist"`
}

func (v *venom) Validate() (problems Problems) {
	if v.Damage > 0 && v.Lasts.IsZero() {
		problems.Add("lasts", "damage needs time")
	}
	return problems
}

func venomSection() Section[venom] {
	return NewSection("venom", venom{Damage: 1, Lasts: Seconds(2), Resist: map[string]int{"ice": 1}})
}

func TestSectionMergesOverItsDefaults(t *testing.T) {
	section := venomSection()
	characters, err := ParseCharacters("f.yaml", []byte(`
snake: {venom: {damage: 5, resist: {fire: 2}}}
adder: {extends: snake, venom: {lasts: 9f}}
worm: {extends: snake, venom: null}
`), section)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]venom{
		"snake": {5, Seconds(2), map[string]int{"ice": 1, "fire": 2}},
		"adder": {5, Frames(9), map[string]int{"ice": 1, "fire": 2}},
		"worm":  {1, Seconds(2), map[string]int{"ice": 1}},
	} {
		got, has := section.Of(characters[name])
		if diff := cmp.Diff(want, got, withSpans); diff != "" || has != (name != "worm") {
			t.Errorf("%s has it: %v %s", name, has, diff)
		}
	}
}

func TestSectionMistakes(t *testing.T) {
	const text = "a: {venom: {damge: 1, lasts: 0}}\nb: {venom: {damage: -1}, vemon: {}}"
	_, err := ParseCharacters("f.yaml", []byte(text), venomSection())
	problems, _ := errors.AsType[Problems](err)
	wantProblems(t, problems,
		`f.yaml:1:13: characters.a.venom.damge: unknown key "damge"; did you mean "damage"?`,
		"f.yaml:1:30: characters.a.venom.lasts: damage needs time",
		"f.yaml:2:21: characters.b.venom.damage: must be at least 0",
		`f.yaml:2:26: characters.b.vemon: unknown key "vemon"; did you mean "venom"?`)

	_, err = ParseCharacters("f.yaml", nil, NewSection("health", 0), venomSection(), venomSection())
	problems, _ = errors.AsType[Problems](err)
	wantProblems(t, problems, `an extension's section cannot have the key "health"`,
		`an extension's section cannot have the key "venom"`)
}

func TestSectionSetInGo(t *testing.T) {
	section, first := venomSection(), Default()
	section.Set(&first, venom{Resist: map[string]int{}})
	second, clone := first, first.Clone()
	section.Set(&second, venom{Damage: -1})
	cloned, _ := section.Of(clone)
	cloned.Resist["fire"] = 1

	if got, has := section.Of(first); !has || got.Damage != 0 || len(got.Resist) != 0 {
		t.Errorf("a copy changed the original to %+v", got)
	}
	wantProblems(t, second.Validate(), "venom.damage: must be at least 0")
}
