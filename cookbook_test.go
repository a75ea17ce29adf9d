package riposte_test

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"github.com/riposte-sim/riposte/scenarios"
)

const cookbook = "docs/cookbook.md"

// A recipe is a block of the cookbook, with the heading above it.
type recipe struct{ heading, text string }

func recipes(t *testing.T) (all []recipe) {
	t.Helper()
	lines := strings.Split(read(t, cookbook), "\n")
	for _, b := range readPage(t, cookbook).blocks {
		above := heading.FindAllStringSubmatch(strings.Join(lines[:b.line-1], "\n"), -1)
		all = append(all, recipe{strings.TrimSpace(above[len(above)-1][1]), b.text})
	}
	return all
}

// library is the recipe as a file to include. A fragment of a character becomes the hero.
func (r recipe) library() string {
	if strings.HasPrefix(r.text, "characters:") {
		return r.text
	}
	return "characters:\n  hero:\n    " + strings.ReplaceAll(r.text, "\n", "\n    ")
}

type mapping = map[string]any

// staged makes a scenario of a case, in the way that the top of testdata/cookbook/checks.yaml describes.
func staged(t *testing.T, check mapping) string {
	t.Helper()
	scenario := mapping{"duration": "2s", "include": []string{"stage.yaml", "recipe.yaml"}}
	maps.Copy(scenario, check)
	actors, _ := check["actors"].([]any)
	for _, actor := range []mapping{
		{"name": "p", "character": "hero"},
		{"name": "e", "character": "foe", "position": []float64{0, 0, 1.5}, "facing": []float64{0, -1}},
	} {
		name := actor["name"].(string)
		changes, _ := check[name].(mapping)
		maps.Copy(actor, changes)
		delete(scenario, name)
		actors = append(actors, actor)
	}
	scenario["actors"] = actors
	text, err := yaml.Marshal(scenario)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// Every recipe must have cases, pass them with no warning, and be needed for them to pass.
func TestTheCookbooksRecipesWork(t *testing.T) {
	var checks map[string][]mapping
	if err := yaml.Unmarshal([]byte(read(t, "testdata/cookbook/checks.yaml")), &checks); err != nil {
		t.Fatal(err)
	}
	all, characters := recipes(t), read(t, "testdata/cookbook/stage.yaml")
	t.Chdir(t.TempDir())
	write(t, "stage.yaml", characters)
	for _, r := range all {
		cases := checks[r.heading]
		delete(checks, r.heading) // a second block under one heading finds none
		t.Run(r.heading, func(t *testing.T) {
			needed := false
			for i, check := range cases {
				write(t, "case.yaml", staged(t, check))
				write(t, "recipe.yaml", r.library())
				if err := play("case.yaml"); err != nil {
					t.Errorf("case %d: %v", i+1, err)
				}
				write(t, "recipe.yaml", "characters: {}")
				needed = needed || play("case.yaml") != nil
			}
			if !needed {
				t.Error("testdata/cookbook/checks.yaml has no case that fails without this recipe")
			}
		})
	}
	for name := range checks {
		t.Errorf("%s has no recipe %q", cookbook, name)
	}
}

// play loads a scenario and runs it. A warning counts as a failure.
func play(path string) error {
	scenario, err := scenarios.Load(scenarios.Source{Name: path, Path: path}, scenarios.Options{})
	if err != nil {
		return err
	}
	run, err := scenario.Start(scenarios.RunOptions{})
	if err != nil {
		return err
	}
	result, err := run.Finish()
	if err != nil {
		return err
	}
	var faults []error
	for _, warning := range scenario.Warnings() {
		faults = append(faults, errors.New(fmt.Sprint(warning)))
	}
	for _, failure := range result.Failures {
		faults = append(faults, fmt.Errorf("on tick %d, not %s: saw %v", failure.Tick, failure.That, failure.Seen))
	}
	return errors.Join(faults...)
}
