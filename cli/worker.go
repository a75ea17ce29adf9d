package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"
)

func (a *app) newWorker() *cobra.Command {
	var cores int
	command := &cobra.Command{
		Use:   "worker --nats URL",
		Short: "Take sweep runs from a cluster",
		Long: `Take runs from every sweep of the same build on a NATS JetStream server, until stopped.
A worker needs no files. Ctrl-C hands its unfinished runs back.`,
		Example: `  headless worker --nats nats://127.0.0.1:4222`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 { // not quoted: it may be a URL with a password
				return fmt.Errorf("worker takes no arguments, and got %d: give the server as --nats URL", len(args))
			}
			return nil
		},
	}
	server := a.addNATSFlags(command, "`URL` of the NATS server")
	command.Flags().IntVar(&cores, "workers", 0, "play this `NUMBER` of runs at once (default: all cores)")
	command.Run = a.action(func(ctx context.Context, _ []string) error {
		if err := checkWorkers(cores); err != nil {
			return err
		}
		connected, err := server.connect(ctx)
		if err != nil {
			return err
		}
		defer connected.Close()
		return connected.Work(ctx, cores)
	})
	return command
}
