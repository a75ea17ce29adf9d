package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/riposte-sim/riposte/scenarios"
)

func (a *app) newCheck() *cobra.Command {
	options := scenarios.Options{Libraries: true}
	var asJSON bool
	command := &cobra.Command{
		Use:   "check SCENARIO...",
		Short: "Validate scenarios, and warn of rules that cannot work",
		Long: `Validate scenarios without running them, and warn of rules that cannot work.
It says which nodes of each model are taken, and which are passed over.
A file of only characters and a level can be checked too.
A mistake makes the exit status 2. A warning leaves it 0.`,
		Example: `  headless check mine.yaml
  headless check my-scenarios/ --set tick_rate=30`,
		Args: needScenarios,
		Run: a.action(func(ctx context.Context, args []string) error {
			all, err := load(ctx, args, options)
			for _, l := range all {
				if err == nil {
					err = a.check(l, asJSON)
				}
			}
			return err
		}),
	}
	a.addLoadFlags(command, &options)
	addJSONFlag(command, &asJSON)
	return command
}

func (a *app) check(l loaded, asJSON bool) error {
	var warnings scenarios.Problems
	var models []scenarios.Model
	if l.scenario == nil {
		a.report(statusBadInput, l.problems)
	} else {
		warnings, models = l.scenario.Warnings(), l.scenario.Models()
	}
	if asJSON {
		return printJSON(a.out, verdict{
			l.source.String(), l.scenario != nil, findings(l.problems), findings(warnings), models,
		})
	}
	printModels(a.out, harmless(l.source.String()), models)
	for _, warning := range warnings {
		warning.Message = "warning: " + warning.Message
		fmt.Fprintln(a.out, harmless(warning.Error()))
	}
	if len(warnings) > 0 {
		fmt.Fprintf(a.out, "%s: ok, with %s\n", harmless(l.source.String()), counted(len(warnings), "warning"))
	} else if l.scenario != nil {
		fmt.Fprintf(a.out, "%s: ok\n", harmless(l.source.String()))
	}
	return nil
}

// verdict is a line of check --json.
type verdict struct {
	Source   string            `json:"source"`
	Valid    bool              `json:"valid"`
	Errors   []finding         `json:"errors"`
	Warnings []finding         `json:"warnings"`
	Models   []scenarios.Model `json:"models,omitempty"`
}

type finding struct {
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
	Column  int    `json:"column,omitempty"`
	Path    string `json:"path,omitempty"`
	Message string `json:"message"`
}

func findings(problems scenarios.Problems) []finding {
	list := make([]finding, len(problems))
	for i, p := range problems {
		list[i] = finding{p.Position.File, p.Position.Line, p.Position.Column, p.Path, p.Message}
	}
	return list
}
