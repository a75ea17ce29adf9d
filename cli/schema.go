package cli

import (
	"context"
	"encoding/json"

	"github.com/spf13/cobra"

	"github.com/riposte-sim/riposte/cli/internal/schema"
	"github.com/riposte-sim/riposte/sim"
)

func (a *app) newSchema() *cobra.Command {
	return &cobra.Command{
		Use:   "schema",
		Short: "Print the JSON Schema of scenario files, for editors",
		Long: `Print the JSON Schema of scenario files. An editor with a YAML language server completes and
checks a file that starts with this line:

  # yaml-language-server: $schema=scenario.schema.json`,
		Example: "  headless schema > scenario.schema.json",
		Args:    cobra.NoArgs,
		Run: a.action(func(context.Context, []string) error {
			game, err := sim.Compile(sim.Config{Extensions: a.extensions})
			if err != nil {
				return err
			}
			described, err := schema.Scenario(game.Sections())
			if err != nil {
				return err
			}
			encoder := json.NewEncoder(a.out)
			encoder.SetIndent("", "  ")
			return encoder.Encode(described)
		}),
	}
}
