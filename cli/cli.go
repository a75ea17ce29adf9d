// Package cli is the headless command. A game with its own systems gets every command from
//
//	func main() { cli.Main(poison.Extension()) }
//
// By task:
//
//   - Run it as a program: [Main]. Run it from a test or another program: [Execute].
//   - Add a command: write one file like check.go, and list it in newRoot.
package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/sim"
)

// Exit statuses. Where several apply, the highest is the command's.
const (
	statusDone = iota
	statusFailed
	statusBadInput
	statusTrouble
)

// Main runs the command line and exits. Ctrl-C stops it cleanly; if it is stuck, another kills it.
func Main(extensions ...sim.Extension) {
	ctx, stop := signal.NotifyContext(context.Background(), append(prepareSignals(), os.Interrupt, syscall.SIGTERM)...)
	// Shells and timeout send a signal twice in quick succession, which must not cut the cleanup short.
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, stop) })
	os.Exit(Execute(ctx, os.Args[1:], os.Stdout, os.Stderr, extensions...))
}

// Execute runs one command line, given without the program's name, and returns its exit status:
// 0 done, 1 an expectation failed, 2 bad input or usage, 3 anything else.
func Execute(ctx context.Context, args []string, stdout, stderr io.Writer, extensions ...sim.Extension) (status int) {
	a := &app{stdout: stdout, stderr: stderr, out: bufio.NewWriter(stdout), extensions: extensions}
	defer func() {
		// Left alone, Go would exit with 2, which blames the input.
		if cause := recover(); cause != nil {
			a.report(statusTrouble, panicError(cause))
			status = a.status
		}
	}()
	root := a.newRoot()
	root.SetArgs(append([]string{}, args...)) // never nil, which cobra takes to mean os.Args
	if command, err := root.ExecuteContextC(ctx); err != nil {
		a.report(statusBadInput, fmt.Errorf("%w\nSee %s --help", err, command.CommandPath()))
	}
	if err := a.out.Flush(); err != nil && a.status != statusTrouble {
		a.report(statusTrouble, err)
	}
	return a.status
}

// app is what every command works with.
type app struct {
	stdout, stderr io.Writer
	// out buffers stdout, and keeps its first error for the end.
	out        *bufio.Writer
	extensions []sim.Extension
	status     int
}

func (a *app) newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "headless",
		Short: "Run Riposte scenarios with no renderer",
		Long: `Run Riposte scenarios with no renderer.

Exit status: 0 done, 1 an expectation failed, 2 bad input or usage, 3 anything else.`,
		Example: `  headless run air-combo
  headless init mine.yaml
  headless run mine.yaml --trace mine.csv`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetOut(a.out)
	root.SetErr(a.stderr)
	root.AddCommand(
		a.newRun(), a.newReplay(), a.newVerify(), a.newFeel(), a.newSweep(),
		a.newCheck(), a.newList(), a.newInit(), a.newSchema(), a.newWorker(),
	)
	addCompletion(root)
	return root
}

// action adapts a command's work to cobra, whose own errors are then all about usage.
func (a *app) action(work func(ctx context.Context, args []string) error) func(*cobra.Command, []string) {
	return func(command *cobra.Command, args []string) {
		if err := work(command.Context(), args); errors.As(err, &badInput{}) || errors.Is(err, scenarios.ErrTooManyShown) {
			a.report(statusBadInput, err)
		} else if err != nil {
			a.report(statusTrouble, err)
		}
	}
}

// badInput marks an error as the user's to mend.
type badInput struct{ error }

// badPath blames a file that cannot be made on its path, unless the disk or a quota is full.
func badPath(err error) error {
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || errors.Is(err, syscall.EFBIG) {
		return err
	}
	return badInput{err}
}

// panicError must be called while recovering, when the stack is still that of the panic.
func panicError(cause any) error { return fmt.Errorf("internal error: %v\n%s", cause, debug.Stack()) }

var errInterrupted = errors.New("interrupted: no file was changed")

// report prints an error, and raises the exit status.
func (a *app) report(status int, err error) {
	a.status = max(a.status, status)
	if errors.Is(err, syscall.EPIPE) {
		return // the reader has seen enough, as head does
	}
	a.out.Flush()
	for line := range strings.SplitSeq(err.Error(), "\n") {
		fmt.Fprintln(a.stderr, harmless(strings.ReplaceAll(line, "\t", "  ")))
	}
}

// version is the engine's, also in a game's own build of the command.
func version() string {
	const module = "github.com/riposte-sim/riposte"
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append(build.Deps, &build.Main) {
			if m.Path == module && m.Version != "" {
				return m.Version
			}
		}
	}
	return "(devel)"
}
