package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/riposte-sim/riposte/batch"
	"github.com/riposte-sim/riposte/batch/cluster"
)

// A backendChooser is called once the flags are parsed and the plan is checked, with this machine as the default.
type backendChooser func(local batch.Local) (batch.Backend, error)

// addBackendFlags gives sweep the flags that say where its runs are played.
func (a *app) addBackendFlags(command *cobra.Command) backendChooser {
	server := a.addNATSFlags(command, "play the runs on the workers of the NATS server at this `URL`")
	const waitUsage = "with --nats, give up after this `TIME` with no worker or no server"
	command.Flags().DurationVar(&server.options.Patience, "wait", cluster.DefaultPatience, waitUsage)
	return func(local batch.Local) (batch.Backend, error) {
		switch wanted, err := server.wanted(); {
		case !wanted:
			return local, err
		case command.Flags().Changed("workers"):
			return nil, badInput{errors.New("with --nats this machine plays no runs: give --workers to headless worker")}
		case server.options.Patience <= 0:
			return nil, badInput{fmt.Errorf("--wait must be above 0, not %v", server.options.Patience)}
		}
		return server, nil
	}
}

// Open makes the flags a [batch.Backend] whose connection lasts as long as its session.
func (n *natsFlags) Open(ctx context.Context, plan *batch.Plan) (batch.Session, error) {
	connected, err := n.connect(ctx)
	if err != nil {
		return nil, err
	}
	session, err := connected.Open(ctx, plan)
	if err != nil {
		connected.Close()
		return nil, err
	}
	return connectedSession{session, connected}, nil
}

type connectedSession struct {
	batch.Session
	cluster *cluster.Cluster
}

func (s connectedSession) Close() error {
	defer s.cluster.Close()
	return s.Session.Close()
}
