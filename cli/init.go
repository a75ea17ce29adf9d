package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/riposte-sim/riposte/scenarios"
)

func (a *app) newInit() *cobra.Command {
	return &cobra.Command{
		Use:     "init [FILE]",
		Short:   "Write a commented starter scenario",
		Long:    "Write a commented starter scenario to a new file, or else to standard output.",
		Example: "  headless init mine.yaml\n  headless init",
		Args:    cobra.MaximumNArgs(1),
		Run: a.action(func(_ context.Context, args []string) error {
			if len(args) == 0 || args[0] == "-" || args[0] == "/dev/stdout" {
				_, err := a.out.Write(scenarios.Starter())
				return err
			}
			if _, err := chooseFormat(args[0], yamlText); err != nil {
				return badInput{fmt.Errorf("%s: %w", args[0], err)}
			}
			if err := writeNew(args[0], scenarios.Starter()); err != nil {
				return err
			}
			fmt.Fprintf(a.out, "wrote %s\n", harmless(args[0]))
			return nil
		}),
	}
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
