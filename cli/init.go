package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/scenarios"
)

func (a *app) newInit() *cobra.Command {
	var from string
	command := &cobra.Command{
		Use:   "init [FILE]",
		Short: "Write a commented starter scenario, or a copy of a shipped one",
		Long: `Write a commented starter scenario to a new file, or else to standard output.

With --from, write a shipped scenario instead. The kits each hold a whole character to start from:
champion, footsies, knight, platformer and rifleman.`,
		Example: "  headless init mine.yaml\n  headless init mine.yaml --from knight\n  headless init",
		Args:    cobra.MaximumNArgs(1),
	}
	command.Run = a.action(func(_ context.Context, args []string) error {
		text := scenarios.Starter()
		if command.Flags().Changed("from") {
			source, err := findShipped(from)
			if err != nil {
				return err
			}
			text = source.Data
		}
		if len(args) == 0 || args[0] == "-" || args[0] == "/dev/stdout" {
			_, err := a.out.Write(text)
			return err
		}
		if _, err := chooseFormat(args[0], yamlText); err != nil {
			return badInput{fmt.Errorf("%s: %w", args[0], err)}
		}
		if err := writeNew(args[0], text); err != nil {
			return err
		}
		fmt.Fprintf(a.out, "wrote %s\n", harmless(args[0]))
		return nil
	})
	command.Flags().StringVar(&from, "from", "", "copy the shipped scenario of this `NAME`; see headless list")
	_ = command.RegisterFlagCompletionFunc("from", completeShipped) // fails only for a flag that is not there
	return command
}

// findShipped, unlike [scenarios.Find], never takes a file for the name.
func findShipped(name string) (scenarios.Source, error) {
	var names []string
	for _, source := range scenarios.Shipped() {
		if source.Name == name {
			return source, nil
		}
		names = append(names, source.Name)
	}
	hint := "the shipped ones are " + strings.Join(names, ", ")
	nearest := strings.TrimSuffix(name, ".yaml")
	if !slices.Contains(names, nearest) {
		nearest = document.Suggest(nearest, names)
	}
	if nearest != "" {
		hint = fmt.Sprintf("did you mean %q?", nearest)
	}
	return scenarios.Source{}, badInput{fmt.Errorf("--from: there is no shipped scenario %q; %s", name, hint)}
}

// completeShipped offers the shipped names that fit, and no files.
func completeShipped(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var offers []cobra.Completion
	for _, source := range scenarios.Shipped() {
		if strings.HasPrefix(source.Name, typed) {
			offers = append(offers, cobra.CompletionWithDesc(source.Name, source.Description))
		}
	}
	return offers, cobra.ShellCompDirectiveNoFileComp
}

// writeNew makes a whole file or none, and never replaces one.
func writeNew(path string, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return badInput{fmt.Errorf("%s already exists: choose another name", path)}
	} else if err != nil {
		return badPath(err)
	}
	_, err = file.Write(content)
	err = errors.Join(err, file.Close())
	if err != nil {
		os.Remove(path)
	}
	return err
}
