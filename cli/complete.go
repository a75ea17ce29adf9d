package cli

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/riposte-sim/riposte/scenarios"
)

// addCompletion adds cobra's own commands, with examples, and has the shell complete scenarios.
func addCompletion(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, command := range root.Commands() {
		switch {
		case strings.Contains(command.Use, "SCENARIO"):
			command.ValidArgsFunction = completeScenario
		case command.Name() == "help":
			command.Example = "  headless help sweep"
		case command.Name() == "completion":
			command.Example = "  headless completion bash > headless.bash"
			// Left alone, cobra would answer an unknown shell with help, and that would be saved as the script.
			command.RunE = func(*cobra.Command, []string) error {
				return errors.New("name a shell: bash, zsh, fish or powershell")
			}
			for _, shell := range command.Commands() {
				shell.Example = "  headless completion " + shell.Name() + " --no-descriptions"
			}
		}
	}
}

// completeScenario offers the shipped names that fit. A shell offers files only when it is given nothing,
// so those that fit are listed beside the names.
func completeScenario(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var offers []cobra.Completion
	for _, source := range scenarios.Shipped() {
		if strings.HasPrefix(source.Name, typed) {
			offers = append(offers, cobra.CompletionWithDesc(source.Name, source.Description))
		}
	}
	if len(offers) == 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	files, _ := filepath.Glob(typed + "*") // the start of a shipped name is a sound pattern
	return append(offers, files...), cobra.ShellCompDirectiveNoFileComp
}
