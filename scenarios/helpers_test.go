package scenarios_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/riposte-sim/riposte/scenarios"
)

func inMemory(text string) scenarios.Source { return scenarios.Source{Name: "s", Data: []byte(text)} }

func load(t testing.TB, text string, sets ...string) *scenarios.Scenario {
	t.Helper()
	scenario, err := scenarios.Load(inMemory(text), scenarios.Options{Set: sets})
	if err != nil {
		t.Fatal(err)
	}
	return scenario
}

func loadShipped(t testing.TB, name string, sets ...string) *scenarios.Scenario {
	t.Helper()
	sources, err := scenarios.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	return load(t, string(sources[0].Data), sets...)
}

func start(t testing.TB, scenario *scenarios.Scenario, options scenarios.RunOptions) *scenarios.Run {
	t.Helper()
	run, err := scenario.Start(options)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func finish(t testing.TB, scenario *scenarios.Scenario, options scenarios.RunOptions) scenarios.Result {
	t.Helper()
	result, err := start(t, scenario, options).Finish()
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func play(t testing.TB, text string, sets ...string) scenarios.Result {
	t.Helper()
	return finish(t, load(t, text, sets...), scenarios.RunOptions{})
}

func mustPass(t testing.TB, result scenarios.Result) {
	t.Helper()
	for _, failure := range result.Failures {
		t.Errorf("%s: %s: false on tick %d with %v", failure.Position, failure.Expectation, failure.Tick, failure.Seen)
	}
}

// wantProblems checks for one line for each want, in order. A want is parts of its line, split by "…".
func wantProblems(t testing.TB, err error, wants ...string) {
	t.Helper()
	problems, ok := errors.AsType[scenarios.Problems](err)
	if !ok || len(problems) != len(wants) {
		t.Fatalf("want %d problems %q, got:\n%v", len(wants), wants, err)
	}
	for i, want := range wants {
		for part := range strings.SplitSeq(want, "…") {
			if line := problems[i].Error(); !strings.Contains(line, part) {
				t.Errorf("%s\nlacks %s", line, part)
			}
		}
	}
}

// inFolder moves the test to a new folder that holds some files.
func inFolder(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
}
