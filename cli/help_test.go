package cli

import (
	"os"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestEveryCommandHasExamplesThatParse(t *testing.T) {
	for queue := []*cobra.Command{new(app).newRoot()}; len(queue) > 0; queue = append(queue[1:], queue[0].Commands()...) {
		command := queue[0]
		if command.Short == "" || !strings.Contains(command.Example, command.CommandPath()) {
			t.Errorf("%s lacks a summary or an example of itself", command.CommandPath())
		}
		for line := range strings.Lines(command.Example) {
			if args, ok := strings.CutPrefix(strings.TrimSpace(line), "headless "); ok {
				found, rest, err := new(app).newRoot().Find(strings.Fields(args))
				if err == nil {
					err = found.ParseFlags(rest)
				}
				if err != nil {
					t.Errorf("%s: %v", args, err)
				}
			}
		}
	}
}

func TestTheShellCompletesShippedNamesAndFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("dunes.yaml", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, command := range []string{"run", "check", "verify", "sweep", "feel"} {
		// After the colon is cobra's directive: 4 is these alone, and 0 leaves files to the shell.
		for typed, want := range map[string]string{"du": "duel\ndunes.yaml\n:4\n", "levels/": ":0\n"} {
			var out, log strings.Builder
			Execute(t.Context(), []string{cobra.ShellCompNoDescRequestCmd, command, typed}, &out, &log)
			if out.String() != want {
				t.Errorf("%s %s offers %q, not %q", command, typed, &out, want)
			}
		}
	}
}

func TestAnUnknownShellGetsNoScript(t *testing.T) {
	for _, args := range [][]string{{"completion"}, {"completion", "tcsh"}} {
		var out, log strings.Builder
		if status := Execute(t.Context(), args, &out, &log); status != statusBadInput || out.Len() > 0 {
			t.Errorf("%v gives status %d and %q", args, status, &out)
		}
	}
}
