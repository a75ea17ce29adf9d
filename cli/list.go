package cli

import (
	"context"
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/riposte-sim/riposte/scenarios"
)

func (a *app) newList() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:     "list",
		Short:   "List the shipped scenarios",
		Example: "  headless list\n  headless list --json",
		Args:    cobra.NoArgs,
		Run: a.action(func(context.Context, []string) error {
			type entry struct {
				Name        string `json:"name"`
				Description string `json:"description"`
			}
			table := tabwriter.NewWriter(a.out, 0, 0, 2, ' ', 0)
			for _, source := range scenarios.Shipped() {
				if !asJSON {
					fmt.Fprintf(table, "%s\t%s\n", source.Name, source.Description)
				} else if err := printJSON(a.out, entry{source.Name, source.Description}); err != nil {
					return err
				}
			}
			return table.Flush()
		}),
	}
	addJSONFlag(command, &asJSON)
	return command
}
