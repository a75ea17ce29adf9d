package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/riposte-sim/riposte/batch/cluster"
)

// natsFlags say how to reach a cluster.
type natsFlags struct {
	command *cobra.Command
	options cluster.Options
}

// A natsFlag has the name and the environment variable that the nats command gives it.
type natsFlag struct {
	value                 *string
	name, variable, usage string
}

func (n *natsFlags) accessFlags() []natsFlag {
	access := &n.options.Access
	return []natsFlag{
		{&access.User, "user", "NATS_USER", "NATS user `NAME`"},
		{&access.Password, "password", "NATS_PASSWORD", "NATS `PASSWORD`"},
		{&access.Token, "token", "NATS_TOKEN", "NATS `TOKEN`"},
		{&access.Credentials, "creds", "NATS_CREDS", "NATS credentials `FILE`"},
		{&access.NKey, "nkey", "NATS_NKEY", "`FILE` with a NATS user's NKey seed"},
		{&access.Certificate, "tlscert", "NATS_CERT", "TLS client certificate `FILE`"},
		{&access.Key, "tlskey", "NATS_KEY", "TLS private key `FILE`"},
		{&access.Authority, "tlsca", "NATS_CA", "`FILE` with the authority that signed the server's certificate"},
	}
}

func (a *app) addNATSFlags(command *cobra.Command, usage string) *natsFlags {
	n := &natsFlags{command, cluster.Options{
		Extensions: a.extensions,
		Notify:     func(message string) { fmt.Fprintln(a.stderr, harmless(message)) },
	}}
	flags := command.Flags()
	flags.StringVar(&n.options.Access.URL, "nats", "", usage)
	for _, flag := range n.accessFlags() {
		// The variable is read later: as a default, --help would print it.
		flags.StringVar(flag.value, flag.name, "", flag.usage+" (or $"+flag.variable+")")
	}
	flags.BoolVar(&n.options.Access.TLSFirst, "tlsfirst", false, "start TLS before the NATS server's greeting")
	return n
}

// wanted reports whether --nats was given, and refuses flags that mean nothing without it.
func (n *natsFlags) wanted() (bool, error) {
	flags := n.command.Flags()
	if flags.Changed("nats") {
		return true, nil
	}
	names := []string{"tlsfirst", "wait"}
	for _, flag := range n.accessFlags() {
		names = append(names, flag.name)
	}
	for _, name := range names {
		if flags.Changed(name) {
			return false, badInput{fmt.Errorf("--%s needs --nats URL", name)}
		}
	}
	return false, nil
}

func (n *natsFlags) connect(ctx context.Context) (*cluster.Cluster, error) {
	if strings.TrimSpace(n.options.Access.URL) == "" {
		return nil, badInput{errors.New("--nats needs the URL of a NATS server, such as nats://host:4222")}
	}
	for _, flag := range n.accessFlags() {
		*flag.value = cmp.Or(*flag.value, os.Getenv(flag.variable))
	}
	connected, err := cluster.Connect(ctx, n.options)
	if errors.As(err, &cluster.AccessError{}) {
		err = badInput{err}
	}
	return connected, err
}
