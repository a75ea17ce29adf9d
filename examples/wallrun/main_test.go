package main

import (
	"strings"
	"testing"

	"github.com/riposte-sim/riposte/cli"
)

func TestTheScenarioDependsOnTheSection(t *testing.T) {
	for set, want := range map[string]int{"speed=8": 0, "reach=0.05": 1, "speed=-1": 2} {
		var out strings.Builder
		args := []string{"run", "gap.yaml", "--set", "characters.ninja.wallrun." + set}
		if status := cli.Execute(t.Context(), args, &out, &out, Extension()); status != want {
			t.Errorf("with %s the status is %d, want %d:\n%s", set, status, want, &out)
		}
	}
}
