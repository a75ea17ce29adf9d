package scenarios_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/riposte-sim/riposte/scenarios"
)

func loadFile(path string) (*scenarios.Scenario, error) {
	return scenarios.Load(scenarios.Source{Path: path}, scenarios.Options{})
}

func slashed(paths []string) string {
	return filepath.ToSlash(fmt.Sprint(paths))
}

func TestIncludesAreLaidInOrderUnderTheScenario(t *testing.T) {
	inFolder(t, map[string]string{
		"lib/base.yaml": "level: {floor: 2}\ncharacters: {hero: {health: 1, movement: {ground_speed: 1, air_speed: 1}}}",
		"lib/a.yaml":    "include: base.yaml\ncharacters: {hero: {health: 2, movement: {ground_speed: 2}}}",
		"lib/b.yaml":    "include: base.yaml\ncharacters: {hero: {actions: {dash: {cooldown: 2s}, roll: {button: roll}}}}",
		"run/main.yaml": `
include: [../lib/a.yaml, ..\lib\b.yaml]
duration: 1s
characters: {hero: {health: 3, actions: {dash: null, roll: null}}}
actors: [{name: p1, character: hero, position: [0, 2, 0], script: [{at: 0, move: [1, 0]}]}]
expect: [{that: 'p1.health == 3 && p1.speed == 2 && p1.position.y == 2'}]`,
	})
	scenario, err := loadFile("run/main.yaml")
	if err != nil {
		t.Fatal(err)
	}
	mustPass(t, finish(t, scenario, scenarios.RunOptions{}))
	got, want := slashed(scenario.Inputs), "[run/main.yaml lib/a.yaml lib/base.yaml lib/b.yaml]"
	if got != want || scenario.Name != "main" {
		t.Errorf("%s read %s, want %s", scenario.Name, got, want)
	}
	hero, err := scenario.Game.Character("hero")
	if buttons := hero.Buttons(); err != nil || slices.Contains(buttons, "dash") || slices.Contains(buttons, "roll") {
		t.Errorf("null left the buttons %v (%v)", buttons, err)
	}
}

func TestMistakesOfIncludes(t *testing.T) {
	files := map[string]string{
		"loop.yaml":    "duration: 1s\ninclude: [a.yaml]",
		"a.yaml":       "include: [b.yaml]",
		"b.yaml":       "include: [./a.yaml]",
		"missing.yaml": "duration: 1s\ninclude: [heros.yaml]\nactors: [{name: a, character: hero}]",
		"wrong.yaml":   "duration: 1s\ninclude: [heroes.yaml, dir]",
		"heroes.yaml":  "actors: []\nlevl: {}\ncharacters: {hero: {helth: 1}}",
		"dir/x":        "",
		"many.yaml":    "duration: 1s\ninclude: 0.yaml",
	}
	const maxIncludes = 256
	for i := range maxIncludes + 1 {
		files[fmt.Sprint(i, ".yaml")] = fmt.Sprint("include: ", i+1, ".yaml")
	}
	inFolder(t, files)
	for path, wants := range map[string][]string{
		"loop.yaml":    {"b.yaml:1:11:…a.yaml -> b.yaml -> a.yaml"},
		"missing.yaml": {`missing.yaml:2:11:…"heroes.yaml"?`},
		"wrong.yaml": {
			"heroes.yaml:1:1:…holds only", `heroes.yaml:2:1:…"level"?`, `heroes.yaml:3:21:…"health"?`,
			"wrong.yaml:2:24:…plain file",
		},
		"many.yaml": {"limit of 256 files"},
	} {
		_, err := loadFile(path)
		wantProblems(t, err, wants...)
	}
}

func TestFind(t *testing.T) {
	const scenario = "duration: 1s"
	inFolder(t, map[string]string{
		"jump": scenario, "mine.yaml": scenario, "dash/notes.txt": "", "empty/notes.txt": "",
		"all/b.JSON": "{", "all/a.yml": scenario, "all/deep/c.yaml": scenario,
		"all/heroes.yaml": "characters: {}", "all/.git/d.yaml": scenario, "all/.e.yaml": scenario,
	})
	for argument, want := range map[string]string{
		"jump":  "[jump]", // a file wins
		"glide": "[]",     // shipped, and so with no path
		"dash":  "[]",
		"all":   "[all/a.yml all/b.JSON all/deep/c.yaml]",
	} {
		sources, err := scenarios.Find(argument)
		var paths []string
		for _, source := range sources {
			paths = append(paths, source.Path)
		}
		if got := slashed(paths); err != nil || got != want {
			t.Errorf("%s: got %s (%v), want %s", argument, got, err, want)
		}
	}
	for argument, want := range map[string]string{
		"air-cmbo": `"air-combo"?`, "crowd.yaml": `"crowd"?`, "mine": `"mine.yaml"?`, "mien.yaml": `"mine.yaml"?`,
		"zzzzzz": "the shipped ones are air-combo, battle", "empty": "holds no scenario",
	} {
		_, err := scenarios.Find(argument)
		wantProblems(t, err, want)
	}
}

func TestABackslashThatBecameAnEscapeIsExplained(t *testing.T) {
	for _, text := range []string{`include: "C:\temp\new.yaml"`, `level: {meshes: [{file: "models\arena.glb"}]}`} {
		_, err := scenarios.Load(inMemory("duration: 1t\n"+text), scenarios.Options{})
		wantProblems(t, err, "there is no file…in single quotes")
	}
}

func TestFindFollowsLinkedFoldersOnce(t *testing.T) {
	inFolder(t, map[string]string{
		"all/a.yaml": "duration: 1t", "all/sub/b.yaml": "duration: 1t", "outside.yaml": "duration: 1t",
		"common/cases/c.yaml": "{duration: 1t, include: ../heroes.yaml}", "common/heroes.yaml": "characters: {}",
	})
	for link, target := range map[string]string{
		"all/linked": "../common/cases", "all/twice": "../common/cases", "all/z": "sub", "all/.hidden": "../common",
		"all/self": ".", "all/up": "..", "common/cases/back": "../../all", "all/knot": "knot", "all/broken": "nowhere",
	} {
		if err := os.Symlink(filepath.FromSlash(target), link); err != nil {
			t.Skip(err)
		}
	}
	sources, err := scenarios.Find("all")
	var names []string
	for _, source := range sources {
		_, failure := scenarios.Load(source, scenarios.Options{})
		names, err = append(names, source.Name), errors.Join(err, failure)
	}
	if got := strings.Join(names, " "); got != "a c b" || err != nil {
		t.Errorf("found %q: %v", got, err)
	}
}
