package main

import (
	"strings"
	"testing"

	"github.com/riposte-sim/riposte/cli"
	"github.com/riposte-sim/riposte/examples/arena/game"
)

func TestTheMatchRunsAndTheFilesGiveNoWarning(t *testing.T) {
	for _, args := range [][]string{
		{"check", "../../match.yaml", "../../game/arena.yaml"},
		{"run", "../../match.yaml", "--set", "duration=12s"},
	} {
		var out strings.Builder
		status := cli.Execute(t.Context(), args, &out, &out, game.Extensions()...)
		if status != 0 || strings.Contains(out.String(), "warning") {
			t.Errorf("%v: status %d\n%s", args, status, &out)
		}
	}
}
