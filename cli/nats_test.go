package cli

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

func executeForNATS(ctx context.Context, args ...string) (status int, stdout, stderr string) {
	var out, errs bytes.Buffer
	status = Execute(ctx, args, &out, &errs)
	return status, out.String(), errs.String()
}

func TestClusterGivesTheBytesOfALocalSweep(t *testing.T) {
	nats, err := server.NewServer(&server.Options{
		Host: "127.0.0.1", Port: server.RANDOM_PORT, JetStream: true, StoreDir: t.TempDir(), NoSigs: true, NoLog: true,
		Username: "me", Password: "hunter2",
	})
	if err != nil {
		t.Fatal(err)
	}
	nats.Start()
	defer nats.WaitForShutdown()
	defer nats.Shutdown()
	if !nats.ReadyForConnections(time.Minute) {
		t.Fatal("the server did not start")
	}
	t.Setenv("NATS_PASSWORD", "hunter2")
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	workerStatus := make(chan int, 1)
	go func() {
		status, _, _ := executeForNATS(ctx, "worker", "--nats", nats.ClientURL(), "--user", "me")
		workerStatus <- status
	}()
	sweep := func(flags ...string) string {
		out := filepath.Join(t.TempDir(), "rows.csv")
		args := []string{"sweep", "duel", "--runs", "6", "--vary", "tick_rate=30,60", "--out", out}
		status, stdout, stderr := executeForNATS(ctx, append(args, flags...)...)
		rows, err := os.ReadFile(out)
		if status != statusDone || err != nil || bytes.Count(rows, []byte("\n")) != 1+2*6 {
			t.Fatalf("status %d, %v\n%s%s", status, err, rows, stderr)
		}
		return strings.ReplaceAll(stdout, out, "") + string(rows)
	}
	if local, clustered := sweep(), sweep("--nats", nats.ClientURL(), "--user", "me"); local != clustered {
		t.Errorf("local:\n%s\ncluster:\n%s", local, clustered)
	}
	interrupt()
	if <-workerStatus != statusDone {
		t.Error("Ctrl-C is a worker's normal end")
	}
}

// None of these gets as far as a connection.
func TestNATSFlagMistakesAreNamedAndKeepSecrets(t *testing.T) {
	t.Setenv("NATS_PASSWORD", "hunter2")
	t.Setenv("NATS_USER", "")
	for line, want := range map[string]string{
		"worker":                          "--nats needs the URL",
		"worker me:hunter2@host":          "give the server as --nats URL",
		"worker --workers -1":             "--workers must be",
		"worker --nats nats://:hunter2":   "must be like nats://host",
		"sweep duel --nats=":              "--nats needs the URL",
		"sweep duel --token hunter2":      "--token needs --nats",
		"sweep duel --nats= --wait 0s":    "--wait must be above 0",
		"sweep duel --nats= --workers 20": "give --workers to headless worker",
	} {
		status, _, stderr := executeForNATS(t.Context(), strings.Fields(line)...)
		if status != statusBadInput || !strings.Contains(stderr, want) || strings.Contains(stderr, "hunter2") {
			t.Errorf("%s: status %d, %q; want %q", line, status, stderr, want)
		}
	}
	_, help, _ := executeForNATS(t.Context(), "worker", "--help")
	if !strings.Contains(help, "$NATS_PASSWORD") || strings.Contains(help, "hunter2") {
		t.Errorf("help:\n%s", help)
	}
}
