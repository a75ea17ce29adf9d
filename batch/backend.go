package batch

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/riposte-sim/riposte/sim"
)

// Backend is where a sweep's runs are played. The sweep decides which, and puts their rows in order.
type Backend interface {
	Open(ctx context.Context, plan *Plan) (Session, error)
}

// Session is a backend at work on one plan.
type Session interface {
	// Width is how many calls of Run should be under way at once. It is asked often, and may change.
	Width() int
	// Run returns a row for each run of a range, in order. Many goroutines call it, each range once.
	// An error ends the sweep; with it may come the first rows, which are kept. It returns soon after ctx ends.
	Run(ctx context.Context, r Range) ([]Row, error)
	// Close is called once, after every Run has returned.
	Close() error
}

// Local plays runs on this machine's cores.
type Local struct {
	// Workers is how many runs play at once. Default: one for each core.
	Workers    int
	Extensions []sim.Extension
}

// Open starts no goroutine: the callers of Run do the work.
func (l Local) Open(_ context.Context, plan *Plan) (Session, error) {
	if l.Workers < 1 {
		l.Workers = runtime.GOMAXPROCS(0)
	}
	return localSession{NewExecutor(plan, l.Extensions), make(chan struct{}, l.Workers)}, nil
}

type localSession struct {
	executor *Executor
	playing  chan struct{}
}

// Width keeps a range waiting for each core, so that none idles while rows are written.
func (s localSession) Width() int { return 2 * cap(s.playing) }

func (s localSession) Run(ctx context.Context, r Range) ([]Row, error) {
	s.playing <- struct{}{}
	defer func() { <-s.playing }()
	return s.executor.Run(ctx, r)
}

func (localSession) Close() error { return nil }

// Build names the running program's code. A build of an unchanged commit has the same name on every
// platform; any other is named by the bytes of its executable.
func Build() (string, error) { return build() }

var build = sync.OnceValues(func() (string, error) {
	hash := sha256.New()
	unmodified := debug.BuildSetting{Key: "vcs.modified", Value: "false"}
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, unmodified) &&
		!slices.ContainsFunc(info.Deps, func(m *debug.Module) bool { return m.Sum == "" }) {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" || setting.Key == "-tags" {
				fmt.Fprintln(hash, setting.Value)
			}
		}
		fmt.Fprintln(hash, info.Path, info.GoVersion)
	} else if err := hashExecutable(hash); err != nil {
		return "", fmt.Errorf("this build cannot be told from others: %w", err)
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil)), nil
})

func hashExecutable(hash io.Writer) error {
	path, err := os.Executable()
	if err != nil {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(hash, file)
	return err
}
